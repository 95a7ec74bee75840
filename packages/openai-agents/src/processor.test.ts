import { SECRET_MARKER } from "@bitfab/test-support"
import { RunState, run, setTraceProcessors } from "@openai/agents"
import { expect, test } from "vitest"
import { models, outcomeOf, setUp, TREE, tracer } from "../test/weather"
import { BitfabOpenAITracingProcessor } from "./index"

function observe(options, model) {
  const weather = setUp({ model })
  // Second in line, as it is behind the SDK's own exporter.
  const idle = new Proxy({}, { get: () => async () => {} })
  setTraceProcessors([idle, new BitfabOpenAITracingProcessor(tracer, weather.key, options)])
  const forecast = tracer.withSpan(weather.key, (input) => outcomeOf(run(weather.agent, input)))
  return { ...weather, forecast }
}

test.each(["responses", "chat"])("keeps ten overlapping %s runs apart", async (api) => {
  const { agent, traces } = observe({}, models[api]())
  const start = (_, city) => outcomeOf(run(agent, `${city}`, { stream: city > 4 }))
  await Promise.all(Array.from({ length: 10 }, start))
  await expect
    .poll(async () => (await traces()).filter(({ tree }) => tree.length === 5), { timeout: 5000 })
    .toHaveLength(10)
  for (const trace of await traces()) {
    const tree = ["agent Agent workflow", ...TREE.map((line) => `  ${line}`)]
    expect(trace).toMatchObject({ tree, tokens: { input: 20, output: 10 } })
    const text = `It is sunny in ${trace.spans[3].input[0].city}.`
    expect([trace.spans[0].output, trace.spans[4].content]).toEqual([text, text])
    expect(JSON.stringify(trace)).not.toContain(SECRET_MARKER)
  }
})

test("ends the trace of a run that throws", async () => {
  const { agent, traces } = observe()
  await expect(run(agent, "Oslo", { maxTurns: 1 })).rejects.toThrow("Max turns")
  await expect.poll(async () => (await traces())[0]?.spans[0].errors).toHaveLength(1)
})

test("stops the approved tool of a resumed run", async () => {
  const { agent, execute, key, replay } = setUp({ needsApproval: true })
  setTraceProcessors([new BitfabOpenAITracingProcessor(tracer)])
  const paused = (await run(agent, "Oslo")).state.toString()
  const resume = tracer.withSpan(key, async () => {
    const state = await RunState.fromString(agent, paused)
    state.approve(state.getInterruptions()[0])
    return (await run(agent, state)).finalOutput
  })
  await resume()
  expect((await replay(resume)).errorKind).toBe("miss")
  expect(execute).toHaveBeenCalledOnce()
})

test("stops a tool in a replay, and names what would answer it", async () => {
  const { execute, forecast, replay } = observe()
  await forecast("Oslo")
  expect(await replay(forecast)).toMatchObject({
    errorKind: "miss",
    error: expect.stringContaining("wrapRun"),
  })
  expect(execute).toHaveBeenCalledOnce()
})

test.each([
  [{ mockToolsOnReplay: false }, {}],
  [{}, { mock: "none" }],
])("lets a tool run with %j %j", async (options, settings) => {
  const { execute, forecast, replay } = observe(options)
  await forecast("Oslo")
  expect((await replay(forecast, settings)).error).toBeNull()
  expect(execute).toHaveBeenCalledTimes(2)
})
