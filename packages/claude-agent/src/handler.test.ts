import { randomUUID } from "node:crypto"
import { once } from "node:events"
import { createSdkMcpServer, query, tool } from "@anthropic-ai/claude-agent-sdk"
import {
  collect,
  replayLatest,
  runReadmeExample,
  SECRET_MARKER,
  startTestServer,
  storedSpans,
  storedTraces,
  toolsCalledBy,
} from "@bitfab/test-support"
import { afterAll, describe, expect, test, vi } from "vitest"
import { z } from "zod"
import { standInOptions, weatherScript } from "../test/stand-in"
import { BitfabClaudeAgentHandler, createTracer } from "./index"

const server = await startTestServer()
const tracer = createTracer(server.config)
afterAll(() => server.close())

const TOOL = "mcp__weather__getWeather"
const LOOP = ["  agent session", "    llm model", `    function ${TOOL}`, "    llm model"]

const forms = {
  "wrapQuery(query)": (bitfab, params) => bitfab.wrapQuery(query)(params),
  wrapResponse: (bitfab, { prompt, options }) =>
    bitfab.wrapResponse(query({ prompt, options: bitfab.instrumentOptions(options) }), {
      input: prompt,
    }),
  plain: (_, params) => query(params),
}

function setUp(form, { options, script = weatherScript, body, extra, key = randomUUID() } = {}) {
  const bitfab = new BitfabClaudeAgentHandler(tracer, key, options)
  const handler = vi.fn(
    body ?? (async ({ city }) => ({ content: [{ type: "text", text: `Sunny in ${city}` }] })),
  )
  const spawned = []
  function paramsFor(prompt) {
    const tools = [tool("getWeather", "", { city: z.string() }, handler)]
    const remote = { type: "http", url: server.config.serviceUrl, headers: { a: SECRET_MARKER } }
    const mcpServers = { weather: createSdkMcpServer({ name: "weather", tools }), remote }
    const env = { ANTHROPIC_API_KEY: SECRET_MARKER }
    return {
      prompt,
      options: {
        ...standInOptions(script, (cli, args) => spawned.push(Object.assign(cli, { args }))),
        env,
        mcpServers,
        ...extra,
      },
    }
  }
  const start = (prompt) => forms[form](bitfab, paramsFor(prompt))
  return {
    key,
    bitfab,
    handler,
    spawned,
    paramsFor,
    start,
    answer: async (prompt) => (await collect(start(prompt))).at(-1).result,
    traces: () => storedTraces(server, tracer, key),
    replay: (fn, settings) => replayLatest(tracer, key, fn, settings),
  }
}

const usesBash = async (cli) => cli.finish(await cli.useTool("Bash", { command: "ls" }))

describe.each(["wrapQuery(query)", "wrapResponse"])("%s", (form) => {
  test("records a tool loop with its tokens, and no credential", async () => {
    const { answer, key, traces } = setUp(form)
    await answer("Oslo")
    const [trace] = await traces()
    expect(trace).toMatchObject({
      tree: [`agent ${key}`, ...LOOP],
      replayable: true,
      tokens: { input: 20, output: 10 },
    })
    expect(trace.spans).toMatchObject([
      { input: ["Oslo"], output: "Sunny in Oslo." },
      {},
      { input: [{ messages: [{ content: "Oslo" }] }] },
      { input: [{ city: "Oslo" }] },
      { content: "Sunny in Oslo.", reasoning: "Hm." },
    ])
    expect(toolsCalledBy(trace)).toEqual([TOOL])
    expect(JSON.stringify(trace)).not.toContain(SECRET_MARKER)
  })

  test("keeps ten overlapping runs apart", async () => {
    const { answer, traces } = setUp(form)
    await Promise.all(Array.from({ length: 10 }, (_, city) => answer(`${city}`)))
    const stored = await traces()
    expect(stored).toHaveLength(10)
    for (const { tree, spans } of stored) {
      const [city] = spans[0].input
      expect(tree.slice(1)).toEqual(LOOP)
      expect(spans.slice(3)).toMatchObject([
        { input: [{ city }] },
        { content: `Sunny in ${city}.` },
      ])
    }
  })

  test("replays under one root, with no tool run", async () => {
    const { answer, handler, replay, start } = setUp(form)
    await answer("Oslo")
    const item = await replay(start)
    expect(item).toMatchObject({ error: null, fidelity: { mocked: 1, unused: [] } })
    const { tree, spans } = await storedSpans(server, item.traceId)
    expect(tree.slice(1)).toEqual(LOOP)
    expect(spans[0].output).toBe("Sunny in Oslo.")
    expect((await replay(() => start("Rome"))).errorKind).toBe("miss")
    expect(handler).toHaveBeenCalledOnce()
  })

  test("a throwing tool behaves the same, live and replayed", async () => {
    const body = () => Promise.reject(new Error("No such city"))
    const { answer, replay, traces } = setUp(form, { body })
    const result = await setUp("plain", { body }).answer("Oslo")
    expect(await answer("Oslo")).toBe(result)
    expect((await traces())[0].spans[3].errors).toMatchObject([{ error: "No such city" }])
    expect(await replay(answer)).toMatchObject({ result, fidelity: { mocked: 1 } })
  })

  test.each([
    [{}, {}, false],
    [{ mockToolsOnReplay: [TOOL] }, {}, false],
    [{ mockToolsOnReplay: { Read: false } }, {}, false],
    [{ mockToolsOnReplay: { Bash: false } }, {}, true],
    [{}, { mock: "none" }, true],
  ])("a built-in tool with %j %j runs in a replay: %s", async (options, settings, runs) => {
    const { answer, replay, spawned, traces } = setUp(form, { options, script: usesBash })
    await answer("List")
    expect((await traces())[0].spans[3]).toMatchObject({
      name: "Bash",
      input: [{ command: "ls" }],
      output: "done",
    })
    const item = await replay(answer, settings)
    expect(spawned.map(({ builtInRuns }) => builtInRuns)).toEqual([["Bash"], runs ? ["Bash"] : []])
    expect(item.error).toEqual(runs ? null : expect.stringContaining('{ "Bash": "read" }'))
  })

  describe("a resumed session", () => {
    const extra = { resume: randomUUID() }
    const script = async (cli) => cli.finish("Hi", { usage: { input_tokens: 7 } })

    test("counts only this query's tokens", async () => {
      const { answer, traces } = setUp(form, { extra, script })
      await answer("Oslo")
      expect((await traces())[0].tokens).toMatchObject({ input: 7 })
    })

    test("is replayed live only when that is allowed, and then in a fork", async () => {
      const { answer, key, replay, spawned } = setUp(form, { extra, script })
      await answer("Oslo")
      const refused = { errorKind: "miss", error: expect.stringContaining("resumeSessionAt") }
      expect(await replay(answer)).toMatchObject(refused)
      expect(spawned).toHaveLength(1)
      expect(await replay(setUp(form, { key, script }).answer)).toMatchObject(refused)

      const options = { mockToolsOnReplay: { resume: false } }
      const allowed = setUp(form, { key, extra, script, options })
      expect((await replay(allowed.answer)).error).toBeNull()
      expect(allowed.spawned[0].args).toContain("--fork-session")
      expect(spawned[0].args).not.toContain("--fork-session")
    })
  })

  test("nests a subagent's calls, and mocks its tools", async () => {
    async function script(cli, city) {
      const agent = { agent_id: "a1", agent_type: "scout" }
      async function body(parent) {
        await cli.hook("SubagentStart", agent)
        const text = await cli.useTool(TOOL, { city }, { agentId: "a1", parent })
        await cli.hook("SubagentStop", { ...agent, last_assistant_message: text })
        return text
      }
      cli.finish(await cli.useTool("Agent", { subagent_type: "scout" }, { body }))
    }
    const options = { mockToolsOnReplay: { Agent: false } }
    const { answer, handler, replay, traces } = setUp(form, { options, script })
    const result = await answer("Oslo")
    const [trace] = await traces()
    expect(trace.tokens).toMatchObject({ input: 30, output: 15 })
    expect(trace.tree.slice(2)).toEqual([
      "    llm model",
      "    function Agent",
      "      agent scout",
      "        llm model",
      `        function ${TOOL}`,
      "    llm model",
    ])
    expect(await replay(answer)).toMatchObject({ result, fidelity: { mocked: 1 } })
    expect(handler).toHaveBeenCalledOnce()
  })

  test("keeps the user's hooks, and records a tool that they refuse", async () => {
    const hookSpecificOutput = {
      hookEventName: "PreToolUse",
      permissionDecision: "deny",
      permissionDecisionReason: "No",
    }
    const extra = { hooks: { PreToolUse: [{ hooks: [async () => ({ hookSpecificOutput })] }] } }
    const { answer, traces } = setUp(form, { script: usesBash, extra })
    expect(await answer("List")).toBe("No")
    expect((await traces())[0].spans[3].errors).toMatchObject([{ error: "No" }])
    expect(extra.hooks.PreToolUse).toHaveLength(1)
  })

  test("forwards an interrupt, and records the failed result", async () => {
    async function script(cli) {
      cli.reply([{ type: "text", text: "Working" }])
      await once(cli, "interrupt")
      cli.send({
        type: "result",
        subtype: "error_during_execution",
        is_error: true,
        errors: ["Stopped"],
      })
    }
    async function read({ start }) {
      const messages = start("Oslo")
      const types = []
      for await (const { type } of messages) {
        types.push(type)
        if (type === "assistant") await messages.interrupt()
      }
      return types
    }
    const traced = setUp(form, { script })
    expect(await read(traced).catch(String)).toEqual(
      await read(setUp("plain", { script })).catch(String),
    )
    expect(JSON.stringify((await traced.traces())[0].spans[0].errors)).toContain("Stopped")
  })

  test.each(["abort", "break", "close"])(
    "after 3 blocks, %s ends the query and keeps them",
    async (how) => {
      async function script(cli) {
        cli.reply([..."abc"].map((text) => ({ type: "text", text })))
        await once(cli.stdin, "finish")
      }
      async function read(chosen) {
        const abortController = new AbortController()
        const agent = setUp(chosen, { script, extra: { abortController } })
        const messages = agent.start("Oslo")
        const outcome = await (async () => {
          for await (const { message } of messages) {
            if (message?.content[0].text !== "c") continue
            if (how === "break") break
            if (how === "close") messages.close()
            else abortController.abort()
          }
        })().catch(String)
        await expect.poll(() => agent.spawned[0].exitCode).toBe(0)
        return { ...agent, outcome }
      }
      const { outcome, traces } = await read(form)
      expect(outcome).toEqual((await read("plain")).outcome)
      const [trace] = await traces()
      expect(trace.spans[2].content).toBe("abc")
      expect(trace.tokens).toMatchObject({ input: 10 })
    },
  )
})

test("with models mocked, a replay gives the same messages and starts nothing", async () => {
  const { handler, replay, spawned, start } = setUp("wrapQuery(query)", {
    options: { mockModelsOnReplay: true },
    extra: { resume: randomUUID() },
  })
  const result = await collect(start("Oslo"))
  const item = await replay(start)
  expect(item).toMatchObject({ result, fidelity: { mocked: 1, unused: [] } })
  expect((await storedSpans(server, item.traceId)).spans[0].output).toBe("Sunny in Oslo.")
  expect((await replay(() => start("Rome"))).errorKind).toBe("miss")
  expect(spawned).toHaveLength(1)
  expect(handler).toHaveBeenCalledOnce()
})

test("the options alone record tools beneath withSpan, and guard them in a replay", async () => {
  const script = async (cli, city) => {
    await cli.useTool(TOOL, { city })
    await usesBash(cli)
  }
  const { bitfab, handler, key, paramsFor, replay, spawned, traces } = setUp("plain", { script })
  const run = tracer.withSpan(key, { name: "run" }, async (prompt) => {
    await collect(query({ prompt, options: bitfab.instrumentOptions(paramsFor(prompt).options) }))
  })
  await run("Oslo")
  expect((await traces())[0].tree).toEqual(["custom run", `  function ${TOOL}`, "  function Bash"])
  expect((await replay(run)).fidelity).toMatchObject({ mocked: 1, misses: [{ name: "Bash" }] })
  expect(handler).toHaveBeenCalledOnce()
  expect(spawned[1].builtInRuns).toEqual([])
})

test("a tool result that no hook saw fails the item, and ends the query", async () => {
  const { answer, bitfab, paramsFor, replay, spawned } = setUp("wrapResponse", { script: usesBash })
  await answer("List")
  const item = await replay((prompt) => bitfab.wrapResponse(query(paramsFor(prompt))))
  expect(item).toMatchObject({ errorKind: "miss", error: expect.stringContaining("hooks") })
  await expect.poll(() => spawned[1].exitCode).toBe(0)
})

test.each([
  ["2.1.99", expect.stringContaining("Upgrade")],
  ["2.1.1000", null],
])("a replay on the executable %s needs all its hooks", async (claude_code_version, error) => {
  async function script(cli) {
    cli.send({ type: "system", subtype: "init", claude_code_version })
    cli.finish("Hi")
  }
  const { answer, replay } = setUp("wrapQuery(query)", { script })
  expect(await answer("Oslo")).toBe("Hi")
  expect((await replay(answer)).error).toEqual(error)
})

test("prices a session on Bedrock by its requests' size, with its one-hour cache writes", async () => {
  const model = "us.anthropic.claude-sonnet-4-5-20250929-v1:0"
  const direct = "claude-sonnet-4-5"
  const written = {
    cacheCreationInputTokens: 100_000,
    cacheCreationEphemeral1hInputTokens: 100_000,
  }
  async function script(cli) {
    for (const id of ["a", "b"]) {
      const message = { id, model: direct, content: [], usage: { input_tokens: 150_000 } }
      cli.send({ type: "assistant", message, parent_tool_use_id: null })
    }
    const modelUsage = {
      [model]: { inputTokens: 0, outputTokens: 0, ...written },
      [direct]: { inputTokens: 300_000, outputTokens: 0 },
    }
    cli.finish("Hi", { modelUsage })
  }
  const { answer, traces } = setUp("wrapQuery(query)", { script })
  await answer("Oslo")
  expect((await traces())[0].costUsd).toBeCloseTo(0.66 + 0.9)
})

test("denies the tools of a server whose handlers it cannot find", async () => {
  const { answer, bitfab, handler, paramsFor, replay } = setUp("wrapQuery(query)")
  await answer("Oslo")
  const item = await replay((prompt) => {
    const params = paramsFor(prompt)
    const { weather } = params.options.mcpServers
    const { instance } = weather
    weather.instance = { connect: instance.connect.bind(instance), close() {} }
    return bitfab.wrapQuery(query)(params)
  })
  expect(item.fidelity.misses).toMatchObject([{ name: TOOL, reason: "unanswerable" }])
  expect(handler).toHaveBeenCalledOnce()
})

const cached = {
  inputTokens: 5,
  outputTokens: 1,
  cacheReadInputTokens: 128_955,
  cacheCreationInputTokens: 1253,
}

test.each([
  ["the cache", { modelUsage: { m: cached } }, { input: 130_213, cached: 128_955 }],
  ["odd usage", { modelUsage: { m: { inputTokens: {}, outputTokens: null } } }, { input: null }],
])("counts %s", async (_, fields, tokens) => {
  const { answer, traces } = setUp("wrapQuery(query)", {
    script: async (cli) => cli.finish("Hi", fields),
  })
  expect(await answer("Oslo")).toBe("Hi")
  expect((await traces())[0].tokens ?? { input: null }).toMatchObject(tokens)
})

test("the README's example records a tool loop", async () => {
  const standIn = JSON.stringify(new URL("../test/stand-in.ts", import.meta.url).href)
  const prepend = `import { standInOptions, weatherScript } from ${standIn}\n`
  const { stdout, stderr } = await runReadmeExample("packages/claude-agent", server.env, {
    edit(example) {
      const edited = example.replace(
        "options = { ",
        "options = { ...standInOptions(weatherScript), ",
      )
      // Without the stand-in, the example would start the real executable.
      expect(edited).not.toBe(example)
      return prepend + edited
    },
  })
  expect(stdout, stderr).toBe("It is sunny in Oslo.\n")
  expect((await storedTraces(server, tracer, "weather"))[0].tree).toEqual([
    "agent weather",
    ...LOOP,
  ])
})
