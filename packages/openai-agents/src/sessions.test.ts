import { SECRET_MARKER } from "@bitfab/test-support"
import { MemorySession, RunState } from "@openai/agents"
import { describe, expect, test } from "vitest"
import { fake, LOOP, outcomeOf, setUp } from "../test/weather"

test("an approval is a pause, and the resumed run can be replayed", async () => {
  const { agent, bitfab, execute, replay, traces } = setUp({ needsApproval: true })
  const paused = await bitfab.wrapRun(agent, "Oslo")
  const state = await RunState.fromString(agent, paused.state.toString())
  state.approve(state.getInterruptions()[0])
  const forecast = (input) => outcomeOf(bitfab.wrapRun(agent, input))
  const result = await forecast(state)
  const [first, second] = await traces()
  expect(first.spans[0].output).toEqual({
    interruptions: [{ name: "getWeather", arguments: { city: "Oslo" } }],
  })
  expect(first.spans.flatMap(({ errors }) => errors ?? [])).toEqual([])
  expect(second.tree).toEqual(["agent weather", ...LOOP.slice(1)])
  expect(JSON.stringify(second)).not.toContain(SECRET_MARKER)
  expect(await replay(forecast)).toMatchObject({ result, fidelity: { mocked: 1 } })
  expect(execute).toHaveBeenCalledOnce()
})

test("does not replay a resumed run whose state hides its agent", async () => {
  const { agent, bitfab, execute, replay } = setUp({ needsApproval: true })
  const { state } = await bitfab.wrapRun(agent, "Oslo")
  state.approve(state.getInterruptions()[0])
  await bitfab.wrapRun(agent, state)
  const hiding = { ...state, _currentAgent: undefined }
  expect(await replay(() => bitfab.wrapRun(agent, hiding))).toMatchObject({
    errorKind: "miss",
    error: expect.stringContaining("which agent"),
  })
  expect(execute).toHaveBeenCalledOnce()
})

describe("a run that goes on from an earlier one", () => {
  test.each([false, true])("replays from its session's history (streamed: %s)", async (stream) => {
    const { agent, bitfab, replay } = setUp({ options: { mockModelsOnReplay: true } })
    const session = new MemorySession()
    const turn = (city, options = { session }) =>
      outcomeOf(bitfab.wrapRun(agent, city, { stream, ...options }))
    await turn("Oslo")
    const result = await turn("Rome")
    await session.addItems([{ role: "user", content: "Later" }])
    const items = await session.getItems()
    const replayed = { error: null, result, fidelity: { mocked: 1, unused: [] } }
    expect(await replay(turn)).toMatchObject(replayed)
    expect(await replay((city) => turn(city, {}))).toMatchObject(replayed)
    expect(await session.getItems()).toEqual(items)
  })

  test("replays an approval without writing to its session", async () => {
    const { agent, bitfab, execute, replay } = setUp({ needsApproval: true })
    const session = new MemorySession()
    const turn = (input) => bitfab.wrapRun(agent, input, { session })
    const { state, interruptions } = await turn("Oslo")
    state.approve(interruptions[0])
    const { finalOutput } = await turn(state)
    const items = await session.getItems()
    const item = await replay(turn)
    expect(item.error).toBeNull()
    expect(item.result.finalOutput).toBe(finalOutput)
    expect(await session.getItems()).toEqual(items)
    expect(execute).toHaveBeenCalledOnce()
  })

  test("does not write to a conversation that OpenAI stores", async () => {
    const { agent, bitfab, replay } = setUp()
    agent.tools = []
    const turn = (city) => bitfab.wrapRun(agent, city, { conversationId: "c1" })
    await turn("Oslo")
    const requests = fake.requestCount()
    expect((await replay(turn)).error).toContain('{ "conversation": false }')
    expect((await replay((city) => bitfab.wrapRun(agent, city))).error).toContain("conversationId")
    expect(fake.requestCount()).toBe(requests)
  })
})
