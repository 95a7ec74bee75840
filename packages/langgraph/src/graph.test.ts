import { readdir, rm } from "node:fs/promises"
import { join } from "node:path"
import { collect, SECRET_MARKER, temporaryFolder } from "@bitfab/test-support"
import { ToolMessage } from "@langchain/core/messages"
import { RunnableLambda } from "@langchain/core/runnables"
import { tool } from "@langchain/core/tools"
import { Command, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph"
import { createDeepAgent, FilesystemBackend } from "deepagents"
import { createAgent } from "langchain"
import { describe, expect, onTestFinished, test, vi } from "vitest"
import { z } from "zod"
import { ask, fake, openAi, rawGraph, setUp, tracer, transcript } from "../test/weather"
import { BitfabLangChainCallbackHandler } from "./index"

// LangChain logs each error that a callback raises.
vi.spyOn(console, "error").mockImplementation(() => {})

const THINK = ["  custom think", "    llm chatModel"]
const RAW_TREE = ["agent raw", ...THINK, "  custom tools", "    function getWeather", ...THINK]

describe("a raw graph", () => {
  test("has its nodes recorded and its ToolNode mocked", async () => {
    const { bitfab, getWeather, replay, toolRuns, traces } = setUp()
    const graph = bitfab.instrument(rawGraph(openAi(), [getWeather]))
    const original = await graph.invoke(ask("Oslo"))
    const [trace] = await traces()
    expect(trace).toMatchObject({ tree: RAW_TREE, tokens: { input: 20, output: 10 } })
    expect(JSON.stringify(trace)).not.toContain(SECRET_MARKER)
    const item = await replay((input) => graph.invoke(input))
    expect(transcript(item.result)).toEqual(transcript(original))
    expect(item.fidelity).toMatchObject({ mocked: 1, unused: [] })
    expect(toolRuns).toHaveLength(1)
  })

  test("mocks a wrapped model, and stops one that is not", async () => {
    const { bitfab, getWeather, replay, traces } = setUp({ mockModelsOnReplay: true })
    const graph = bitfab.instrument(rawGraph(bitfab.wrapModel(openAi()), [getWeather]))
    const original = await graph.invoke(ask("Oslo"))
    expect((await traces())[0].tree).toEqual(RAW_TREE)
    const requests = fake.requestCount()
    expect(transcript((await replay(graph.invoke)).result)).toEqual(transcript(original))
    const unwrapped = bitfab.instrument(rawGraph(openAi(), [getWeather]))
    expect((await replay(unwrapped.invoke)).error).toContain("wrapModel")
    expect(fake.requestCount()).toBe(requests)
  })

  test("mocks a wrapped model that a node streams", async () => {
    const { bitfab, key, replay } = setUp({ mockModelsOnReplay: true })
    const model = bitfab.wrapModel(openAi())
    const run = tracer.withSpan(key, async (city) =>
      (await collect(model.stream(city))).map(({ text }) => text).filter(Boolean),
    )
    const result = await run("Oslo")
    expect(await replay(run)).toMatchObject({ result, fidelity: { mocked: 1 } })
  })

  test("stops a tool that a node calls by hand, until it is wrapped", async () => {
    const { bitfab, getWeather, replay, toolRuns } = setUp()
    const byHand = (called) => {
      const node = async ({ messages }) => ({
        messages: [await called.invoke(messages.at(-1).tool_calls[0])],
      })
      return bitfab.instrument(rawGraph(openAi(), [getWeather], node))
    }
    await byHand(getWeather).invoke(ask("Oslo"))
    expect((await replay(byHand(getWeather).invoke)).error).toContain("wrapTools")
    const { result } = await replay(byHand(bitfab.wrapTools([getWeather])[0]).invoke)
    expect(result.messages[2].tool_call_id).toBe(result.messages[1].tool_calls[0].id)
    expect(toolRuns).toHaveLength(1)
  })

  test("mocks a subgraph's tools, and keeps a Command for the parent", async () => {
    const { bitfab, getWeather, replay, toolRuns } = setUp({}, (_, { toolCall }) => {
      const messages = [new ToolMessage({ content: "moving", tool_call_id: toolCall.id })]
      return new Command({ graph: Command.PARENT, goto: "after", update: { messages } })
    })
    const outer = new StateGraph(MessagesAnnotation)
      .addNode("inner", rawGraph(openAi(), [getWeather]), { ends: ["after"] })
      .addNode("after", () => ({ messages: [{ role: "assistant", content: "arrived" }] }))
      .addEdge(START, "inner")
    const graph = bitfab.instrument(outer.compile())
    await graph.invoke(ask("Oslo"))
    expect((await replay(graph.invoke)).result.messages.at(-1).text).toBe("arrived")
    expect(toolRuns).toHaveLength(1)
  })

  const fields = { name: "getWeather", description: "", schema: z.object({ city: z.string() }) }
  test.each([
    ["a runnable", (body) => RunnableLambda.from(body).asTool(fields)],
    [
      "an artifact",
      (body) =>
        tool(() => [body(), { at: 1 }], { ...fields, responseFormat: "content_and_artifact" }),
    ],
    [
      "a generator",
      (body) =>
        tool(async function* () {
          yield "looking"
          return body()
        }, fields),
    ],
  ])("mocks a tool with %s", async (_, createTool) => {
    const { bitfab, replay, traces } = setUp()
    const body = vi.fn(() => "sunny")
    const graph = bitfab.instrument(rawGraph(openAi(), [createTool(body)]))
    const { content, artifact } = (await graph.invoke(ask("Oslo"))).messages[2]
    expect((await traces())[0].tree).toEqual(RAW_TREE)
    expect((await replay(graph.invoke)).result.messages[2]).toMatchObject({ content, artifact })
    expect(body).toHaveBeenCalledOnce()
  })

  test("follows the options of the integration that runs it", async () => {
    const { bitfab, getWeather, replay, toolRuns } = setUp()
    const shared = rawGraph(openAi(), [getWeather])
    setUp({ mockToolsOnReplay: false }).bitfab.instrument(shared)
    const graph = bitfab.instrument(shared)
    await graph.invoke(ask("Oslo"))
    expect((await replay(graph.invoke)).error).toBeNull()
    expect(toolRuns).toHaveLength(1)
  })

  test("leaves a later call in the same replay guarded", async () => {
    const { bitfab, getWeather, key, replay, toolRuns } = setUp()
    const graph = bitfab.instrument(rawGraph(openAi(), [getWeather]))
    await graph.invoke(ask("Oslo"))
    const callbacks = [new BitfabLangChainCallbackHandler(tracer, key)]
    const item = await replay(async (input) => {
      await graph.invoke(input)
      await getWeather.invoke({ city: "Rome" }, { callbacks })
    })
    expect(item.errorKind).toBe("miss")
    expect(toolRuns).toHaveLength(1)
  })

  test("must be compiled first", () => {
    expect(() => setUp().bitfab.instrument(new StateGraph(MessagesAnnotation))).toThrow("compile()")
  })
})

describe("the callback handler", () => {
  function observe(options) {
    const weather = setUp()
    const graph = rawGraph(openAi(), [weather.getWeather])
    const callbacks = [new BitfabLangChainCallbackHandler(tracer, weather.key, options)]
    return { ...weather, run: (input) => graph.invoke(input, { callbacks }) }
  }

  test("keeps ten overlapping runs apart, with no credential", async () => {
    const { run, traces } = observe()
    await Promise.all(Array.from({ length: 10 }, (_, city) => run(ask(`${city}`))))
    const stored = await traces()
    expect(stored).toHaveLength(10)
    for (const trace of stored) {
      expect(trace).toMatchObject({ tree: RAW_TREE, tokens: { input: 20, output: 10 } })
      expect(trace.spans[6].content).toBe(`It is sunny in ${trace.spans[4].input[0].city}.`)
    }
    expect(JSON.stringify(stored)).not.toContain(SECRET_MARKER)
  })

  test("stops a tool in a replay, and names what would answer it", async () => {
    const { run, replay, toolRuns } = observe()
    await run(ask("Oslo"))
    const item = await replay(run)
    expect(item).toMatchObject({ errorKind: "miss", error: expect.stringContaining("instrument") })
    expect(toolRuns).toHaveLength(1)
  })

  test.each([
    [{ mockToolsOnReplay: false }, {}],
    [{}, { mock: "none" }],
  ])("lets a tool run with %j %j", async (options, settings) => {
    const { run, replay, toolRuns } = observe(options)
    await run(ask("Oslo"))
    expect((await replay(run, settings)).error).toBeNull()
    expect(toolRuns).toHaveLength(2)
  })
})

describe("a deep agent", () => {
  function delegateTo(subagent_type) {
    const task = { name: "task", arguments: JSON.stringify({ subagent_type, description: "Oslo" }) }
    const userMessage = `Ask ${subagent_type}`
    fake.mock.prependFixture({
      match: { userMessage, hasToolResult: false },
      response: { toolCalls: [task] },
    })
    return ask(userMessage)
  }

  function paramsWith(getWeather) {
    const tools = [getWeather]
    const subagents = [
      { name: "declared", description: "", systemPrompt: "Forecast", tools },
      { name: "compiled", description: "", runnable: createAgent({ model: openAi(), tools }) },
    ]
    return { name: "deep", model: openAi(), tools, subagents }
  }

  test.each(["general-purpose", "declared", "compiled"])(
    "mocks the tools of its %s subagent",
    async (name) => {
      const mockModelsOnReplay = name !== "compiled"
      const { bitfab, getWeather, replay, toolRuns, traces } = setUp({ mockModelsOnReplay })
      const agent = await bitfab.createDeepAgent(paramsWith(getWeather))
      const original = await agent.invoke(delegateTo(name))
      expect((await traces())[0].tree).toEqual([
        "agent deep",
        "  llm chatModel",
        "  function task",
        `    agent ${name}`,
        "      llm chatModel",
        "      function getWeather",
        "      llm chatModel",
        "  llm chatModel",
      ])
      const item = await replay(agent.invoke)
      expect(item.fidelity).toMatchObject({ mocked: mockModelsOnReplay ? 5 : 1, misses: [] })
      expect(transcript(item.result)).toEqual(transcript(original))
      expect(toolRuns).toHaveLength(1)
    },
  )

  test("answers a built-in tool, which then writes nothing", async () => {
    const folder = temporaryFolder()
    onTestFinished(() => folder.remove())
    const write = { name: "write_file", arguments: '{"file_path":"/a.txt","content":"A"}' }
    const match = { userMessage: "Write", hasToolResult: false }
    fake.mock.prependFixture({ match, response: { toolCalls: [write] } })
    const { bitfab, replay } = setUp()
    const backend = new FilesystemBackend({ rootDir: folder.path, virtualMode: true })
    const agent = await bitfab.createDeepAgent({ model: openAi(), backend })
    const original = await agent.invoke(ask("Write"))
    await rm(join(folder.path, "a.txt"))
    expect(transcript((await replay(agent.invoke)).result)).toEqual(transcript(original))
    expect(await readdir(folder.path)).toEqual([])
  })

  test("sends the model the same requests as one made without it", async () => {
    const { bitfab, getWeather } = setUp()
    async function promptsOf(agent) {
      await agent.invoke(delegateTo("general-purpose"))
      const requests = fake.mock.getRequests().slice(-4)
      return requests.map(({ body }) => [body.messages[0], body.tools])
    }
    const expected = await promptsOf(createDeepAgent(paramsWith(getWeather)))
    expect(await promptsOf(await bitfab.createDeepAgent(paramsWith(getWeather)))).toEqual(expected)
  })

  test("stops the tools of a subagent that has no middleware", async () => {
    const { bitfab, getWeather, replay, toolRuns } = setUp()
    const agent = bitfab.instrument(createDeepAgent(paramsWith(getWeather)))
    await agent.invoke(delegateTo("declared"))
    expect((await replay(agent.invoke)).fidelity.misses).toMatchObject([{ name: "getWeather" }])
    expect(toolRuns).toHaveLength(1)
  })

  test("answers the whole task when no handler watches the subagent", async () => {
    const { bitfab, getWeather, key, replay, toolRuns } = setUp()
    const agent = createDeepAgent({ ...paramsWith(getWeather), middleware: [bitfab.middleware] })
    const run = tracer.withSpan(key, async () =>
      transcript(await agent.invoke(delegateTo("declared"))),
    )
    const result = await run()
    expect(await replay(run)).toMatchObject({ result, fidelity: { mocked: 1 } })
    expect(toolRuns).toHaveLength(1)
  })
})
