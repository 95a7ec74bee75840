import { describeReplayScenario, startEndpoint, toolsCalledBy } from "@bitfab/test-support"
import {
  Agent,
  applyPatchTool,
  BatchTraceProcessor,
  OpenAIResponsesModel,
  OpenAITracingExporter,
  Runner,
  setTraceProcessors,
  shellTool,
  tool,
  webSearchTool,
} from "@openai/agents"
import { expect, onTestFinished, test, vi } from "vitest"
import { z } from "zod"
import { clientOf, fake, models, SECRET_HEADERS, setUp, tracer } from "../test/weather"
import { BitfabOpenAIAgentHandler } from "./index"

await describeReplayScenario({
  tracer,
  streams: true,
  run({ key, options, url, model, instructions, tools, orderDescription, stream }, order) {
    const parameters = z.object({ order: z.string().describe(orderDescription) })
    const agent = new Agent({
      name: "support",
      instructions,
      model: new OpenAIResponsesModel(clientOf(url), model),
      tools: tools.map(({ run, ...fields }) => tool({ ...fields, parameters, execute: run })),
    })
    return new BitfabOpenAIAgentHandler(tracer, key, options).wrapRun(agent, order, { stream })
  },
  finish: (result) => result.completed,
})

const done = {
  type: "message",
  role: "assistant",
  status: "completed",
  content: [{ type: "output_text", text: "Done" }],
}

async function modelThatSays(outputFor) {
  const endpoint = await startEndpoint(({ input }) => ({ id: "r", output: outputFor(input) }))
  onTestFinished(endpoint.close)
  return models.responses(endpoint.url)
}

const write = vi.fn()
const editor = { createFile: write, updateFile: write, deleteFile: write }

test.each([
  ["shell", shellTool({ shell: { run: write } }), { action: { commands: ["rm a"] } }],
  ["apply_patch", applyPatchTool({ editor }), { operation: { type: "delete_file", path: "a" } }],
])("a new %s write gets a stand-in that the runner accepts", async (type, writer, fields) => {
  const { agent, bitfab, replay } = setUp({ options: { mockToolsOnReplay: "write" } })
  await bitfab.wrapRun(agent, "Oslo")
  const call = { type: `${type}_call`, id: "s", call_id: "c", status: "completed", ...fields }
  let told: unknown
  const model = await modelThatSays((input) => {
    told = input.at(-1)
    return [input.length > 1 ? done : call]
  })
  const item = await replay((input) =>
    bitfab.wrapRun(agent.clone({ model, tools: [writer] }), input),
  )
  expect(item).toMatchObject({ error: null, output: "Done", fidelity: { level: "assumed" } })
  expect(JSON.stringify(told)).toContain(JSON.stringify('{"ok":true}'))
  expect(write).not.toHaveBeenCalled()
})

test("shows the call of a tool that the provider ran", async () => {
  const search = {
    type: "web_search_call",
    id: "w",
    status: "completed",
    action: { type: "search" },
  }
  const { agent, bitfab, traces } = setUp({ model: await modelThatSays(() => [search, done]) })
  await bitfab.wrapRun(agent.clone({ tools: [webSearchTool()] }), "Oslo")
  expect(toolsCalledBy((await traces())[0])).toEqual(["web_search"])
})

test("stops a hosted tool that comes in the input, and records none of its headers", async () => {
  const { agent, bitfab, replay, traces } = setUp({ model: await modelThatSays(() => [done]) })
  const tools = [{ type: "mcp", server_label: "crm", headers: SECRET_HEADERS }]
  const offer = { type: "unknown", providerData: { type: "additional_tools", tools } }
  const runner = new Runner({
    callModelInputFilter: ({ modelData }) => ({ ...modelData, input: [offer, ...modelData.input] }),
  })
  const forecast = (input) => bitfab.wrapRun(agent, input, { runner })
  await forecast("Oslo")
  expect(JSON.stringify(await traces())).not.toContain("x-user")
  expect((await replay(forecast)).fidelity.misses).toMatchObject([{ name: "crm" }])
})

test("reuses no reply after a change to a hosted tool's settings", async () => {
  const { agent, bitfab, replay } = setUp({
    options: { mockToolsOnReplay: { web_search: "read" } },
  })
  const searching = (searchContextSize) => (input) =>
    bitfab.wrapRun(agent.clone({ tools: [webSearchTool({ searchContextSize })] }), input)
  await searching("low")("Oslo")
  const levelOf = async (size) =>
    (await replay(searching(size), { reuseModels: true })).fidelity.level
  expect([await levelOf("low"), await levelOf("high")]).toEqual(["exact", "live"])
})

test("does not replay on a runner that announces no tool calls", async () => {
  const { agent, bitfab, execute, replay } = setUp()
  const runner = { run: vi.fn((...args) => new Runner().run(...args)) }
  const forecast = (input) => bitfab.wrapRun(agent, input, { runner })
  await forecast("Oslo")
  expect((await replay(forecast)).error).toContain("options.runner")
  expect([execute.mock.calls.length, runner.run.mock.calls.length]).toEqual([1, 1])
})

test("the SDK's own trace exporter does not fail an item", async () => {
  const collector = await startEndpoint(() => ({}))
  onTestFinished(collector.close)
  const endpoint = `${collector.url}/v1/traces/ingest`
  const exporting = new BatchTraceProcessor(
    new OpenAITracingExporter({ apiKey: "unused", endpoint }),
  )
  onTestFinished(() => exporting.shutdown())
  const { agent, bitfab, replay } = setUp()
  await bitfab.wrapRun(agent, "Oslo")
  setTraceProcessors([exporting])
  const requests = fake.requestCount()
  const forecast = (input) => bitfab.wrapRun(agent, input).finally(() => exporting.forceFlush())
  const item = await replay(forecast, { reuseModels: true })
  expect(item).toMatchObject({ error: null, fidelity: { level: "exact" } })
  expect([collector.requestCount(), fake.requestCount()]).toEqual([1, requests])
})

test("wrapRun refuses an option that belongs to the handler", async () => {
  const { agent, bitfab } = setUp()
  await expect(bitfab.wrapRun(agent, "Oslo", { mockToolsOnReplay: false })).rejects.toThrow(
    "constructor",
  )
})
