import { randomUUID } from "node:crypto"
import { readFileSync } from "node:fs"
import { fileURLToPath } from "node:url"
import {
  ingestTrace,
  sendRecords,
  startTestServer,
  storeEveryKindOfRecord,
} from "@bitfab/test-support"
import { expect, onTestFinished, test } from "vitest"
import { serveFreshAccounts, serveFreshJudge } from "../../../test/fresh-account"
import {
  dumpTables,
  exportText,
  readBack,
  runImport,
  scratchFiles,
} from "../../../test/interchange"
import { agentRun, asReplayOf, storedPieces } from "../../../test/shared-form"
import { EXPORTED_TABLES } from "./exported-tables"

const judge = await serveFreshJudge()
const { server, account } = await serveFreshAccounts({ env: judge.env })
const file = scratchFiles()

function tablesIn(text: string) {
  return [...new Set(text.match(/(?<=^{"table":")\w+/gm))]
}

async function emptyServer() {
  const started = await startTestServer({ env: judge.env })
  onTestFinished(() => started.close())
  return started
}

test("an empty server that imports an export holds the same rows, and exports the same bytes", async () => {
  const [source, target] = [await emptyServer(), await emptyServer()]
  const { experimentId, traceId } = await storeEveryKindOfRecord(source, "marker")
  await ingestTrace(source, { input: ["\0 and \ud83d", "123456"], name: "odd \u2028" })
  const exported = await exportText(source)
  expect(tablesIn(exported).sort()).toEqual(EXPORTED_TABLES.map(({ name }) => name).sort())
  expect(exported).not.toContain(source.config.apiKey.slice(0, 10))

  expect(await runImport(target, [file(exported)])).toMatchObject({ failed: false })
  expect(await exportText(target)).toBe(exported)
  const [before, after] = [await dumpTables(source), await dumpTables(target)]
  for (const { name } of EXPORTED_TABLES)
    expect(after[name], name).toHaveLength(before[name]?.length ?? -1)

  const gate = ["GET /experiments/:experimentId/gate", { experimentId }] as const
  expect(await target.api.http.request(...gate)).toEqual(await source.api.http.request(...gate))
  const found = await target.api.http.request("POST /traces/list", { searchQuery: "marker" })
  expect(JSON.stringify(found)).toContain(traceId)
  expect((await runImport(target, [file(exported)])).messages[0]).toContain("0 added, 0 updated")
})

test("a dataset's export holds what scores it and no more, and stays the same", async () => {
  const { datasetId, traceId } = await storeEveryKindOfRecord(account, "marker")
  const exported = await exportText(account, datasetId)
  expect(tablesIn(exported)).toEqual([
    ...["members", "traceFunctions", "categories", "graders", "traces", "spans", "assertions"],
    ...["verdicts", "graderVerdicts", "datasets", "datasetTraces", "datasetGraders"],
  ])
  await ingestTrace(account)
  expect(await exportText(account, datasetId)).toBe(exported)

  const other = await server.newAccount()
  await expect(exportText(other, datasetId)).rejects.toMatchObject({ status: 404 })
  expect((await runImport(other, [file(exported)])).traceIds).toEqual([traceId])
  expect(await exportText(other, datasetId)).toBe(exported)
})

test("maps members, graders and datasets onto those of the same name", async () => {
  const { datasetId, traceId } = await storeEveryKindOfRecord(account, "marker")
  const other = await server.newAccount()
  const local = await storeEveryKindOfRecord(other, "marker")
  await runImport(other, [file(await exportText(account))])
  const merged = await exportText(other)
  expect(merged).not.toContain(datasetId)
  expect(merged).toContain(`{"datasetId":"${local.datasetId}","traceId":"${traceId}"}`)
  expect(merged).toContain(`{"traceId":"${traceId}","graderId":"${local.graderId}"`)
  expect(merged.match(/"table":"experiments"/g)).toHaveLength(2)
  expect(merged.match(new RegExp(`"assigneeId":"${local.memberId}"`, "g"))).toHaveLength(2)
})

test("takes what is newer in the file, and keeps what is newer here", async () => {
  const { datasetId, traceId, assertionId } = await storeEveryKindOfRecord(account, "marker")
  const older = file(await exportText(account))
  const other = await server.newAccount()
  await runImport(other, [older])

  const review = { traceId, assertionIds: [assertionId], approvalState: "rejected" as const }
  await account.api.traces.reviewAssertions(review)
  await account.api.datasets.removeTraces(datasetId, [traceId])
  await account.api.http.request("PATCH /traces/:traceId", { traceId, setName: "Renamed" })
  const newer = await exportText(account)
  await runImport(account, [older])
  expect(await exportText(account)).toBe(newer)

  await runImport(other, [file(newer)])
  expect(await readBack(other, traceId)).toMatchObject({ name: "Renamed", spans: [{}, {}, {}] })
  const { assertions } = await other.api.traces.getAssertions(traceId)
  expect(assertions.find(({ id }) => id === assertionId)?.approvalState).toBe("rejected")
})

test("a trace that takes several requests arrives whole", async () => {
  const children = Array.from({ length: 50 }, () => ({ name: "read", output: "x".repeat(100_000) }))
  await ingestTrace(account, { children })
  const exported = await exportText(account)
  const other = await server.newAccount()
  expect((await runImport(other, [file(exported)])).messages).toEqual([
    "Imported 1 trace among 53 records: 53 added, 0 updated, 0 left as they are here.",
  ])
  expect((await exportText(other)) === exported).toBe(true)
})

test("a run and its replay are exported whole, and share their text again once imported", async () => {
  const original = agentRun(10, { id: "ffffffff-ffff-4fff-8fff-ffffffffffff" })
  const lineage = { input_source_trace_id: original.traceId }
  const replay = asReplayOf(original, agentRun(10, { raw: lineage }))
  const replayed = { experimentId: randomUUID() }
  for (const { payload } of replay.records) Object.assign(payload, replayed)
  await sendRecords(account, original.records)
  await sendRecords(account, replay.records)
  const exported = await exportText(account)
  const other = await server.newAccount()
  await runImport(other, [file(exported)])
  expect((await exportText(other)) === exported).toBe(true)
  const [sent, imported] = [await storedPieces(server, account), await storedPieces(server, other)]
  expect(new Set(imported.map(({ poolId }) => poolId)).size).toBe(1)
  expect(imported).toHaveLength(sent.length)
})

test("a trace whose import stopped half way cannot be replayed until it is finished", async () => {
  const { traceId } = await ingestTrace(account, { children: [{ name: "read" }] })
  const exported = await exportText(account)
  const other = await server.newAccount()
  const body = ['{"ids":{},"continues":true}', ...exported.split("\n").slice(1, 4)].join("\n")
  await other.api.http.send("/api/sdk/import/rows", { method: "POST", body })
  expect((await readBack(other, traceId)).unreplayableReason).toContain("has not finished")
  expect((await runImport(account, [file(await exportText(other))])).failed).toBe(false)
  await runImport(other, [file(exported)])
  expect(await exportText(other)).toBe(exported)
})

test.each<[string, (lines: string[]) => string[], RegExp]>([
  ["is cut off", (lines) => lines.slice(0, -1), /cut off after line 5/],
  ["lacks a span", (lines) => lines.toSpliced(3, 1), /^line 5: Trace .* 1 of its 2 spans/],
  ["is out of order", (lines) => lines.toSpliced(2, 1), /^line 3: This row of spans must follow/],
  [
    "has a bad value",
    (lines) => lines.map((line) => line.replace('"completed"', '"done"')),
    /^line 3: status: /,
  ],
  [
    "names an organization",
    (lines) => lines.map((line) => line.replace('"row":{', '"row":{"organizationId":"x",')),
    /^line 2: .*organizationId/,
  ],
  [
    "holds keys",
    (lines) => lines.toSpliced(1, 0, '{"table":"apiKeys","row":{}}'),
    /^line 2: This is not a row/,
  ],
  [
    "comes from a later release",
    (lines) => lines.with(0, '{"format":"bitfab-export","version":2}'),
    /version 2.*Upgrade/,
  ],
  [
    "has its version as text",
    (lines) => lines.with(0, '{"format":"bitfab-export","version":"1"}'),
    /version is "1", where Bitfab writes the number 1\. The file was changed/,
  ],
  [
    "has no version",
    (lines) => lines.with(0, '{"format":"bitfab-export"}'),
    /version is missing.*export it again/,
  ],
])("imports nothing from an export that %s", async (_, damage, message) => {
  await ingestTrace(account, { children: [{ name: "read" }] })
  const lines = (await exportText(account)).trimEnd().split("\n")
  const other = await server.newAccount()
  expect(await runImport(other, [file(damage(lines).join("\n"))])).toEqual({
    failed: true,
    traceIds: [],
    messages: [expect.stringMatching(message)],
  })
  expect(tablesIn(await exportText(other))).toEqual([])
})

test("reads every row of a file of the first release, works out its results, and exports it again", async () => {
  const path = fileURLToPath(new URL("../../../test/export-version-1.jsonl", import.meta.url))
  const rows = readFileSync(path, "utf8").match(/^{"table"/gm)?.length
  expect((await runImport(account, [path])).messages[0]).toContain(`${rows} added`)

  const accounts = async ({ api }) =>
    (await api.http.request("GET /experiments/summaries", {})).experiments.map(
      (each) => each.account,
    )
  const results = await accounts(account)
  expect(results).toMatchObject([{ notCompared: [], pairs: { fixed: 1, "still-passing": 3 } }])
  const [exported, other] = [await exportText(account), await server.newAccount()]
  await runImport(other, [file(exported)])
  expect(await exportText(other)).toBe(exported)
  expect(await accounts(other)).toEqual(results)
})
