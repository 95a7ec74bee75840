import { SECRET_MARKER, startEndpoint } from "@bitfab/test-support"
import { Agent, handoff, hostedMcpTool, Runner, run, shellTool } from "@openai/agents"
import { expect, onTestFinished, test, vi } from "vitest"
import { callsFirst, fake, LOOP, models, outcomeOf, setUp } from "../test/weather"

test("parallel calls of one tool are each answered", async () => {
  const { agent, bitfab, execute, replay } = setUp({ timeoutMs: 60_000 })
  const toolCalls = ["Oslo", "Rome"].map((city) => ({
    name: "getWeather",
    arguments: JSON.stringify({ city }),
  }))
  fake.mock.prependFixture({
    match: { userMessage: "Both", hasToolResult: false },
    response: { toolCalls },
  })
  const forecast = (input) => outcomeOf(bitfab.wrapRun(agent, input))
  const result = await forecast("Both")
  expect(await replay(forecast)).toMatchObject({ result, fidelity: { mocked: 2 } })
  expect(execute).toHaveBeenCalledTimes(2)
})

test("a tool with other arguments is a miss, and does not run", async () => {
  const { agent, bitfab, execute, replay } = setUp()
  await bitfab.wrapRun(agent, "Oslo")
  expect((await replay(() => bitfab.wrapRun(agent, "Rome"))).errorKind).toBe("miss")
  expect(execute).toHaveBeenCalledOnce()
})

test.each([{}, { errorFunction: null }])(
  "a throwing tool behaves the same with %j",
  async (settings) => {
    const execute = () => Promise.reject(new Error("No such city"))
    const { agent, bitfab, replay, traces } = setUp({ ...settings, execute })
    const expected = await outcomeOf(run(agent, "Oslo")).catch(String)
    const forecast = (input) => outcomeOf(bitfab.wrapRun(agent, input)).catch(String)
    expect(await forecast("Oslo")).toEqual(expected)
    expect((await traces())[0].spans[2].errors).toHaveLength(1)
    expect(await replay(forecast)).toMatchObject({ result: expected, fidelity: { mocked: 1 } })
  },
)

test.each([
  ["an agent", (agent) => agent],
  ["a handoff()", handoff],
])("mocks the tools of a handoff to %s", async (_, toHandoff) => {
  const { agent, bitfab, execute, replay, traces } = setUp({
    options: { mockModelsOnReplay: true },
  })
  const inputFilter = (data) => ({ ...data, newItems: [] })
  const runner = new Runner({ handoffInputFilter: inputFilter })
  const triage = new Agent({ name: "triage", model: models.chat(), handoffs: [toHandoff(agent)] })
  callsFirst("Bergen", "transfer_to_weather")
  const forecast = (input) => outcomeOf(bitfab.wrapRun(triage, input, { runner }))
  const result = await forecast("Bergen")
  expect((await traces())[0].tree).toEqual([
    "agent triage",
    "  llm model",
    "  handoff weather",
    ...LOOP,
  ])
  expect(await replay(forecast)).toMatchObject({ result, fidelity: { mocked: 4, unused: [] } })
  expect(execute).toHaveBeenCalledOnce()
})

test.each([
  [true, 1],
  [{ ask: true }, 1],
])("mocks an agent that runs as a tool, with %j", async (mockToolsOnReplay, mocked) => {
  const { agent, bitfab, execute, replay, traces } = setUp({ options: { mockToolsOnReplay } })
  const boss = new Agent({ name: "boss", model: "m", tools: [agent.asTool({ toolName: "ask" })] })
  callsFirst("Delegate", "ask", { input: "Oslo" })
  const forecast = (input) => outcomeOf(bitfab.wrapRun(boss, input))
  const result = await forecast("Delegate")
  const nested = ["  function ask", ...LOOP.map((line) => `  ${line}`)]
  expect((await traces())[0].tree).toEqual(["agent boss", "  llm model", ...nested, "  llm model"])
  const requests = fake.requestCount()
  const item = await replay(forecast)
  expect(item).toMatchObject({ result: { items: result.items }, fidelity: { mocked } })
  expect(fake.requestCount() - requests).toBe(mockToolsOnReplay === true ? 4 : 2)
  expect(execute).toHaveBeenCalledOnce()
})

test("mocks the tools of an MCP server", async () => {
  const { bitfab, replay } = setUp()
  const inputSchema = { type: "object", properties: { city: { type: "string" } } }
  const callTool = vi.fn(async () => [{ type: "text", text: "sunny" }])
  const listTools = async () => [{ name: "getWeather", inputSchema }]
  const agent = new Agent({
    name: "mcp",
    model: "m",
    mcpServers: [{ name: "s", listTools, callTool }],
  })
  const forecast = (input) => outcomeOf(bitfab.wrapRun(agent, input))
  const result = await forecast("Oslo")
  expect(await replay(forecast)).toMatchObject({ result, fidelity: { mocked: 1 } })
  expect(callTool).toHaveBeenCalledOnce()
})

test("mocks a local shell", async () => {
  const call = {
    type: "shell_call",
    id: "s",
    call_id: "c",
    status: "completed",
    action: { commands: ["ls"] },
  }
  const done = {
    type: "message",
    role: "assistant",
    status: "completed",
    content: [{ type: "output_text", text: "Done" }],
  }
  const endpoint = await startEndpoint(({ input }) => ({
    id: "r",
    output: [input.length > 1 ? done : call],
  }))
  onTestFinished(endpoint.close)
  const { bitfab, replay } = setUp()
  const output = [{ stdout: "a.txt", stderr: "", outcome: { type: "exit", exitCode: 0 } }]
  const shell = { run: vi.fn(async () => ({ output })) }
  const agent = new Agent({
    name: "shell",
    model: models.responses(endpoint.url),
    tools: [shellTool({ shell })],
  })
  const list = (input) => outcomeOf(bitfab.wrapRun(agent, input))
  const result = await list("List")
  expect(await replay(list)).toMatchObject({ result, fidelity: { mocked: 1 } })
  expect(shell.run).toHaveBeenCalledOnce()
})

test.each([
  [{}, "miss", 0],
  [{ mockToolsOnReplay: { crm: false } }, null, 1],
  [{ mockModelsOnReplay: true }, null, 0],
])("a hosted tool is offered in a replay only if allowed: %j", async (options, errorKind, sent) => {
  const { bitfab, replay, traces } = setUp({ options })
  const crm = hostedMcpTool({
    serverLabel: "crm",
    serverUrl: fake.url,
    headers: { a: SECRET_MARKER },
  })
  const agent = new Agent({ name: "hosted", model: "m", tools: [crm] })
  await bitfab.wrapRun(agent, "Oslo")
  expect(JSON.stringify(await traces())).not.toContain(SECRET_MARKER)
  const requests = fake.requestCount()
  expect((await replay((input) => bitfab.wrapRun(agent, input))).errorKind ?? null).toBe(errorKind)
  expect(fake.requestCount() - requests).toBe(sent)
})
