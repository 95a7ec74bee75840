import { randomUUID } from "node:crypto"
import { once } from "node:events"
import * as provider7 from "@ai-sdk/openai-compatible"
import {
  replayLatest,
  runReadmeExample,
  SECRET_MARKER,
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
import { afterAll, describe, expect, onTestFinished, test } from "vitest"
import { z } from "zod"
import { BitfabVercelAiHandler, createTracer } from "./index"

const server = await startTestServer()
const fake = await startFakeModel()
const tracer = createTracer(server.config)
afterAll(() => Promise.all([server.close(), fake.close()]))

const TREE = ["agent run", "  llm languageModel", "  function getWeather", "  llm languageModel"]

describe.each([
  ["ai 6", ai6, provider6],
  ["ai 7", ai7, provider7],
])("%s", (_, ai, { createOpenAICompatible }) => {
  function createAgent(settings = {}) {
    const {
      key = randomUUID(),
      url = fake.url,
      options,
      wrapsTools = true,
      traced = true,
    } = settings
    const bitfab = new BitfabVercelAiHandler(settings.tracer ?? tracer, key, options)
    const provider = createOpenAICompatible({
      name: "fake",
      baseURL: `${url}/v1`,
      apiKey: SECRET_MARKER,
      includeUsage: true,
    })
    const toolRuns = []
    // Early releases of version 7 refuse a Date in a streamed run's tool result, traced or not.
    const at = ai === ai6 ? new Date(0) : 0
    const { execute = async ({ city }) => ({ city, at }) } = settings
    const getWeather = ai.tool({
      inputSchema: z.object({ city: z.string() }),
      execute(input, context) {
        toolRuns.push(input)
        return execute(input, context)
      },
      ...settings.tool,
    })
    const call = {
      model: ai.wrapLanguageModel({
        model: provider("m"),
        middleware: traced ? bitfab.middleware : [],
      }),
      tools: traced && wrapsTools ? bitfab.wrapTools({ getWeather }) : { getWeather },
      stopWhen: ai.stepCountIs(3),
      headers: { "x-user": SECRET_MARKER },
      maxRetries: 0,
      onError() {},
      ...settings.call,
    }
    const root = (run) => (traced ? bitfab.wrapRun(run, { name: "run" }) : run)
    const runs = {
      generateText: root((prompt) => ai.generateText({ ...call, prompt })),
      streamText: root((prompt) => ai.streamText({ ...call, prompt })),
    }
    return {
      key,
      toolRuns,
      ...runs,
      traces: () => storedTraces(server, tracer, key),
      replay: (method, replayOptions) => replayLatest(tracer, key, runs[method], replayOptions),
    }
  }

  /** What an app can see of a finished run, less the ids that the model makes up. */
  async function outcomeOf(pending) {
    const result = await pending
    const steps = await result.steps
    const parts = steps.flatMap((step) => step.content)
    return {
      text: await result.text,
      parts: parts.map(({ type, output, error }) => ({ type, output, error: error?.message })),
      usage: steps.map(({ usage }) => usage.totalTokens),
    }
  }

  describe.each(["generateText", "streamText"])("%s", (method) => {
    test("records a tool loop with its tokens, and no credential", async () => {
      const agent = createAgent()
      await outcomeOf(agent[method]("Oslo"))
      const [trace] = await agent.traces()
      expect(trace.tree).toEqual(TREE)
      expect(trace).toMatchObject({ replayable: true, tokens: { input: 20, output: 10 } })
      const text = "It is sunny in Oslo."
      expect(trace.spans).toMatchObject([
        { input: ["Oslo"], output: { text, finishReason: "stop" } },
        { output: { toolCalls: [{ toolName: "getWeather" }], model: { modelId: "m" } } },
        { input: [{ city: "Oslo" }] },
        { content: text, output: { text } },
      ])
      expect(toolsCalledBy(trace)).toEqual(["getWeather"])
      expect(JSON.stringify(trace)).not.toContain(SECRET_MARKER)
    })

    test("keeps ten overlapping runs apart", async () => {
      const agent = createAgent()
      await Promise.all(
        Array.from({ length: 10 }, (_, city) => outcomeOf(agent[method](`${city}`))),
      )
      const traces = await agent.traces()
      expect(traces).toHaveLength(10)
      for (const { tree, spans } of traces) {
        const [city] = spans[0].input
        expect(tree).toEqual(TREE)
        expect(spans.slice(2)).toMatchObject([
          { input: [{ city }] },
          { content: `It is sunny in ${city}.` },
        ])
      }
    })

    test("replays with the model live and no tool run", async () => {
      const agent = createAgent()
      const original = await outcomeOf(agent[method]("Oslo"))
      const before = fake.requestCount()
      const item = await agent.replay(method)
      expect(item).toMatchObject({ error: null, fidelity: { mocked: 1, live: 2 } })
      expect(await outcomeOf(item.result)).toEqual(original)
      expect([agent.toolRuns.length, fake.requestCount()]).toEqual([1, before + 2])
    })

    test("replays with the model mocked, and makes no request", async () => {
      const agent = createAgent({ options: { mockModelsOnReplay: true } })
      const original = await outcomeOf(agent[method]("Oslo"))
      const before = fake.requestCount()
      const item = await agent.replay(method)
      expect(item).toMatchObject({ error: null, fidelity: { mocked: 3, live: 0 } })
      expect(await outcomeOf(item.result)).toEqual(original)
      expect([agent.toolRuns.length, fake.requestCount()]).toEqual([1, before])
    })

    test("has one root when a plain function calls it in a replay", async () => {
      const agent = createAgent()
      await outcomeOf(agent[method]("Oslo"))
      const item = await replayLatest(tracer, agent.key, (city) => agent[method](city))
      const { tree, spans } = await storedSpans(server, item.traceId)
      expect(tree.slice(1)).toEqual(TREE.slice(1))
      expect(spans[0].output).toEqual((await agent.traces())[0].spans[0].output)
    })

    const headers = { "x-user": SECRET_MARKER }
    const providerTool = (id, args) => ({ type: "provider", id, args, inputSchema: z.object({}) })
    const mcpServers = [{ name: "shop", authorizationToken: SECRET_MARKER }]
    test.each([
      ["shop", { tools: { shop: providerTool("openai.mcp", { headers }) } }],
      ["shop", { providerOptions: { anthropic: { mcpServers } } }],
      ["conversation", { providerOptions: { openai: { conversation: "c1" } } }],
    ])("stops a live call that would reach %s at the provider", async (name, call) => {
      const agent = createAgent({ call })
      await outcomeOf(agent[method]("Oslo"))
      expect(JSON.stringify(await agent.traces())).not.toContain(SECRET_MARKER)
      const before = fake.requestCount()
      const setting = name === "conversation" ? "false" : '"read"'
      expect((await agent.replay(method)).error).toContain(`{ "${name}": ${setting} }`)
      const replayWith = (options) => createAgent({ key: agent.key, call, options }).replay(method)
      expect((await replayWith({ mockModelsOnReplay: true })).error).toBeNull()
      expect(fake.requestCount()).toBe(before)
      expect((await replayWith({ mockToolsOnReplay: { [name]: false } })).error).toBeNull()
    })

    test("offers a live model a provider's tool that the app runs", async () => {
      const agent = createAgent({ call: { tools: { bash: providerTool("anthropic.bash_1", {}) } } })
      await outcomeOf(agent[method]("Oslo"))
      expect((await agent.replay(method)).error).toBeNull()
    })

    test.each([
      [{ wrapsTools: false }, "miss", 1],
      [{ wrapsTools: false, options: { mockToolsOnReplay: { getWeather: false } } }, null, 2],
      [{}, null, 1],
    ])("replays a tool that the messages approve, with %j", async (settings, errorKind, runs) => {
      const agent = createAgent({ ...settings, tool: { needsApproval: true } })
      const paused = await agent[method]("Oslo")
      const { approvalId } = (await paused.content).at(-1)
      const approval = { type: "tool-approval-response", approvalId, approved: true }
      const { messages } = await paused.response
      const asked = { role: "user", content: "Oslo" }
      await outcomeOf(agent[method]([asked, ...messages, { role: "tool", content: [approval] }]))
      expect((await agent.replay(method)).errorKind ?? null).toBe(errorKind)
      expect(agent.toolRuns).toHaveLength(runs)
    })

    test("takes an override that gives only the model's text", async () => {
      const agent = createAgent()
      await outcomeOf(agent[method]("Oslo"))
      const mockOverride = { match: ({ type }) => type === "llm", value: { text: "Rain." } }
      expect(await (await agent.replay(method, { mockOverride })).result.text).toBe("Rain.")
    })

    test("stops a tool that is not wrapped, unless it is allowed to run", async () => {
      const agent = createAgent({ wrapsTools: false })
      await outcomeOf(agent[method]("Oslo"))
      const blocked = await agent.replay(method)
      expect(blocked.error).toContain("wrapTools")
      expect(agent.toolRuns).toHaveLength(1)

      const options = { mockToolsOnReplay: { getWeather: false } }
      const allowed = createAgent({ key: agent.key, wrapsTools: false, options })
      expect((await allowed.replay(method)).error).toBeNull()
      expect((await agent.replay(method, { mock: "none" })).error).toBeNull()
      expect([agent.toolRuns.length, allowed.toolRuns.length]).toEqual([2, 1])
    })

    const behaviours = {
      "a tool that throws": {
        execute() {
          throw new RangeError("No such city.")
        },
      },
      "a tool that yields": {
        async *execute() {
          yield "looking"
          yield "sunny"
        },
      },
      "a tool that waits for approval": { tool: { needsApproval: true } },
      "a tool that the client runs": { tool: { execute: undefined } },
    }

    test.each(Object.entries(behaviours))(
      "leaves %s as it was, replayed too",
      async (_, settings) => {
        const untraced = await outcomeOf(
          createAgent({ ...settings, traced: false })[method]("Oslo"),
        )
        const sent = fake.mock.getLastRequest().body.tools
        const agent = createAgent(settings)
        expect(await outcomeOf(agent[method]("Oslo"))).toEqual(untraced)
        expect(fake.mock.getLastRequest().body.tools).toEqual(sent)

        const ran = agent.toolRuns.length
        const item = await agent.replay(method)
        expect(item.error).toBeNull()
        expect(await outcomeOf(item.result)).toEqual(untraced)
        expect(agent.toolRuns).toHaveLength(ran)
      },
    )

    test("records reasoning", async () => {
      const agent = createAgent()
      const response = { content: "Yes.", reasoning: "Let me see." }
      fake.mock.prependFixture({ match: { userMessage: agent.key }, response })
      await outcomeOf(agent[method](agent.key))
      expect((await agent.traces())[0].spans[1]).toMatchObject(response)
    })
  })

  test("matches a tool under its own policy", async () => {
    const agent = createAgent()
    await agent.generateText("Oslo")
    const adaptInputs = () => ["OSLO"]
    expect((await agent.replay("generateText", { adaptInputs })).fidelity.misses).toHaveLength(1)

    const mockToolsOnReplay = { getWeather: { matchOn: ({ city }) => city.toLowerCase() } }
    const loose = createAgent({ key: agent.key, options: { mockToolsOnReplay } })
    expect((await loose.replay("generateText", { adaptInputs })).error).toBeNull()
    expect([agent.toolRuns.length, loose.toolRuns.length]).toEqual([1, 0])
  })

  test("retries a recorded rate limit as the original run did", async () => {
    const limited = await startEndpoint((_, response) => {
      if (limited.requestCount() > 1) return { choices: [{ message: { content: "Yes." } }] }
      response.writeHead(429, { "retry-after-ms": "1" }).end("{}")
    })
    onTestFinished(limited.close)
    const options = { mockModelsOnReplay: true }
    const agent = createAgent({ url: limited.url, options, call: { maxRetries: 1 } })
    await agent.generateText("Oslo")
    expect((await agent.replay("generateText")).result.text).toBe("Yes.")
    expect(limited.requestCount()).toBe(2)
  })

  test("counts cached tokens within the input", async () => {
    const usage = {
      prompt_tokens: 17_903,
      completion_tokens: 2,
      prompt_tokens_details: { cached_tokens: 17_817 },
    }
    const caching = await startEndpoint(() => ({
      choices: [{ message: { content: "Yes." } }],
      usage,
    }))
    onTestFinished(caching.close)
    const agent = createAgent({ url: caching.url })
    await agent.generateText("Oslo")
    expect((await agent.traces())[0].tokens).toMatchObject({ input: 17_903, cached: 17_817 })
  })

  test("does not read a stream for the app, so a loop that nobody reads does not go on", async () => {
    const own = createTracer(server.config)
    const agent = createAgent({ tracer: own })
    const before = fake.requestCount()
    agent.streamText("Oslo")
    await expect.poll(fake.requestCount).toBe(before + 1)
    expect(await own.flush(200)).toBe(false)
    await own.close(200)
    expect(fake.requestCount()).toBe(before + 1)
  })

  test("on an abort after 3 chunks, ends the request and keeps them", async () => {
    let closed: Promise<unknown> | undefined
    const endless = await startEndpoint((_, response) => {
      closed = once(response, "close")
      sendEvents(
        response,
        ["a", "b", "c"].map((content) => ({ choices: [{ delta: { content } }] })),
      )
    })
    onTestFinished(endless.close)
    async function readUntilAborted(traced) {
      const controller = new AbortController()
      const agent = createAgent({
        url: endless.url,
        traced,
        call: { abortSignal: controller.signal },
      })
      const types = []
      for await (const part of agent.streamText("Oslo").fullStream) {
        types.push(part.type)
        if (part.text === "c") controller.abort()
      }
      await closed
      return { agent, types }
    }
    const { agent, types } = await readUntilAborted(true)
    expect(types).toEqual((await readUntilAborted(false)).types)
    expect((await agent.traces())[0].spans[1].content).toBe("abc")
  })
})

test("the README's example records a tool loop", async () => {
  const env = { ...server.env, MODEL_URL: `${fake.url}/v1` }
  const { stdout, stderr } = await runReadmeExample("packages/vercel-ai", env)
  expect(stdout, stderr).toBe("It is sunny in Oslo.\n")
  const [trace] = await storedTraces(server, tracer, "weather")
  expect(trace.tree.slice(1)).toEqual(TREE.slice(1))
})
