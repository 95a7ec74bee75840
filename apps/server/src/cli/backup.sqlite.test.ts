import {
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  writeFileSync,
} from "node:fs"
import { join } from "node:path"
import {
  accountAt,
  bins,
  ingestTrace,
  runNode,
  startTestServer,
  temporaryFolder,
} from "@bitfab/test-support"
import { afterAll, expect, onTestFinished, test } from "vitest"
import { startServer } from "../app/start-server"

const folder = temporaryFolder()
const inFolder = (...names) => join(folder.path, ...names)
const server = await startTestServer({ dataDir: inFolder(".bitfab") })
const backup = (...args) => runNode([bins.bitfab, "backup", ...args], { cwd: folder.path })
afterAll(async () => {
  await server.close()
  folder.remove()
})

test("a backup taken during ingestion is private, and restores to whole traces", async () => {
  const children = Array(5).fill({ name: "step" })
  const { traceId } = await ingestTrace(server, { name: "Before", children })
  await server.api.traces.search({ name: "Before" })
  let result: unknown
  backup("copy.db").then((finished) => {
    result = finished
  })
  while (!result) await ingestTrace(server, { children })
  expect(result).toMatchObject({ code: 0, stdout: expect.stringContaining(inFolder("copy.db")) })
  expect(statSync(inFolder("copy.db")).mode & 0o777).toBe(0o600)

  mkdirSync(inFolder("restored"))
  copyFileSync(inFolder("copy.db"), inFolder("restored", "bitfab.db"))
  const restored = await startServer({ port: 0, dataDir: inFolder("restored"), env: {} })
  onTestFinished(() => restored.close())
  const { api } = accountAt(restored.url, server.config.apiKey)
  expect((await api.traces.search({ name: "Before" })).traces).toMatchObject([{ id: traceId }])
  const count = async (table) =>
    (await restored.services.db.selectFrom(table).select("id").execute()).length
  expect(await count("spans")).toBe(6 * (await count("traces")))
})

test.each([
  ["a file that exists", ["notes.txt"], "none is overwritten"],
  ["a folder that does not", ["typo/copy.db"], "There is no folder"],
  ["a mistyped data folder", ["other.db", "--data", "typo"], "There is no Bitfab database"],
])("%s is refused, and nothing is written", async (_name, args, cause) => {
  writeFileSync(inFolder("notes.txt"), "mine")
  const before = readdirSync(folder.path)
  expect(await backup(...args)).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) })
  expect(readdirSync(folder.path)).toEqual(before)
  expect(readFileSync(inFolder("notes.txt"), "utf8")).toBe("mine")
})
