import { join } from "node:path"
import { bins, fromSource, repositoryRoot, startProgram } from "@bitfab/test-support"
import { describe, expect, it } from "vitest"
import { prose, SHOP_REGISTRY, useProjects } from "../../test/command"
import { shellQuote } from "./follow-up-commands"

const newProject = useProjects()
const umbrellaBin = join(repositoryRoot, "packages/sdk/src/bin.ts")
const resultsOf = ({ stdout }) => JSON.parse(stdout).items.map((item) => item.result)

describe("output", () => {
  it("is only the whole result on stdout, however the app logs or lingers", async () => {
    const project = await newProject()
    await project.record(4)
    const run = await project.shop(["--network", "open"], {
      NOISY: "1",
      HUGE: "all",
      UNGRADED: "1",
    })
    expect(resultsOf(run).map((text) => text.length)).toEqual(Array(4).fill(1_000_000))
    expect(run.stderr.match(/noise from/g)).toHaveLength(4)
    expect(run.code).toBe(0)
  })

  it("is a progress bar and a coloured summary on a terminal", async () => {
    const project = await newProject()
    await project.record(10)
    const words = [
      process.execPath,
      ...fromSource,
      bins.replay,
      "--registry",
      SHOP_REGISTRY,
      "shop",
    ]
    const line = `${words.map(shellQuote).join(" ")} --network open --concurrency 2 --gate strict > result.json`
    const args =
      process.platform === "darwin"
        ? ["-q", "/dev/null", "sh", "-c", line]
        : ["-qec", line, "/dev/null"]
    const env = {
      ...project.env,
      DELAY_MS: "100",
      WRONG: "1",
      NOISY: "5",
      FORCE_COLOR: "1",
      TERM: "xterm",
    }
    const options = { cwd: project.folder, env, stdio: ["ignore", "pipe", "pipe"] }
    const { code, stdout: screen } = await startProgram("script", args, options).finished
    expect(screen).toMatch(/█+░+ \d\/10/)
    expect(screen).toContain("\r\u001b[2Knoise from console.log")
    expect(screen).toMatch(/Pass rate +100% +90% +-10 points/)
    expect(screen).toContain("\u001b[31mThe strict gate failed (exit 1)")
    expect(screen).not.toContain("@@bitfab")
    expect(JSON.parse(project.read("result.json")).items).toHaveLength(10)
    expect(code).toBe(1)
  })

  it("lists each item's arguments in a dry run, and starts no experiment", async () => {
    const project = await newProject()
    const traceIds = await project.record(12)
    const { code, stderr } = await project.shop(["--dry-run"], { EXITS: "all" })
    expect(stderr).toContain("Dry run: 10 items")
    expect(stderr).toContain(`${traceIds[11]}  [12]`)
    expect((await project.api.experiments.list()).experiments).toEqual([])
    expect(code).toBe(0)
  })
})

describe("a run with no gate", () => {
  it("exits 0 though items errored or timed out, and 1 with --fail-on-error", async () => {
    const project = await newProject()
    await project.record(3)
    const lenient = await project.shop(["--item-timeout", "1"], { THROWS: "1", HANGS: "2" })
    expect(prose(lenient.stderr)).toContain("1 item: The item timed out after 1000 ms")
    expect(prose(lenient.stderr)).toMatch(
      /1 item: The warehouse is closed\n +at .*shop-registry.ts/,
    )
    expect(lenient.code).toBe(0)
    const strict = await project.shop(["--fail-on-error"], { THROWS: "1" })
    expect(resultsOf(strict)).toHaveLength(3)
    expect(strict.code).toBe(1)
  })

  it("describes the experiment as its flags say", async () => {
    const project = await newProject()
    await project.record(1)
    const files = [{ path: "prompt.txt", before: "a", after: "b" }]
    project.write({ "change.json": JSON.stringify({ description: "Shorter", files }) })
    const experimentGroupId = crypto.randomUUID()
    const { stdout } = await project.shop([
      ...["--name", "Tone", "--notes", "Dry", "--metadata", "pr=7", "--metadata", "query=a=b"],
      ...["--experiment-group-id", experimentGroupId, "--code-change", "change.json"],
      ...["--param", "token=hush", "--attempts", "2", "--mock", "none"],
    ])
    const experiment = await project.api.experiments.get(JSON.parse(stdout).experimentId)
    expect(experiment).toMatchObject({ name: "Tone", notes: "Dry", attempts: 2, mock: "none" })
    expect(experiment).toMatchObject({ experimentGroupId, codeChangeDescription: "Shorter" })
    expect(experiment.metadata).toEqual({ pr: "7", query: "a=b", "bitfab.params": "token" })
  })

  it.each([
    [
      ["--registry", SHOP_REGISTRY, "constructor"],
      'Unknown pipeline "constructor". The registry has: shop, other.',
    ],
    [["--registry", SHOP_REGISTRY, "other"], "No traces were selected"],
    [["--registry", "missing.ts", "shop"], "There is no registry file at"],
    [
      ["--registry", "throws.ts", "shop", "--gate", "strict"],
      "Error: DATABASE_URL is not set\n    at",
    ],
    [["--registry", "named.mjs", "shop"], "must export its registry as the default"],
    [
      ["--registry", SHOP_REGISTRY, "shop", "--junit", "."],
      "Cannot write a report to .: it is a folder",
    ],
    [["--registry", SHOP_REGISTRY, "shop", "--gaet", "strict"], "Did you mean --gate?"],
  ])("exits 2 for %j", async (args, message) => {
    const project = await newProject()
    project.write({
      "throws.ts": 'throw new Error("DATABASE_URL is not set")',
      "named.mjs": "export const registry = {}",
    })
    const { code, stderr } = await project.run(args)
    expect(stderr).toContain(message)
    expect(code).toBe(2)
  })
})

describe("loading a registry", () => {
  const agent = `
    const loud = (method: (order: number) => string) => (order: number) => method(order).toUpperCase()
    export class Agent { @loud static answer(order: number) { return "order " + order } }`
  const tsconfig = { compilerOptions: { paths: { "@app/*": ["./src/*"] } } }
  const entry = '{ shop: { client: createTracer(), fn: Agent.answer, traceFunctionKey: "shop" } }'
  const withImport = `import { createTracer } from "@bitfab/core"
    import { Agent } from "@app/agent"
    export default ${entry}`
  const withRequire = `const { createTracer } = require("@bitfab/core")
    const { Agent } = require("../src/agent")
    module.exports = ${entry}`

  it.each([
    ["registry.ts", "module", withImport],
    ["registry.ts", "commonjs", withImport],
    ["registry.cts", "commonjs", withImport],
    ["registry.js", "module", withImport.replace("@app/agent", "../src/agent.js")],
    ["registry.js", "commonjs", withRequire],
  ])("takes %s in a %s package, with its own tsconfig", async (name, type, source) => {
    const project = await newProject()
    await project.record(1)
    project.install("core")
    project.write({
      "app/package.json": JSON.stringify({ type }),
      "app/tsconfig.json": JSON.stringify(tsconfig),
      "app/src/agent.ts": agent,
      [`app/scripts/${name}`]: source,
    })
    const run = await project.run(["--registry", `app/scripts/${name}`, "shop"])
    expect(prose(run.stderr)).toContain("1 replayed")
    expect(resultsOf(run)).toEqual(["ORDER 1"])
  })

  it("turns the transform on by flag or by entry, or says what to install", async () => {
    const project = await newProject()
    project.install("core")
    project.write({
      "package.json": '{ "type": "module" }',
      "cases.jsonl": '{ "input": [2] }',
      "registry.ts": `import { createTracer } from "@bitfab/core"
        const client = createTracer()
        function double(value: number) { return value * 2 }
        const fn = client.withTrace("math", (value: number) => double(value))
        export default { byFlag: { client, fn }, byEntry: { client, fn, transform: true } }`,
    })
    const seed = (args, bin = bins.replay) =>
      project.run(
        ["--registry", "registry.ts", ...args, "--seed", "cases.jsonl", "--run"],
        { NODE_PATH: "" },
        bin,
      )
    const spanNames = async ({ stdout }) => {
      const { traceIds } = JSON.parse(stdout)
      const { recordings } = await project.api.http.request("POST /traces/recordings", { traceIds })
      return recordings[0].spans.map((span) => span.name)
    }
    expect((await seed(["byFlag", "--transform"])).stderr).toContain("Add @bitfab/transform")
    expect(await spanNames(await seed(["byFlag", "--transform"], umbrellaBin))).toContain("double")
    project.install("transform")
    expect(await spanNames(await seed(["byEntry"]))).toContain("double")
  })
})

describe("seeding", () => {
  it("stores a spreadsheet's cases, and none of them if a row is bad", async () => {
    const project = await newProject()
    const csv = '\ufeffinput;expected;name\r\n007;"Line one\r\nline two";Bond\r\n8;Fine;Eight\r\n'
    project.write({ "good.csv": csv, "bad.csv": `${csv}[];Nothing;Nine\r\n` })
    const bad = await project.shop(["--seed", "bad.csv"])
    expect(bad).toMatchObject({ code: 2, stdout: "" })
    expect(bad.stderr).toContain('bad.csv, line 5: "shop" takes 1 argument(s)')

    const good = await project.shop(["--cases", "good.csv"])
    expect(JSON.parse(good.stdout)).toMatchObject({ pipeline: "shop", traceFunctionKey: "shop" })
    const replayed = await project.shop([])
    const cases = JSON.parse(replayed.stdout).items.map((item) => [item.input, item.originalOutput])
    expect(cases.sort()).toEqual([
      [["007"], "Line one\nline two"],
      [["8"], "Fine"],
    ])
    expect(prose(replayed.stderr)).toMatch(/why .*--run.*effect: "write", onMiss/)
  })

  it("records cases by running them, names the one that threw, and reseeds", async () => {
    const project = await newProject()
    project.write({ "cases.jsonl": '{"input":[1]}\n\n{"input":[2]}\n{"input":[3]}\n' })
    const env = { LIVE_LOG: project.path("live.log") }
    const { code, stderr } = await project.shop(["--seed", "cases.jsonl", "--run"], {
      ...env,
      THROWS: "2",
    })
    const [, traceId] = /stopped at cases.jsonl, line 3\. .* stored: (\S+)\n.*warehouse/.exec(
      stderr,
    )
    expect(code).toBe(2)
    const { stdout } = await project.shop(["--from-trace", traceId], env)
    expect(JSON.parse(stdout).reseeded).toEqual([
      { traceId, previousRunTraceId: expect.any(String) },
    ])
    expect(project.read("live.log")).toBe("lookup\nlookup\n")
  })
})
