import { realpathSync } from "node:fs"
import { join } from "node:path"
import { pathToFileURL } from "node:url"
import { deserialize } from "node:v8"
import { repositoryRoot, runNode, temporaryFolder } from "@bitfab/test-support"
import { buildSync } from "esbuild"
import { beforeAll, expect, it } from "vitest"
import { initRepository } from "../../../../test/repository"
import { Git } from "../../../provenance/git"
import { writeWorkingTree } from "../../../provenance/git-state"
import { findUntested } from "./find-untested"
import { MergedCoverage } from "./merged-coverage"
import { untestedSections } from "./untested-sections"

/** What matters here is how a tool is written down, so the wrappers only keep it from running. */
const WRAPPERS = "const tool = (...args) => args, withSpan = tool"

/** Each `@` is 1 on the base and 100 in the working tree. */
const FILES = {
  "span.ts": `${WRAPPERS}
export const pay = withSpan("shop", { name: "refund", mockOnReplay: true }, async (cents: number) => {
  // It pays @ times.
  type Times = @

  const paid: number = cents * @
  return send(paid)
})
function send(cents: number) {
  return \`Paid
    \${cents} cents
    @ times\`
}
export function unrelated() {
  return @
}`,
  "ai-sdk.ts": `${WRAPPERS}
import { notify as tell } from "./helpers.ts"
const voidTool = tool({ execute: async () => tell(@) })
export const tools = {
  cancel: tool({
    needsApproval: () => @,
    async execute() {
      return @
    },
  }),
  voidOrder: voidTool,
}`,
  "helpers.ts": `export function notify(times) {
  return times * @
}`,
  "langgraph.ts": `${WRAPPERS}
export const first = tool(async () => @, { name: "ship" })
export const ship = tool(async () => @, { name: "not_called" })`,
  "agents.cts": `${WRAPPERS}
const ledger = {
  write: () => @,
}
async function run() {
  return ledger.write(@)
}
export const credit = tool({ name: "give_credit", execute: run })`,
  "named.mjs": `${WRAPPERS}
function sendMail() {
  return @
}
export const mail = withSpan("shop", { name: String("mail to customer") }, sendMail)
export const [one, other] = [{ twin: () => @ },
  { twin: () => @ }]
export const bill = withSpan("billing", { mockOnReplay: true }, () => @)`,
  "branches.ts": `export function answer(order: number) {
  if (order === 1) return @
  if (order === 2) return @
  if (order === 3) return @
  return 0
}
const atLoad = () => @
atLoad()`,
  "src/built.ts": `${WRAPPERS}
interface Unused { times: @ }
export const restock = tool({
  name: "restock",
  execute: () => @,
})`,
  "guard.ts": `${WRAPPERS}
export const wire = withSpan("shop", { name: "wire" }, (cents) => {
  const amount = Math.round(cents)
  if (amount > 500) throw new Error("Too much")
  return amount
})`,
  "unloaded.ts": "export const times = @",
  "types.ts": "// @\nexport type Times = @",
  "span.test.ts": "export const times = @",
}
const MOCKED = ["refund", "cancel", "voidOrder", "ship", "give_credit", "twin", "restock", "wire"]
const LOADED = ["span.ts", "ai-sdk.ts", "langgraph.ts", "named.mjs", "guard.ts", "dist/built.js"]
const ITEM = `
  import { createRequire } from "node:module"
  import { serialize } from "node:v8"
  import { startCoverage } from ${JSON.stringify(new URL("start-coverage.ts", import.meta.url).href)}
  const take = startCoverage()
  for (const file of ${JSON.stringify(LOADED)}) await import("./" + file)
  createRequire(import.meta.url)("./agents.cts")
  const { answer } = await import("./branches.ts")
  answer(Number(process.argv[2]))
  process.stdout.write(serialize(take()).toString("base64"))`

/** Runs two items of the changed app, and gives the entries of the report's section. */
async function reportOf(nodeArgs) {
  const folder = temporaryFolder()
  const headRoot = realpathSync(folder.path)
  const repository = initRepository(headRoot)
  const { write } = repository
  const writeFiles = (times) => {
    for (const [name, text] of Object.entries(FILES)) write({ [name]: text.replaceAll("@", times) })
  }
  write({ "package.json": '{ "type": "module" }', ".gitignore": "dist", "item.mjs": ITEM })
  writeFiles("1")
  const tree = repository.commit()
  writeFiles("100")
  write({ "guard.ts": FILES["guard.ts"].replace(/ {2}if .*\n/, ""), "new.ts": "console.log(1)" })
  const build = { entryPoints: ["src/built.ts"], outdir: "dist", sourcemap: true }
  buildSync({ ...build, absWorkingDir: headRoot })

  const headTree = await writeWorkingTree(new Git(headRoot))
  const base = {
    ref: "main",
    sha: tree,
    root: `${headRoot}-base`,
    headRoot,
    tree,
    headTree,
    isTemporary: true,
  }
  const coverage = new MergedCoverage(base)
  const mocked = [
    ...MOCKED.map((name) => ({ name, functionName: undefined })),
    { name: "billing", functionName: undefined },
    { name: "mail to customer", functionName: "sendMail" },
  ]
  for (const order of ["1", "2"]) {
    const { stdout, stderr } = await runNode([...nodeArgs, "item.mjs", order], { cwd: headRoot })
    expect(stderr).toBe("")
    coverage.add(deserialize(Buffer.from(stdout, "base64")), mocked)
  }
  const [{ entries }] = untestedSections(await findUntested(base, coverage), false)
  await folder.remove()
  return entries.map(({ title }) => title)
}

let titles: string[]
const about = (file) => titles.filter((title) => title.startsWith(file))

beforeAll(async () => {
  titles = await reportOf([])
})

it("lists the code of a mocked span and of what it calls, without comments or types", () => {
  expect(about("span.ts")).toEqual([
    'span.ts:6, 12 never ran, behind the mocked call "refund"',
    "span.ts:15 has code that never ran",
  ])
})

it("names a tool by its key, and follows it into another file", () => {
  expect([...about("ai-sdk.ts"), ...about("helpers.ts")]).toEqual([
    'ai-sdk.ts:3 never ran, behind the mocked call "voidOrder"',
    'ai-sdk.ts:8 never ran, behind the mocked call "cancel"',
    "ai-sdk.ts:6 has code that never ran",
    'helpers.ts:2 never ran, behind the mocked call "voidOrder"',
  ])
})

it("trusts a declared name over a variable's", () => {
  expect(about("langgraph.ts")).toEqual([
    'langgraph.ts:2 never ran, behind the mocked call "ship"',
    "langgraph.ts:3 has code that never ran",
  ])
})

it("finds a body that is defined apart from its tool, in CommonJS too", () => {
  expect(about("agents.cts")).toEqual([
    'agents.cts:3, 6 never ran, behind the mocked call "give_credit"',
  ])
})

it("uses the function's name or the span's key, and names no call when two functions fit", () => {
  expect(about("named.mjs")).toEqual([
    'named.mjs:3 never ran, behind the mocked call "mail to customer"',
    'named.mjs:8 never ran, behind the mocked call "billing"',
    "named.mjs:6-7 has code that never ran",
  ])
})

it("counts a line as run if any item ran it", () => {
  expect(about("branches.ts")).toEqual(["branches.ts:4 has code that never ran"])
})

it("follows the source map of a build", () => {
  expect(about("src/")).toEqual(['src/built.ts:5 never ran, behind the mocked call "restock"'])
})

it("reports code that was removed from a function that never ran", () => {
  expect(about("guard.ts")).toEqual(['guard.ts:4 never ran, behind the mocked call "wire"'])
})

it("names changed and untracked files that were never loaded, but not tests or types", () => {
  expect(titles.filter((title) => title.endsWith("loaded"))).toEqual([
    "new.ts was never loaded",
    "unloaded.ts was never loaded",
  ])
})

it("reports the same when the transform has rewritten the functions", async () => {
  const transform = pathToFileURL(join(repositoryRoot, "packages/transform/src/register.ts"))
  expect(await reportOf([`--import=${transform}`])).toEqual(titles)
})
