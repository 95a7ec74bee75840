import { collect, describeReplayScenario, startEndpoint, toolsCalledBy } from "@bitfab/test-support"
import { ToolMessage } from "@langchain/core/messages"
import { tool } from "@langchain/core/tools"
import { LangChainTracer } from "@langchain/core/tracers/tracer_langchain"
import {
  Command,
  getCurrentTaskInput,
  MessagesAnnotation,
  Send,
  START,
  StateGraph,
} from "@langchain/langgraph"
import { expect, onTestFinished, test, vi } from "vitest"
import { z } from "zod"
import { anthropic, ask, fake, openAi, rawGraph, setUp, tracer, transcript } from "../test/weather"
import { BitfabLangGraphIntegration } from "./index"

// LangChain logs each error that a callback raises.
vi.spyOn(console, "error").mockImplementation(() => {})

await describeReplayScenario({
  tracer,
  streams: true,
  async run({ key, options, url, model, instructions, tools, orderDescription, stream }, order) {
    const schema = z.object({ order: z.string().describe(orderDescription) })
    const agent = await new BitfabLangGraphIntegration(tracer, key, options).createAgent({
      model: openAi(url, model),
      systemPrompt: instructions,
      tools: tools.map(({ run, ...fields }) => tool(run, { ...fields, schema })),
    })
    const input = { messages: [{ role: "user", content: order, id: "asked" }] }
    return stream ? agent.stream(input, { streamMode: "messages" }) : agent.invoke(input)
  },
  finish: (result, stream) => stream && collect(result),
})

const handoffs = {
  "the whole conversation": (history, reply) => ({ update: { messages: [...history, reply] } }),
  "only the call": (history, reply) => ({ update: { messages: [history.at(-1), reply] } }),
  "a state that it sends": (history, reply) => ({
    goto: [new Send("after", { messages: [...history, reply] })],
  }),
}

test.each(Object.entries(handoffs))(
  "a handoff to the parent graph with %s carries the live messages",
  async (_, fieldsOf) => {
    const { bitfab, getWeather, replay, toolRuns } = setUp({}, (_, config) => {
      const reply = new ToolMessage({ content: "moving", tool_call_id: config.toolCall.id })
      const fields = fieldsOf(getCurrentTaskInput(config).messages, reply)
      return new Command({ graph: Command.PARENT, goto: "after", ...fields })
    })
    let arrived = []
    const outer = new StateGraph(MessagesAnnotation)
      .addNode("inner", rawGraph(openAi(), [getWeather]), { ends: ["after"] })
      .addNode("after", ({ messages }) => {
        arrived = messages
        return {}
      })
      .addEdge(START, "inner")
    const graph = bitfab.instrument(outer.compile())
    await graph.invoke({ messages: [{ role: "user", content: "Oslo" }] })
    const original = arrived

    expect((await replay(graph.invoke)).error).toBeNull()
    expect(transcript({ messages: arrived })).toEqual(transcript({ messages: original }))
    const [, call, reply] = arrived
    expect(reply.tool_call_id).toBe(call.tool_calls[0].id)
    expect(reply.tool_call_id).not.toBe(original[2].tool_call_id)
    expect(toolRuns).toHaveLength(1)
  },
)

const fields = { name: "getWeather", description: "", schema: z.object({ city: z.string() }) }

test.each([
  ["an artifact", tool(() => ["sunny", 1], { ...fields, responseFormat: "content_and_artifact" })],
  [
    "its own invoke",
    Object.assign(
      tool(() => "", fields),
      { invoke: async () => "sunny" },
    ),
  ],
])("a new write of a tool with %s gets a stand-in that answers the call", async (_, writer) => {
  const { bitfab, replay } = setUp({ mockToolsOnReplay: "write" })
  const graph = bitfab.instrument(rawGraph(openAi(), [writer]))
  await graph.invoke(ask("Oslo"))
  const [, call, reply] = (await replay(() => graph.invoke(ask("Rome")))).result.messages
  expect(reply).toMatchObject({ content: '{"ok":true}', tool_call_id: call.tool_calls[0].id })
})

test("a new write whose result a node reads is a miss", async () => {
  const { bitfab, getWeather, key, replay, toolRuns } = setUp({ mockToolsOnReplay: "write" })
  const [wrapped] = bitfab.wrapTools([getWeather])
  const run = tracer.withSpan(key, (city) => wrapped.invoke({ city }))
  await run("Oslo")
  expect((await replay(run, { adaptInputs: () => ["Rome"] })).errorKind).toBe("miss")
  expect(toolRuns).toHaveLength(1)
})

test("reuses a reply of Anthropic's, until a message's name changes", async () => {
  const { bitfab, getWeather, replay } = setUp()
  const agent = await bitfab.createAgent({ model: anthropic(), tools: [getWeather] })
  const from = (name) => () => agent.invoke({ messages: [{ role: "user", content: "Oslo", name }] })
  await from("ann")()
  const levelOf = async (name) => (await replay(from(name), { reuseModels: true })).fidelity.level
  expect([await levelOf("ann"), await levelOf("bo")]).toEqual(["exact", "live"])
})

test("shows the calls of a tool that nothing ran, and of one that the provider ran", async () => {
  const content = [
    { type: "server_tool_use", id: "s", name: "web_search", input: { query: "Oslo" } },
    { type: "tool_use", id: "t", name: "getWeather", input: { city: "Oslo" } },
  ]
  const usage = { input_tokens: 1, output_tokens: 1 }
  const endpoint = await startEndpoint(() => ({ id: "m", role: "assistant", content, usage }))
  onTestFinished(endpoint.close)
  const { bitfab, key, traces } = setUp()
  await tracer.withSpan(key, () => bitfab.wrapModel(anthropic(endpoint.url)).invoke("Oslo"))()
  expect(toolsCalledBy((await traces())[0])).toEqual(["web_search", "getWeather"])
})

test("LangSmith's own tracing does not fail an item", async () => {
  const paths = []
  const langsmith = await startEndpoint((_, __, request) => {
    paths.push(request.url)
    return {}
  })
  onTestFinished(langsmith.close)
  vi.stubEnv("LANGSMITH_ENDPOINT", langsmith.url)
  vi.stubEnv("LANGSMITH_API_KEY", "unused")
  onTestFinished(() => vi.unstubAllEnvs())
  const { bitfab, getWeather, replay } = setUp()
  const agent = await bitfab.createAgent({ model: openAi(), tools: [getWeather] })
  await agent.invoke(ask("Oslo"))
  const requests = fake.requestCount()
  async function traced(input) {
    const exporter = new LangChainTracer()
    await agent.invoke(input, { callbacks: [exporter] })
    await exporter.client.awaitPendingTraceBatches()
  }
  const item = await replay(traced, { reuseModels: true })
  expect(item).toMatchObject({ error: null, fidelity: { level: "exact" } })
  expect([paths.join(), fake.requestCount()]).toEqual([expect.stringContaining("/runs"), requests])
})
