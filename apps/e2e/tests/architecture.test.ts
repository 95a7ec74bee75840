import { readdirSync, readFileSync } from "node:fs"
import { join } from "node:path"
import { repositoryRoot } from "@bitfab/test-support"
import { expect, test } from "vitest"

const integrations = ["langgraph", "vercel-ai", "openai-agents", "claude-agent", "baml", "rivet"]

/** The workspace packages that each one may depend on. docs/architecture.md gives the reasons. */
const allowed = {
  core: [],
  api: ["core"],
  replay: ["core", "api"],
  transform: [],
  mcp: ["api"],
  ...Object.fromEntries(integrations.map((name) => [name, ["core"]])),
  sdk: ["core", "api", "replay", "transform", ...integrations],
  server: ["core", "api", "mcp"],
  web: ["core", "api"],
}
const unrestricted = ["example", "e2e", "bench", "builder"]

const readManifest = (...folder) => {
  return JSON.parse(readFileSync(join(repositoryRoot, ...folder, "package.json"), "utf8"))
}
const packages = ["packages", "apps"].flatMap((parent) =>
  readdirSync(join(repositoryRoot, parent))
    .filter((folder) => !unrestricted.includes(folder))
    .map((folder) => ({ folder, ...readManifest(parent, folder) })),
)
const isOurs = (name) => name.startsWith("@bitfab/")
const needs = ({ dependencies, optionalDependencies }) => ({
  ...dependencies,
  ...optionalDependencies,
})

test.each(packages)("$name depends only on the packages below it", (manifest) => {
  const ours = Object.keys({ ...needs(manifest), ...manifest.peerDependencies }).filter(isOurs)
  const forbidden = ours.filter((name) => !allowed[manifest.folder].includes(name.split("/")[1]))
  expect(forbidden).toEqual([])
})

test("core needs superjson and nothing else", () => {
  expect(Object.keys(needs(readManifest("packages/core")))).toEqual(["superjson"])
})

test.each(integrations)("%s installs nothing but core, and its framework is optional", (name) => {
  const manifest = readManifest("packages", name)
  expect(Object.keys(needs(manifest))).toEqual(["@bitfab/core"])
  for (const peer of Object.keys(manifest.peerDependencies)) {
    expect(manifest.peerDependenciesMeta[peer]).toEqual({ optional: true })
  }
})

test("the root package, which a git install gives, needs what the packages inside it need", () => {
  const published = packages.filter((manifest) => !manifest.private)
  const outside = (entries) => entries.filter(([name]) => !isOurs(name))
  const dependencies = outside(published.flatMap((manifest) => Object.entries(needs(manifest))))
  const root = readManifest()
  expect(new Set(Object.entries(root.dependencies).map(String))).toEqual(
    new Set(dependencies.map(String)),
  )
})

test("a git install builds with the versions of the tools that the tests run on", () => {
  expect(readManifest().devDependencies).toMatchObject(readManifest("apps/builder").dependencies)
})
