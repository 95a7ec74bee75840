// Makes deletion complete by construction. The columns come from the database, so a new one is
// taken to hold a trace's text until it is listed here.
import {
  ingestTrace,
  startTestServer,
  storeEveryKindOfRecord,
  temporaryFolder,
} from "@bitfab/test-support"
import { sql } from "kysely"
import { expect, onTestFinished, test } from "vitest"
import { serveFreshJudge } from "../../../test/fresh-account"
import { dumpTables, filesHolding } from "../../../test/interchange"
import { gate } from "../../../test/scoring"

const MARKER = "zebrafinch"

/** In any table: the ids by which deletion finds a row, and times. */
const NEVER_TEXT = /^(id|organizationId|traceId|runId|originalTraceId|experimentId|poolId|\w+At)$/

/** Columns that outlive a trace, because nothing from a trace can get into them. */
const OUTLIVES_A_TRACE = {
  // Accounts, and the database's own records.
  organizations: "name ownerId",
  members: "fullName email",
  apiKeys: "memberId name hash prefix",
  sessions: "hash kind memberId apiKeyId",
  // What people wrote about a function or a run, rather than about one trace.
  categories: "title description",
  datasets: "traceFunctionKey name description",
  graders: `traceFunctionKey name evaluationFocus passCriteria failCriteria model check
    liveDatasetId status`,
  graderWordings: "graderId evaluationFocus passCriteria failCriteria model check",
  storedFunctions: "name",
  storedFunctionVersions: "functionId providers prompt",
  experimentGroups: "name notes",
  experimentMetadata: "key value",
  experimentCodeChanges: "files",
  experiments: `traceFunctionKey status failureReason name notes experimentGroupId
    baselineExperimentId mock dbBranchSettings runById githubEmail gitBranch commitSha baseSha
    experimentSha codeChangeDescription codeChangeTotals codeChangeHash runId shardOptions
    runIdentity against`,
  // Ids, and words from a fixed list.
  datasetGraders: "datasetId graderId",
  experimentDatasets: "datasetId",
  experimentGraders: "graderId",
  experimentAssertions: "assertionId",
  experimentSelections: "previousRunTraceId",
  experimentShards: "status",
  experimentItems: "errorKind",
  graderReruns: "subjectId graderIds graderRevisions",
  dbBranchLeases: "branchId",
  liveUsage: "graderId day",
  webhookOutbox: "graderId messageId",
}

const HOW_TO_COVER = `
Choose one for each column:
1. A trace's text can get into it, even as a quotation, a call's name or an error. Erase it in
   src/experiments/erase-traces.ts: add a table that has a traceId to DEPENDENT_TABLES, add a column
   of experimentItems to ERASED_ITEM, or else write a step in eraseTraces. If a running replay
   writes it, write it in finishItems, and only for the items whose original still exists.
2. It holds only ids, words from a fixed list, or what a person wrote about something other than
   a trace. Add it to OUTLIVES_A_TRACE in src/edge/deletion/every-column.test.ts.
A new field inside a JSON column needs nothing, unless that column is in OUTLIVES_A_TRACE.
`

const HOW_TO_FILL = `These tables have no row, so nothing shows that deleting a trace empties them.
Make storeEveryKindOfRecord (apps/e2e/support/every-record.ts) or storeUnfinishedWork (in this test)
store one. If no trace's text can get into the table, list its columns in OUTLIVES_A_TRACE instead.
`

const judge = await serveFreshJudge()

/** By table. The search index is left out: it is filled from the trace, and searched with the rest. */
async function columnsToFill(db) {
  const tables = (await db.introspection.getTables()).filter(
    ({ name }) => !name.startsWith("traceSearch"),
  )
  const toFill = tables.map(({ name: table, columns }) => {
    const kept = OUTLIVES_A_TRACE[table]?.split(/\s+/) ?? []
    const names = columns.map(({ name }) => name)
    expect(names, `OUTLIVES_A_TRACE.${table}`).toEqual(expect.arrayContaining(kept))
    const isText = ({ dataType }) => !/int|double|float|real|bool/i.test(dataType)
    const filled = columns
      .filter((column) => isText(column) && !NEVER_TEXT.test(column.name))
      .filter(({ name }) => !kept.includes(name))
    return [table, filled]
  })
  return toFill.filter(([, columns]) => columns.length > 0)
}

function withMarker({ name, dataType }) {
  if (/blob|bytea/i.test(dataType)) return sql`${sql.ref(name)} = ${Buffer.from(MARKER)}`
  return sql`${sql.ref(name)} = coalesce(${sql.ref(name)}, '') || ${` ${MARKER}`}`
}

async function columnsHolding(server) {
  const found = Object.entries(await dumpTables(server)).flatMap(([table, rows]) =>
    rows
      .flatMap((row) => Object.entries(row))
      .filter(([, value]) => String(value).includes(MARKER))
      .map(([column]) => `${table}.${column}`),
  )
  return [...new Set(found)]
}

/** A grader's run that failed on the trace, and a job that is waiting for the judge. */
async function storeUnfinishedWork({ api }, { traceId, datasetId, graderId }) {
  judge.reply = () => ({ status: 400, message: "Refused" })
  const rerun = { datasetId, graderIds: [graderId] }
  await api.http.request("POST /datasets/:datasetId/rerunGraders", rerun)
  await expect.poll(() => api.datasets.getGraderRerun(datasetId)).toBeNull()
  await api.datasets.removeTraces(datasetId, [traceId])
  const { dataset } = await api.datasets.save({ traceFunctionKey: "agent", name: "Another" })
  await api.datasets.addTraces(dataset.id, [traceId])

  const [asked, answered] = [gate(), gate()]
  onTestFinished(answered.open)
  judge.reply = () => {
    asked.open()
    return answered.opened
  }
  await api.http.request("POST /traces/:traceId/assertions/generate", { traceId, regenerate: true })
  await asked.opened
}

test("deleting a trace erases every column that could hold its text, in every table and file", async () => {
  const folder = temporaryFolder()
  const server = await startTestServer({ dataDir: folder.path, env: judge.env })
  onTestFinished(() => server.close().then(folder.remove))
  const { db } = server.services
  const stored = await storeEveryKindOfRecord(server, "ordinary")
  await storeUnfinishedWork(server, stored)
  // Large enough to be stored in pieces.
  const input = [`${MARKER} `.repeat(2000)]
  const { traceId: lone } = await ingestTrace(server, { key: MARKER, input })
  await server.api.http.request("POST /traces/list", { searchQuery: MARKER })
  // Only the rerun that failed has anything to say about the trace.
  await db.deleteFrom("graderReruns").where("error", "is", null).execute()

  const empty = []
  for (const [table, columns] of await columnsToFill(db)) {
    const changes = sql.join(columns.map(withMarker))
    const { numAffectedRows } = await sql`update ${sql.table(table)} set ${changes}`.execute(db)
    if (!numAffectedRows) empty.push(table)
  }
  expect(empty, HOW_TO_FILL).toEqual([])
  expect(await columnsHolding(server)).toEqual(
    expect.arrayContaining(["experimentItems.fidelityCounts", "jobs.payload", "traceSearch.terms"]),
  )

  await server.api.traces.delete([stored.traceId, lone])
  const survivors = await columnsHolding(server)
  expect(survivors, `Text in ${survivors.join(", ")} survives a deletion.${HOW_TO_COVER}`).toEqual(
    [],
  )
  expect(filesHolding(folder.path, MARKER)).toEqual([])
})
