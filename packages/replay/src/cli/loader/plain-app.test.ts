import { join } from "node:path"
import { repositoryRoot, startProgram } from "@bitfab/test-support"
import { describe, expect, it } from "vitest"
import { useProjects } from "../../../test/command"

const newProject = useProjects()

// Run from its source, the command is itself TypeScript, and so no app is plain.
const BUILT_COMMAND = join(repositoryRoot, "packages/replay/dist/bin.js")
const canBePlain = !("registerHooks" in process.getBuiltinModule("node:module"))

const TYPED = `const status: string = "shipped"\nexport { status }`
const COMPILED = `Object.defineProperty(exports, "__esModule", { value: true })
  exports.default = "shipped"`

/** Replays one order, whose status is the expression `status`. Says how each process loaded the app. */
async function replayApp(top, status, files = {}) {
  const project = await newProject()
  project.install("core")
  await project.record(1)
  project.write({
    ...files,
    "app.mjs": `
      import { appendFileSync } from "node:fs"
      import { createRequire } from "node:module"
      import { createTracer } from "@bitfab/core"
      const require = createRequire(import.meta.url)
      appendFileSync("log", ".ts" in require.extensions ? "tsx " : "node ")
      ${top}
      const client = createTracer()
      const answer = async (order) => "Order " + order + " has " + ${status}
      export default { shop: { client, fn: client.withSpan("shop", { name: "answer" }, answer) } }`,
  })
  const args = [BUILT_COMMAND, "--registry", "app.mjs", "shop", "--limit", "1"]
  const run = await startProgram(process.execPath, args, { cwd: project.folder, env: project.env })
    .finished
  expect(run.code, run.stderr).toBe(0)
  expect(JSON.parse(run.stdout).items).toMatchObject([{ result: "Order 1 has shipped" }])
  return project.read("log").trim()
}

describe.runIf(canBePlain)("an item of a plain JavaScript app", () => {
  it("loads once, without tsx", async () => {
    const loads = await replayApp(`import { status } from "./status.mjs"`, "status", {
      "status.mjs": `export { default as status } from "shipping"`,
      "node_modules/shipping/index.js": `module.exports = require("./status"); () => import("other")`,
      "node_modules/shipping/status.js": `module.exports = "shipped"`,
      "tsconfig.json": `{ "compilerOptions": { "allowJs": true, "baseUrl": "." } }`,
    })
    expect(loads).toBe("tsx node")
  })

  it.each([
    ["require", `require("@app/status").status`],
    ["a package's import()", `(await load(new URL("src/typed", import.meta.url))).status`],
  ])("still loads TypeScript later, by %s", async (_, status) => {
    const loads = await replayApp(`import { load } from "plugins"`, status, {
      "package.json": `{ "type": "module" }`,
      "tsconfig.json": `{ "compilerOptions": { "paths": { "@app/*": ["./src/*"] } } }`,
      "src/typed.ts": `export * from "@app/status"`,
      "src/status.ts": TYPED,
      "node_modules/plugins/package.json": `{ "type": "module", "main": "index.js" }`,
      "node_modules/plugins/index.js": "export const load = (url) => import(url)",
    })
    expect(loads).toBe("tsx node")
  })
})

describe("an item of a JavaScript app that relies on tsx", () => {
  const shadowed = {
    "tsconfig.json": `{ "compilerOptions": { "paths": { "shipping": ["./own.cjs"] } } }`,
    "own.cjs": `exports.status = "shipped"`,
    "node_modules/shipping/index.js": `exports.status = "gone"`,
  }
  it.each([
    ["imports TypeScript", `import { status } from "./s.mts"`, "status", { "s.mts": TYPED }],
    ["requires TypeScript", `const { status } = require("./s.ts")`, "status", { "s.ts": TYPED }],
    [
      "leaves out an extension",
      `import { status } from "./s"`,
      "status",
      { "s.js": `exports.status = "shipped"` },
    ],
    [
      "imports a path that hides a package",
      `import { status } from "shipping"`,
      "status",
      shadowed,
    ],
    ["requires such a path", `const { status } = require("shipping")`, "status", shadowed],
    ["imports JSON with no attribute", `import s from "./s.json"`, "s", { "s.json": `"shipped"` }],
    [
      "mixes the two kinds of module",
      `const { status } = require("./s.js")`,
      "status",
      { "s.js": `export const status = __dirname && "shipped"` },
    ],
    ["has an import() of its own", "", `(await import("./s.cjs")).default`, { "s.cjs": COMPILED }],
  ])("loads once, through tsx, if it %s", async (_, top, status, files) => {
    expect(await replayApp(top, status, files)).toBe("tsx tsx")
  })
})
