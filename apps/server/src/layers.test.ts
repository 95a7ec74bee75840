import { readdirSync, readFileSync } from "node:fs"
import { posix, sep } from "node:path"
import { expect, test } from "vitest"

/** Lowest first. docs/architecture.md says what each holds. The entry files lie above them all. */
const LAYERS = [
  "base",
  "access",
  "jobs",
  "traces",
  "scoring",
  "search",
  "experiments",
  "edge",
  "app",
  "cli",
]

const entries = readdirSync(import.meta.dirname, { withFileTypes: true })
const heightOf = (path) => {
  const [folder, ...rest] = path.split("/")
  return rest.length === 0 ? LAYERS.length : LAYERS.indexOf(folder)
}

/** The imports of one file, of any form, that reach into a layer above its own. */
function upwardImports(path, source) {
  const specifiers = source.matchAll(/\b(?:from|import|module)\s*\(?\s*["'](\.[^"']*)["']/g)
  return [...specifiers]
    .map(([, specifier]) => posix.join(posix.dirname(path), specifier))
    .filter((target) => heightOf(target) > heightOf(path))
    .map((target) => `${path} imports ${target}`)
}

test("every folder is a layer", () => {
  const folders = entries.filter((entry) => entry.isDirectory()).map(({ name }) => name)
  expect(folders.sort()).toEqual(LAYERS.toSorted())
})

test("each layer imports only from itself and the layers beneath it", () => {
  const paths = readdirSync(import.meta.dirname, { recursive: true, encoding: "utf8" })
    .map((path) => path.replaceAll(sep, "/"))
    .filter((path) => path.endsWith(".ts") && !path.endsWith(".test.ts"))
  expect(paths).toContain("traces/ingestion/store-records.ts")
  const read = (path) => readFileSync(`${import.meta.dirname}/${path}`, "utf8")
  expect(paths.flatMap((path) => upwardImports(path, read(path)))).toEqual([])
})

test.each([
  'import { verdictKey } from "../../scoring/verdicts/rules"',
  'import type { Verdict } from "../../scoring/verdicts/rules"',
  'import {\n  verdictKey,\n} from "../../scoring/verdicts/rules"',
  'export * from "../../scoring/verdicts/rules"',
  'import "../../scoring/verdicts/rules"',
  'await import("../../scoring/verdicts/rules")',
  'type Rules = typeof import("../../scoring/verdicts/rules")',
])("an import from above is caught: %s", (source) => {
  expect(upwardImports("traces/spans/outline.ts", source)).toEqual([
    "traces/spans/outline.ts imports scoring/verdicts/rules",
  ])
  expect(upwardImports("experiments/replay/routes.ts", source)).toEqual([])
})
