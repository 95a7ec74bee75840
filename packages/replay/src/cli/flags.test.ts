import { execFileSync } from "node:child_process"
import fc from "fast-check"
import { afterEach, describe, expect, it, vi } from "vitest"
import { useProjects } from "../../test/command"
import { parseFlags } from "./flags"
import { shellQuote } from "./follow-up-commands"
import { readParams, resolveReplayOptions } from "./replay-options"

const flags = (...args) => parseFlags(["--registry", "registry.ts", "shop", ...args])
afterEach(() => vi.restoreAllMocks())

it.each([
  [["--limit", "0"], "from 1 to 5000"],
  [["--attempts", "1.5"], "from 1 to 100"],
  [["--dataset-id", ""], "It is empty"],
  [["--trace-ids", " , "], "It is empty"],
  [["--baseline", ""], "It is empty"],
  [["--gate", "loose"], "strict, significant"],
  [["--item-timeout", "soon"], "Give seconds"],
  [["--metadata", "nightly"], "key=value"],
  [["--shard", "0/4", "--run-id", "r"], "i from 1"],
  [["--shard", "1/4"], "--shard needs --run-id"],
  [["--force"], "--force needs --resume"],
  [["--run"], "--run needs --seed"],
  [["--trace-ids", "a", "--dataset-id", "b"], "cannot be combined with --dataset-ids"],
  [["--resume", "e", "--limit", "3"], "cannot be combined with --limit"],
  [["--dry-run", "--gate", "strict"], "cannot be combined with --gate"],
  [["--db-branch", "--no-db-branch"], "cannot be combined with --no-db-branch"],
  [["--seed", "cases.csv", "--gate", "strict"], "--gate does not apply"],
  [["--gate", "confirmed"], "--gate confirmed needs --against or --against-dir"],
  [["--against", ""], "It is empty"],
  [["--against", "main", "--max-attempts", "41"], "from 1 to 40"],
  [["--max-attempts", "3"], "--max-attempts needs --against or --against-dir"],
  [["--against", "main", "--against-dir", "base"], "cannot be combined with --against-dir"],
  [["--against", "main", "--no-isolate"], "cannot be combined with --no-isolate"],
  [["--against", "main", "--dry-run"], "cannot be combined with --dry-run"],
  [["--against-dir", "base", "--baseline", "e"], "cannot be combined with --baseline"],
  [["--seed", "cases.csv", "--against", "main"], "--against does not apply"],
  [["second-pipeline"], "too many arguments"],
])("refuses %j", (args, message) => {
  vi.spyOn(process.stderr, "write").mockReturnValue(true)
  expect(() => flags(...args)).toThrow(message)
})

it("quotes any word so that a shell reads it back unchanged", () => {
  const unit = fc.constantFrom(..."a '\"\\$`!*~=#;&\n\t\u001b\u009b\u202eé😀")
  const words = fc.sample(fc.string({ unit }), { seed: 1, numRuns: 300 })
  const script = `printf '%s\\0' ${words.map(shellQuote).join(" ")}`
  const echoed = execFileSync("bash", ["-c", script], { encoding: "utf8" })
  expect(echoed.split("\0").slice(0, -1)).toEqual(words)
})

describe("the options of a run", () => {
  const newProject = useProjects()
  const resolve = async (entry, args = [], api = undefined) =>
    resolveReplayOptions(
      api,
      { name: "shop", ...entry },
      flags(...args),
      readParams(flags(...args)),
    )

  it("take flags over the factory, and the factory over the entry", async () => {
    const entry = {
      options: {
        name: "entry",
        notes: "entry",
        mock: "all",
        concurrency: { attempts: 3, maxConcurrency: 2 },
      },
      optionsFactory: async () => ({ name: "factory", notes: "factory", metadata: { a: "1" } }),
    }
    const args = [
      "--name",
      "flag",
      "--max-concurrency",
      "4",
      "--metadata",
      "b=2",
      "--item-timeout",
      "2m",
    ]
    expect(await resolve(entry, args)).toEqual({
      ...{ name: "flag", notes: "factory", mock: "all", metadata: { a: "1", b: "2" } },
      ...{ attempts: 3, maxConcurrency: 4, itemTimeoutMs: 120_000, limit: 10 },
    })
  })

  it.each([
    [{ datasetId: "d" }, ["--trace-ids", "c,a,b", "--limit", "2"], { traceIds: ["c", "a"] }],
    [{ traceIds: ["a"] }, ["--dataset-ids", "d,e"], { datasetIds: ["d", "e"] }],
    [{ limit: 3 }, [], { limit: 3 }],
    [
      { limit: 3, mockIgnore: ["at"] },
      ["--limit", "4", "--mock-ignore", "id"],
      { limit: 4, mockIgnore: ["at", "id"] },
    ],
    [{ dbBranch: { minCu: 2 } }, ["--db-branch"], { limit: 10, dbBranch: { minCu: 2 } }],
    [{ dbBranch: true }, ["--no-db-branch"], { limit: 10, dbBranch: false }],
    [{}, ["--no-code-change"], { limit: 10, codeChangeFiles: null, codeChangeDescription: null }],
    [
      {},
      [
        "--grader-ids",
        "g",
        "--only-with-assertions",
        "--skip-assertion-judging",
        "--mock-match",
        "order",
      ],
      {
        limit: 10,
        graderIds: ["g"],
        onlyWithAssertions: true,
        skipAssertionJudging: true,
        mockMatch: "order",
      },
    ],
  ])("combine %j with %j", async (options, args, expected) => {
    expect(await resolve({ options }, args)).toEqual(expected)
  })

  it("give the factory --param over --params, as JSON or else as text", async () => {
    const project = await newProject()
    project.write({ "params.json": '{ "a": 1, "b": 1 }' })
    const optionsFactory = vi.fn(() => ({}))
    const params = ['b={"c":true}', "zip=007", "id=107505301260286111", "__proto__=2"]
    const args = [
      "--params",
      project.path("params.json"),
      ...params.flatMap((each) => ["--param", each]),
    ]
    await resolve({ optionsFactory }, args)
    expect(JSON.stringify(optionsFactory.mock.calls[0][0].params)).toBe(
      '{"a":1,"b":{"c":true},"zip":"007","id":"107505301260286111","__proto__":2}',
    )
  })

  it("limit a dataset to its first ids, up to 100 or all of them", async () => {
    const project = await newProject()
    const traceIds = await project.record(102)
    const options = { datasetId: await project.dataset(traceIds) }
    const limited = (limit) => resolve({ options }, ["--limit", limit], project.api)
    expect((await limited("2")).traceIds).toEqual(traceIds.toSorted().slice(0, 2))
    expect(await limited("102")).toEqual(options)
    await expect(limited("101")).rejects.toThrow("up to 100 traces, or all 102")
  })

  it.each([
    [{ options: { mokc: "all" } }, 'In the options of "shop": Unknown replay option "mokc"'],
    [{ options: { resume: "e" } }, `"resume" is the command's to set`],
    [{ options: { traceIds: ["a"], datasetId: "d" } }, "not both"],
    [{ optionsFactory: () => undefined }, "optionsFactory"],
    [{ options: { dryRun: true } }, "nothing to gate"],
  ])("refuse the entry %j", async (entry, message) => {
    await expect(resolve(entry, ["--gate", "strict"])).rejects.toThrow(message)
  })
})
