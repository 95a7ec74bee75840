import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { pathToFileURL } from "node:url"
import {
  installPackages,
  repositoryRoot,
  runReadmeExample,
  startFakeModel,
  startProgram,
  startTestServer,
  waitForOutput,
} from "@bitfab/test-support"
import { Client } from "@modelcontextprotocol/client"
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio"
import { build } from "esbuild"
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest"
import { followGuide, startObedientModel } from "./guide"
import { borrow, packEverything, run, workspaceBin } from "./projects"

const { tarballs, install, remove } = await packEverything()
afterAll(remove)
const jestProject = await installPackages(["jest@30.5.2"])
afterAll(jestProject.remove)
const packageNames = Object.keys(tarballs).filter((name) => name !== "root")
const read = (...path) => readFileSync(join(...path), "utf8")

/** Runs the installed server in a project. `env` leads to it. */
async function serve(cwd) {
  const bin = join(cwd, "node_modules/.bin/bitfab")
  const server = startProgram(bin, ["serve", "--port", "0"], { cwd })
  const [, key, url] = await waitForOutput(server, /API_KEY=(\S+)\n.*SERVICE_URL=(\S+)\n/)
  const env = { BITFAB_API_KEY: key, BITFAB_SERVICE_URL: url }
  return { env, stop: () => server.child.kill() && server.finished }
}

test("the guide leads from an empty folder to a check", { timeout: 900_000 }, async () => {
  const cwd = await install(["root"], "guide")
  borrow(cwd, "apps/e2e", "openai")
  const [server, model] = await Promise.all([serve(cwd), startObedientModel()])
  onTestFinished(() => Promise.all([server.stop(), model.close()]))
  const env = { ...server.env, OPENAI_BASE_URL: model.url, OPENAI_API_KEY: "unused" }
  const output = await followGuide(cwd, env)
  expect(output.match(/Really refunding/g)).toHaveLength(3)
})

describe.each([
  { way: "tarballs", names: packageNames, sdk: "@bitfab/sdk" },
  { way: "the root package", names: ["root"], sdk: "bitfab" },
])("installed from $way", ({ names, sdk }) => {
  let cwd = ""
  let env = {}
  const bin = (name) => join(cwd, "node_modules/.bin", name)
  const node = (...args) => run(process.execPath, args, { cwd, env })
  const write = (file, text) =>
    writeFileSync(join(cwd, file), text.replaceAll('"bitfab', `"${sdk}`))

  beforeAll(async () => {
    cwd = await install(names)
    const server = await serve(cwd)
    env = server.env
    return server.stop
  }, 600_000)

  test("the README's lines record and replay, and their link opens the web app", async () => {
    write("agent.mjs", read(repositoryRoot, "README.md").match(/^```js\n([\s\S]*?)^```/m)[1])
    const stdout = await node("agent.mjs")
    expect(stdout.match(/Really paying/g)).toHaveLength(1)
    expect(stdout).toMatch(/Refunded \{\s+level: 'exact',\s+mocked: 1/)
    const page = await (await fetch(stdout.match(/http:\S+/)[0])).text()
    const script = await fetch(env.BITFAB_SERVICE_URL + page.match(/src="(.+?)"/)[1])
    expect(script.headers.get("content-type")).toContain("javascript")
  })

  test("bitfab-replay loads a TypeScript registry, and transforms it", async () => {
    write(
      "registry.ts",
      `import { Bitfab, defineReplayRegistry } from "bitfab"
      const client = new Bitfab()
      function double(value: number): number { return value * 2 }
      export default defineReplayRegistry({ math: { client, fn: client.withTrace("math", (value: number) => double(value)) } })`,
    )
    write("cases.jsonl", '{"input":[21]}\n')
    const replay = (...flags) =>
      run(bin("bitfab-replay"), ["--registry", "registry.ts", "math", "--transform", ...flags], {
        cwd,
        env,
      })
    await replay("--seed", "cases.jsonl", "--run")
    expect(JSON.parse(await replay("--mock", "all")).items).toMatchObject([
      { result: 42, fidelity: { mocked: 1 } },
    ])
  })

  test("bitfab-replay blocks a marked call in a worker thread", async () => {
    write(
      "thread.js",
      `import { Bitfab } from "bitfab"
      const pay = new Bitfab().withSpan("pool", { name: "pay", mockOnReplay: true }, async () => {})
      await pay().catch(() => {})`,
    )
    write(
      "pool.js",
      `import { once } from "node:events"
      import { Worker } from "node:worker_threads"
      import { Bitfab } from "bitfab"
      const fn = () => once(new Worker("./thread.js", { execArgv: [] }), "exit")
      export default { pool: { client: new Bitfab(), fn, traceFunctionKey: "pool" } }`,
    )
    write("pool.jsonl", '{"input":[]}\n')
    const replay = (...flags) =>
      run(bin("bitfab-replay"), ["--registry", "pool.js", "pool", ...flags], { cwd, env })
    await replay("--seed", "pool.jsonl")
    expect(JSON.parse(await replay()).items).toMatchObject([
      { errorKind: "miss", fidelity: { misses: [{ name: "pay" }] } },
    ])
  })

  test("bitfab-mcp answers the official client", async () => {
    const client = new Client({ name: "test", version: "0" })
    await client.connect(new StdioClientTransport({ command: bin("bitfab-mcp"), env }))
    onTestFinished(() => client.close())
    const { content } = await client.callTool({ name: "list_organization_members", arguments: {} })
    expect(content[0].text).toContain("Owner")
  })

  test("require() loads it, and importing it loads no outside package but superjson", async () => {
    write("required.cjs", 'console.log(typeof require("bitfab").Bitfab)')
    expect(await node("required.cjs")).toBe("function\n")

    write(
      "hooks.mjs",
      'import { writeSync } from "node:fs"\nexport const load = (url, context, next) => (writeSync(1, url + "\\n"), next(url, context))',
    )
    write(
      "imported.mjs",
      '(await import("node:module")).register("./hooks.mjs", import.meta.url)\nawait import("bitfab")',
    )
    const loaded = (await node("imported.mjs")).match(/(?<=node_modules\/)(?!@?bitfab)[^/]+/g)
    expect(["superjson", "copy-anything", "is-what"]).toEqual(expect.arrayContaining(loaded ?? []))
  })

  test("a Jest project with no configuration loads it, traces and replays", async () => {
    const within = (name) => (sdk === "bitfab" ? `bitfab/${name}` : `@bitfab/${name}`)
    const parts = packageNames.filter((name) => !["server", "mcp", "transform"].includes(name))
    mkdirSync(join(cwd, "jest"))
    writeFileSync(join(cwd, "jest/package.json"), "{}")
    writeFileSync(
      join(cwd, "jest/agent.test.js"),
      `test.each(${JSON.stringify(parts.map(within))})("loads %s", (name) => {
        expect(Object.keys(require(name))).not.toEqual([])
      })
      test("traces and replays", async () => {
        const bitfab = new (require("${sdk}").Bitfab)()
        // What Node itself makes, such as this reply, is of other classes than Jest's globals.
        const look = jest.fn(async () => ({ at: new Date(0), reply: await Response.json({ ids: [7] }).json() }))
        const marked = bitfab.withSpan("jest", { name: "look", mockOnReplay: true }, look)
        const agent = bitfab.withSpan("jest", () => marked())
        await agent()
        expect(await bitfab.flush()).toBe(true)
        const { items } = await bitfab.replay("jest", agent)
        expect(items).toMatchObject([{ error: null, result: { at: new Date(0), reply: { ids: [7] } } }])
        expect(look).toHaveBeenCalledTimes(1)
      }, 60_000)`,
    )
    const jestBin = join(jestProject.path, "node_modules/.bin/jest")
    const { code, stderr } = await startProgram(jestBin, [], { cwd: join(cwd, "jest"), env })
      .finished
    expect(code, stderr).toBe(0)
  })

  test("its types check, in full, with no framework installed", async () => {
    borrow(cwd, ".", "@types/node")
    const names = read(repositoryRoot, "packages/sdk/test/public-api.ts")
    write("types.ts", names.replaceAll("@bitfab/sdk", "bitfab"))
    const flags = [
      "--noEmit",
      "--strict",
      "--module",
      "nodenext",
      "--types",
      "node",
      "--skipLibCheck",
      "false",
    ]
    expect(await run(workspaceBin("tsc"), [...flags, "types.ts"], { cwd })).toBe("")
  })

  test("it bundles for a browser with no Node-only or server code", async () => {
    write("page.js", 'import { Bitfab } from "bitfab"\nglobalThis.bitfab = new Bitfab()')
    const options = {
      absWorkingDir: cwd,
      bundle: true,
      write: false,
      metafile: true,
      logLevel: "silent",
    }
    const { metafile } = await build({
      ...options,
      entryPoints: ["page.js"],
      platform: "browser",
      format: "esm",
    })
    expect(
      Object.keys(metafile.inputs).filter((file) => /\/(server|transform|zod)\/|node:/.test(file)),
    ).toEqual([])
  })
})

describe("one package alone", () => {
  let server: Awaited<ReturnType<typeof startTestServer>>
  let env = {}
  beforeAll(async () => {
    const model = await startFakeModel()
    server = await startTestServer()
    env = { ...server.env, MODEL_URL: `${model.url}/v1`, MODEL_KEY: "unused" }
    return () => Promise.all([server.close(), model.close()])
  })

  test("a backend script needs only the API client", async () => {
    const cwd = await install(["core", "api"])
    const script = `import { BitfabApi } from "@bitfab/api"
      console.log((await new BitfabApi().categories.save({ title: "Tone" })).title)`
    expect(await run(process.execPath, ["--input-type=module", "-e", script], { cwd, env })).toBe(
      "Tone\n",
    )
  })

  const testFile = (path) => JSON.stringify(pathToFileURL(join(repositoryRoot, "packages", path)))
  const sunny = "It is sunny in Oslo.\n"
  test.each([
    { name: "vercel-ai", framework: ["ai", "@ai-sdk/openai-compatible"], prints: sunny },
    {
      name: "langgraph",
      framework: [
        "langchain",
        "@langchain/core",
        "@langchain/langgraph",
        "@langchain/openai",
        "zod",
      ],
      prints: sunny,
    },
    { name: "openai-agents", framework: ["@openai/agents", "openai", "zod"], prints: sunny },
    {
      name: "claude-agent",
      framework: ["@anthropic-ai/claude-agent-sdk", "zod"],
      // The query runs against the scripted stand-in, never the real executable.
      edit: (example) =>
        `import { standInOptions, weatherScript } from ${testFile("claude-agent/test/stand-in.ts")}
        ${example.replace("options = { ", "options = { ...standInOptions(weatherScript), ")}`,
      prints: sunny,
    },
    {
      name: "baml",
      framework: ["@boundaryml/baml"],
      async prepare(cwd) {
        cpSync(join(repositoryRoot, "packages/baml/test/baml_src"), join(cwd, "baml_src"), {
          recursive: true,
        })
        await run(process.execPath, ["node_modules/@boundaryml/baml/cli.js", "generate"], { cwd })
      },
      prints: "Enjoy!",
    },
    {
      name: "rivet",
      framework: ["rivetkit"],
      append: `import { InMemoryActor } from ${testFile("rivet/test/in-memory-actor.ts")}
        console.log(await cart.config.actions.add(new InMemoryActor({ cents: 50 }), "hat"))`,
      prints: "350",
    },
  ])(
    "$name runs its README's example with only core and its framework",
    async ({ name, framework, prepare, prints, ...options }) => {
      const folder = await install(["core", name])
      expect(readdirSync(join(folder, "node_modules/@bitfab")).sort()).toEqual(
        ["core", name].sort(),
      )
      for (const each of framework) borrow(folder, `packages/${name}`, each)
      await prepare?.(folder)
      const account = await server.newAccount()
      const { stdout, stderr } = await runReadmeExample(
        `packages/${name}`,
        { ...env, ...account.env },
        { folder, ...options },
      )
      expect(stdout, stderr).toContain(prints)
      expect((await account.api.http.request("POST /traces/list", {})).traces).toMatchObject([
        { replayable: true },
      ])
    },
  )
})

test.each(Object.keys(tarballs))(
  "the %s tarball is complete, and passes publint and attw",
  async (name) => {
    const files = await run("tar", ["-tzf", tarballs[name]])
    for (const needed of [/README\.md$/m, /LICENSE$/m, /\.d\.ts$/m]) expect(files).toMatch(needed)
    if (name !== "core") expect(files).toMatch(/\.js\.map$/m)
    await run(workspaceBin("publint"), ["run", tarballs[name], "--strict"])
    await run(workspaceBin("attw"), [
      tarballs[name],
      "--profile",
      "esm-only",
      "--no-definitely-typed",
      // It does not know the condition "module-sync", by which Node requires the ES module.
      "--ignore-rules=false-esm",
    ])
  },
)
