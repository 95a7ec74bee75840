// Freezes a database made by this release, with what each read returned. Run it once for each
// release that changes the schema, and never replace an earlier folder:
// node --conditions=bitfab-source --import tsx apps/server/test/stored-data/write-fixture.ts VERSION
import { mkdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { gzipSync } from "node:zlib"
import { contract } from "@bitfab/api/contract"
import {
  sampleInput,
  sendRecords,
  startFakeJudge,
  startTestServer,
  storeEveryKindOfRecord,
  temporaryFolder,
} from "@bitfab/test-support"
import { databaseFile } from "../../src/base/db/data-folder"
import { agentRun, asReplayOf, SharingSender } from "../shared-form"

const READS_BY_POST =
  /^POST \/(traces\/(search|list|recordings)|spans\/(list|page)|functions\/lookup)$/
// These describe the running server or the present day, or ask the judge, and not the stored data.
const NOT_STORED = /^GET (\/me|\/traceFunctions\/overview|.*\/live|.*\/evidence)$/
const ADVICE = ["inconclusiveReason", "nextStep", "canJudge", "awaitingReasons"]

/** Advice is worded anew on each read, so a later release is free to reword it. */
function withoutAdvice(key, value) {
  return ADVICE.includes(key) ? undefined : value
}

const [version] = process.argv.slice(2)
if (!version) throw new Error("Name the release, such as 0.1.0.")
const destination = join(import.meta.dirname, version)
mkdirSync(destination)

const folder = temporaryFolder()
const judge = await startFakeJudge()
const apiKey = "not-a-secret-key-of-the-stored-data-fixture"
const server = await startTestServer({
  dataDir: folder.path,
  env: { ...judge.env, BITFAB_BOOTSTRAP_API_KEY: apiKey },
})
const ids = await storeEveryKindOfRecord(server, "stored")

// Stored in pieces of every kind: one run that arrives whole, and its replay in the shared form.
const asInput = (history) => ({
  history,
  transcript: history.map(({ content }) => content).join(""),
  numbered: Object.fromEntries(history.flatMap(({ content }) => content.split("\n")).entries()),
})
const longRun = agentRun(10, { key: "long", asInput })
const longReplay = asReplayOf(longRun, agentRun(10, { key: "long" }))
await sendRecords(server, longRun.records)
await new SharingSender().send(server, longReplay.records)

const reads = []
const read = async (route, input) =>
  reads.push({ route, input, output: await server.api.http.request(route, input) })
for (const route of Object.keys(contract)) {
  if (NOT_STORED.test(route) || !(route.startsWith("GET") || READS_BY_POST.test(route))) continue
  await read(route, sampleInput(route, ids))
}
await read("POST /traces/recordings", { traceIds: [longRun.traceId, longReplay.traceId] })
await Promise.all([server.close(), judge.close()])

writeFileSync(join(destination, "bitfab.db.gz"), gzipSync(readFileSync(databaseFile(folder.path))))
writeFileSync(
  join(destination, "reads.json.gz"),
  gzipSync(JSON.stringify({ apiKey, reads }, withoutAdvice)),
)
folder.remove()
