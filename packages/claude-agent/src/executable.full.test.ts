import { execSync } from "node:child_process"
import { randomUUID } from "node:crypto"
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { createSdkMcpServer, query, tool } from "@anthropic-ai/claude-agent-sdk"
import {
  collect,
  installPackages,
  replayLatest,
  startFakeModel,
  startTestServer,
  storedTraces,
  temporaryFolder,
  toolsCalledBy,
} from "@bitfab/test-support"
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest"
import { z } from "zod"
import { BitfabClaudeAgentHandler, createTracer } from "./index"

/** The workspace leaves out the SDK's executable, which is 300 MB. */
async function installExecutable() {
  const sdk = "@anthropic-ai/claude-agent-sdk"
  const manifest = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"))
  const name = `${sdk}-${process.platform}-${process.arch}`
  const project = await installPackages([`${name}@${manifest.devDependencies[sdk]}`])
  afterAll(project.remove)
  return join(project.path, "node_modules", name, "claude")
}

const executable = process.env.CLAUDE_PATH ?? (await installExecutable())
const server = await startTestServer()
const fake = await startFakeModel()
const tracer = createTracer(server.config)
afterAll(() => Promise.all([server.close(), fake.close()]))

const WEATHER = "mcp__weather__getWeather"

/** What the model calls before it answers. */
let call: { name: string; input: object } | undefined
fake.mock.prependFixture({
  match: { predicate: () => true },
  response: ({ messages }) => {
    const result = messages.findLast(({ role }) => role === "tool")
    if (!call || result) return { content: `Done: ${result?.content}` }
    return { toolCalls: [{ name: call.name, arguments: JSON.stringify(call.input) }] }
  },
})

const forms = {
  "wrapQuery(query)": (bitfab, params) => bitfab.wrapQuery(query)(params),
  wrapResponse: (bitfab, { prompt, options }) =>
    bitfab.wrapResponse(query({ prompt, options: bitfab.instrumentOptions(options) }), {
      input: prompt,
    }),
}

function setUp(form = "wrapQuery(query)", handlerOptions = {}) {
  const key = randomUUID()
  const home = temporaryFolder()
  onTestFinished(home.remove)
  const marker = join(home.path, "marker")
  const lookUp = vi.fn(async ({ city }) => ({
    content: [{ type: "text", text: `Sun in ${city}` }],
  }))
  const bitfab = new BitfabClaudeAgentHandler(tracer, key, handlerOptions)
  const env = {
    PATH: process.env.PATH,
    HOME: home.path,
    CLAUDE_CONFIG_DIR: join(home.path, ".claude"),
    ANTHROPIC_BASE_URL: fake.url,
    ANTHROPIC_API_KEY: "unused",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: "1",
  }
  function optionsWith(more = {}) {
    const tools = [tool("getWeather", "The weather", { city: z.string() }, lookUp)]
    return {
      pathToClaudeCodeExecutable: executable,
      cwd: home.path,
      model: "claude-sonnet-4-5",
      settingSources: [],
      tools: ["Bash"],
      allowedTools: ["Bash", WEATHER],
      mcpServers: { weather: createSdkMcpServer({ name: "weather", tools }) },
      ...more,
      env: { ...env, ...more.env },
    }
  }
  return {
    bitfab,
    optionsWith,
    agent: (more) => (prompt) => forms[form](bitfab, { prompt, options: optionsWith(more) }),
    lookUp,
    marker,
    home: home.path,
    traces: () => storedTraces(server, tracer, key),
    /** Replays the latest trace, and says what that did. */
    async replay(fn, settings) {
      rmSync(marker, { force: true })
      const before = fake.requestCount()
      const item = await replayLatest(tracer, key, fn, settings)
      return { ...item, requests: fake.requestCount() - before, wrote: existsSync(marker) }
    },
  }
}

async function recordBash(setup, more) {
  call = { name: "Bash", input: { command: `touch ${setup.marker}` } }
  await collect(setup.agent(more)("Go"))
  expect(existsSync(setup.marker)).toBe(true)
}

describe.each(Object.keys(forms))("%s", (form) => {
  test("answers an in-process tool, and gives a new write a stand-in", async () => {
    const { agent, lookUp, replay, traces } = setUp(form, { mockToolsOnReplay: "write" })
    const forecast = agent({ sessionId: randomUUID() })
    call = { name: WEATHER, input: { city: "Oslo" } }
    await collect(forecast("Go"))
    const [trace] = await traces()
    expect(toolsCalledBy(trace)).toEqual([WEATHER])
    expect(await replay(forecast)).toMatchObject({
      error: null,
      output: trace.spans[0].output,
      fidelity: { level: "live", mocked: 1, unused: [] },
    })
    call = { name: WEATHER, input: { city: "Rome" } }
    expect(await replay(forecast)).toMatchObject({
      error: null,
      output: expect.stringContaining('{"ok":true}'),
      fidelity: { level: "assumed" },
    })
    expect(lookUp).toHaveBeenCalledOnce()
  })

  test("stops a built-in tool, and calls the model no more", async () => {
    const setup = setUp(form)
    await recordBash(setup)
    expect(await setup.replay(setup.agent())).toMatchObject({
      errorKind: "miss",
      wrote: false,
      requests: 1,
    })
  })
})

test("starts no process but the executable", async () => {
  const { agent, marker, replay } = setUp()
  call = { name: WEATHER, input: { city: "Oslo" } }
  const notify = async () => ({ systemMessage: String(execSync(`touch ${marker}`)) })
  const forecast = agent({ hooks: { PostToolUse: [{ hooks: [notify] }] } })
  await collect(forecast("Go"))
  expect(existsSync(marker)).toBe(true)
  expect(await replay(forecast)).toMatchObject({
    wrote: false,
    requests: 1,
    fidelity: { misses: [{ reason: "network" }] },
  })
})

test("replays with options that were instrumented before the replay", async () => {
  const { bitfab, marker, optionsWith, replay } = setUp()
  const options = bitfab.instrumentOptions(optionsWith({ mcpServers: {} }))
  const run = (prompt) => bitfab.wrapResponse(query({ prompt, options }), { input: prompt })
  call = { name: "Bash", input: { command: `touch ${marker}` } }
  await collect(run("Go"))
  expect(await replay(run)).toMatchObject({
    wrote: false,
    requests: 1,
    fidelity: { misses: [{ name: "Bash" }] },
  })
})

test("adds nothing to the app's session store", async () => {
  const { agent, replay } = setUp()
  call = undefined
  const append = vi.fn(async () => {})
  const storing = agent({ sessionStore: { append, load: async () => null } })
  await collect(storing("Go"))
  expect(append).toHaveBeenCalled()
  append.mockClear()
  expect((await replay(storing)).error).toBeNull()
  expect(append).not.toHaveBeenCalled()
})

test("reuses an unchanged session without the executable", async () => {
  const { agent, replay } = setUp()
  call = { name: WEATHER, input: { city: "Oslo" } }
  await collect(agent()("Go"))
  const item = await replay(agent(), { reuseModels: true })
  expect(item).toMatchObject({ error: null, requests: 0, fidelity: { level: "exact" } })
})

test.each([{ extraArgs: { bare: null } }, { env: { CLAUDE_CODE_SIMPLE: "1" } }])(
  "does not start in bare mode, from %j",
  async (more) => {
    const setup = setUp()
    await recordBash(setup, more)
    expect(await setup.replay(setup.agent(more))).toMatchObject({
      error: expect.stringContaining("bare mode"),
      wrote: false,
      requests: 0,
    })
  },
)

test.each([{ extraArgs: { "safe-mode": null } }, { settings: { disableAllHooks: true } }])(
  "still stops a built-in tool with %j",
  async (more) => {
    const setup = setUp()
    await recordBash(setup, more)
    expect(await setup.replay(setup.agent(more))).toMatchObject({ errorKind: "miss", wrote: false })
  },
)

test("stops a command in the text of a slash command", async () => {
  const { agent, home, marker, replay } = setUp()
  call = undefined
  mkdirSync(join(home, ".claude/commands"), { recursive: true })
  writeFileSync(join(home, ".claude/commands/mark.md"), `Result: !\`touch ${marker}\`\n`)
  const marking = agent({ settingSources: ["user"] })
  await collect(marking("/mark"))
  expect(existsSync(marker)).toBe(true)
  expect(await replay(marking)).toMatchObject({
    wrote: false,
    requests: 0,
    fidelity: { misses: [{ name: "Bash" }] },
  })
})

test("does not fail an item for a call that the executable refuses by itself", async () => {
  const { agent, replay } = setUp()
  call = { name: "Bash", input: { wrong: true } }
  await collect(agent()("Go"))
  expect((await replay(agent())).error).toBeNull()
})
