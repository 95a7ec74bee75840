import { randomUUID } from "node:crypto"
import * as provider7 from "@ai-sdk/openai-compatible"
import {
  describeReplayScenario,
  replayLatest,
  sendEvents,
  startEndpoint,
  startFakeModel,
  startTestServer,
  storedSpans,
  storedTraces,
  toolsCalledBy,
} from "@bitfab/test-support"
import * as ai7 from "ai"
import * as ai6 from "ai-6"
import * as provider6 from "openai-compatible-2"
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest"
import { z } from "zod"
import { BitfabVercelAiHandler, createTracer } from "./index"

const server = await startTestServer()
const fake = await startFakeModel()
const tracer = createTracer(server.config)
afterAll(() => Promise.all([server.close(), fake.close()]))

test("names the right option in place of mockOnReplay", () => {
  const options = { mockOnReplay: { onMiss: "live" } }
  expect(() => new BitfabVercelAiHandler(tracer, "support", options)).toThrow(
    /no option "mockOnReplay".*use mockToolsOnReplay/,
  )
})

describe.each([
  ["ai 6", ai6, provider6],
  ["ai 7", ai7, provider7],
])("%s", async (_, ai, { createOpenAICompatible }) => {
  function callOf(bitfab, { url = fake.url, model = "m", inner = [] } = {}) {
    const provider = createOpenAICompatible({
      name: "fake",
      baseURL: `${url}/v1`,
      includeUsage: true,
    })
    const middleware = [bitfab.middleware, ...inner]
    return {
      model: ai.wrapLanguageModel({ model: provider(model), middleware }),
      stopWhen: ai.stepCountIs(5),
      maxRetries: 0,
      onError() {},
    }
  }

  await describeReplayScenario({
    tracer,
    streams: true,
    run(agent, order) {
      const bitfab = new BitfabVercelAiHandler(tracer, agent.key, agent.options)
      const inputSchema = z.object({ order: z.string().describe(agent.orderDescription) })
      const tools = agent.tools.map(({ name, description, run }) => [
        name,
        ai.tool({ description, inputSchema, execute: run }),
      ])
      const call = {
        ...callOf(bitfab, agent),
        system: agent.instructions,
        tools: bitfab.wrapTools(Object.fromEntries(tools)),
      }
      const method = agent.stream ? ai.streamText : ai.generateText
      return bitfab.wrapRun((prompt) => method({ ...call, prompt }))(order)
    },
    finish: (result) => result.text,
  })

  function setUp(options) {
    const key = randomUUID()
    const bitfab = new BitfabVercelAiHandler(tracer, key, options)
    return {
      bitfab,
      root: (method, call) => bitfab.wrapRun((prompt) => ai[method]({ ...call, prompt })),
      traces: () => storedTraces(server, tracer, key),
      replay: (fn, settings) => replayLatest(tracer, key, fn, settings),
    }
  }

  const inputSchema = z.object({ city: z.string() })

  test.each([
    ["drops", (response) => response.write("", () => response.destroy())],
    ["reports an error", (response) => response.end('data: {"error":{"message":"Busy"}}\n\n')],
  ])("a stream that %s fails its item, as it does its trace", async (_, fail) => {
    const { bitfab, replay, root } = setUp()
    await root("streamText", callOf(bitfab))("Oslo").text
    const failing = await startEndpoint((_, response) => {
      sendEvents(response, [{ choices: [{ delta: { content: "It is" } }] }])
      fail(response)
    })
    onTestFinished(failing.close)
    const item = await replay(root("streamText", callOf(bitfab, failing)))
    const [stored] = (await storedSpans(server, item.traceId)).spans
    expect(stored.errors).toHaveLength(1)
    expect(item.error).toContain(stored.errors[0].error)
  })

  test("a stream whose second model call is refused fails its item", async () => {
    const { bitfab, replay, root } = setUp({ mockToolsOnReplay: "pure" })
    function execute() {
      fake.mock.nextRequestError(400, { message: "Too long" })
      return "sunny"
    }
    await root("streamText", callOf(bitfab))("Oslo").text
    const tools = bitfab.wrapTools({ getWeather: ai.tool({ inputSchema, execute }) })
    const item = await replay(root("streamText", { ...callOf(bitfab), tools }))
    expect(item.error).toContain("Too long")
  })

  test("gives the model a stand-in without the tool's own conversion", async () => {
    const { bitfab, replay, root } = setUp({ mockToolsOnReplay: "write" })
    const toModelOutput = ({ output }) => ({ type: "text", value: output.sky.toUpperCase() })
    const execute = async () => ({ sky: "sunny" })
    const tools = bitfab.wrapTools({ getWeather: ai.tool({ inputSchema, execute, toModelOutput }) })
    const forecast = root("generateText", { ...callOf(bitfab), tools })
    const told = () => fake.mock.getLastRequest().body.messages.at(-1).content
    await forecast("Oslo")
    expect(told()).toBe("SUNNY")
    expect((await replay(forecast, { adaptInputs: () => ["Rome"] })).error).toBeNull()
    expect(told()).toBe('{"ok":true}')
  })

  test("reuses no reply where later middleware may change the request", async () => {
    const { bitfab, replay, root } = setUp()
    const withTemperature = (temperature) => {
      const inner = [ai.defaultSettingsMiddleware({ settings: { temperature } })]
      return root("generateText", callOf(bitfab, { inner }))
    }
    await withTemperature(0)("Oslo")
    await replay(withTemperature(1), { reuseModels: true })
    expect(fake.mock.getLastRequest().body.temperature).toBe(1)
  })

  describe.each(["generateText", "streamText"])("%s", (method) => {
    test("shows the call of a tool that has no execute", async () => {
      const { bitfab, root, traces } = setUp()
      const tools = bitfab.wrapTools({ getWeather: ai.tool({ inputSchema }) })
      await (await root(method, { ...callOf(bitfab), tools })("Oslo")).text
      expect(toolsCalledBy((await traces())[0])).toEqual(["getWeather"])
    })

    test("shows the call of a tool that the provider ran", async () => {
      const { bitfab, root, traces } = setUp()
      const call = { toolCallId: "c", toolName: "search", providerExecuted: true, dynamic: true }
      const content = [
        { ...call, type: "tool-call", input: "{}" },
        { ...call, type: "tool-result", result: "sunny" },
      ]
      const end = {
        finishReason: { unified: "stop" },
        usage: { inputTokens: {}, outputTokens: {} },
      }
      const hosting = {
        wrapGenerate: async () => ({ content, warnings: [], ...end }),
        wrapStream: async () => ({
          stream: ReadableStream.from([...content, { type: "finish", ...end }]),
        }),
      }
      await (await root(method, callOf(bitfab, { inner: [hosting] }))("Oslo")).text
      expect(toolsCalledBy((await traces())[0])).toEqual(["search"])
    })
  })

  test("fails an item whose approved tool the SDK did not announce", async () => {
    const { bitfab, replay, root } = setUp()
    const execute = async () => "sunny"
    const tools = { getWeather: ai.tool({ inputSchema, execute, needsApproval: true }) }
    const forecast = root("generateText", { ...callOf(bitfab), tools })
    const { content, response } = await forecast("Oslo")
    const { approvalId } = content.at(-1)
    const approval = { type: "tool-approval-response", approvalId, approved: true }
    const asked = { role: "user", content: "Oslo" }
    await forecast([asked, ...response.messages, { role: "tool", content: [approval] }])
    vi.stubGlobal("AI_SDK_TELEMETRY_INTEGRATIONS", [])
    onTestFinished(() => vi.unstubAllGlobals())
    expect((await replay(forecast)).error).toContain("wrapTools")
  })
})
