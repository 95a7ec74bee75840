// Takes in one batch of the rows of an export. A row replaces a stored one only if it is newer.

import { ownerIdOf } from "../../access/organizations/members"
import { deleteOwn, updateOwn } from "../../base/db/own-rows"
import { groupBy } from "../../base/lib/group-by"
import { inTransaction, type Scope } from "../../base/scope"
import { experimentsById } from "../../experiments/queries"
import { buildResults } from "../../experiments/results/build-results"
import { deleteTraceContents } from "../../traces/delete-traces"
import { getTraceColumns, getTraces } from "../../traces/queries"
import { removeFromSearch } from "../../traces/search-index/term-index"
import { registerTraceFunctions } from "../../traces/trace-functions"
import { childrenOf, type ExportedTable, PARENT_TABLES, type Row } from "../export/exported-tables"
import { OWNER_ID, type RowLine, UNFINISHED, withMappedIds } from "../export/format"
import { addRows, isNewer, keyOf, loadMatching, replaceRows } from "./merge-rows"
import type { RestoreResult, RestoreState } from "./protocol"

const UNFINISHED_TRACE = {
  status: "pending",
  unreplayableReason: "Its import has not finished. Import the file again.",
}

interface Restore {
  scope: Scope
  rows: Map<string, RowLine[]>
  /** Ids in the file, and the ids that the same records have here. */
  ids: Map<string, string>
  /** The parent whose children go on in the next batch. */
  unfinished: Row | undefined
  counts: Pick<RestoreResult, "added" | "updated" | "dangling">
}

function rowsOf({ rows, ids }: Restore, table: ExportedTable): Row[] {
  return (rows.get(table.name) ?? []).map(({ row }) => withMappedIds(row, ids))
}

function markUnfinished({ unfinished }: Restore, table: ExportedTable, row: Row): Row {
  if (row.id !== unfinished?.id || !table.version) return row
  return { ...row, ...(table.name === "traces" && UNFINISHED_TRACE), [table.version]: UNFINISHED }
}

/** A newer copy of a trace may be another run, so nothing of the older one stays. */
async function clearTraces(scope: Scope, rows: Row[]): Promise<void> {
  const ids = rows.map(({ id }) => String(id))
  const stored = [...(await getTraces(scope, ids)).values()]
  await removeFromSearch(scope, stored)
  await deleteTraceContents(
    scope,
    stored.filter(({ updatedAt }) => updatedAt !== UNFINISHED),
  )
}

/** Returns the ids whose children must be imported: all except those already up to date here. */
async function restoreParents(restore: Restore, table: ExportedTable): Promise<Set<unknown>> {
  const { scope, counts } = restore
  const { naturalKey, version } = table
  const rows = rowsOf(restore, table)
  const stored = await loadMatching(scope, table, rows, table.key)
  const namesakes = naturalKey && (await loadMatching(scope, table, rows, naturalKey))
  const added: Row[] = []
  const newer: Row[] = []
  const wanted = new Set<unknown>()
  for (const row of rows) {
    const own = stored.get(keyOf(row, table.key))
    const namesake = naturalKey && namesakes?.get(keyOf(row, naturalKey))
    const twinId = namesake && namesake.id !== row.id ? String(namesake.id) : undefined
    if (twinId && table.name === "experiments") {
      // Two runs that share a CI run id are still two runs.
      row.runId = null
    } else if (twinId) {
      if (!own) restore.ids.set(String(row.id), twinId)
      if (!own) wanted.add(twinId)
      continue
    }
    if (!own) added.push(row)
    else if (isNewer(table, row, own)) newer.push(row)
    else if (version) continue
    if (own && version && own[version] !== UNFINISHED) counts.updated++
    wanted.add(row.id)
  }
  const mark = (row: Row): Row => markUnfinished(restore, table, row)
  if (table.name === "traces") await clearTraces(scope, newer)
  counts.added += await addRows(scope, table, added.map(mark))
  await replaceRows(scope, table, newer.map(mark))
  return wanted
}

/** A trace that joined a dataset while the export ran may not be in the file. */
async function withoutDangling({ scope, counts }: Restore, members: Row[]): Promise<Row[]> {
  const ids = members.map(({ traceId }) => String(traceId))
  const known = await getTraceColumns(scope, ids, [])
  const kept = members.filter(({ traceId }) => known.has(String(traceId)))
  counts.dangling += members.length - kept.length
  return kept
}

/** Rows with their own version, such as assertions, are compared even if their parent was skipped. */
async function restoreVersioned(restore: Restore, table: ExportedTable): Promise<void> {
  const { scope, counts } = restore
  const rows = rowsOf(restore, table)
  const stored = await loadMatching(scope, table, rows, table.key)
  const newer = rows.filter((row) => isNewer(table, row, stored.get(keyOf(row, table.key)) ?? row))
  counts.added += await addRows(scope, table, rows)
  await replaceRows(scope, table, newer)
  counts.updated += newer.length
}

async function restoreFamily(restore: Restore, table: ExportedTable): Promise<void> {
  const wanted = await restoreParents(restore, table)
  for (const [child, column] of childrenOf(table)) {
    if (child.version) {
      await restoreVersioned(restore, child)
      continue
    }
    const rows = rowsOf(restore, child).filter((row) => wanted.has(row[column]))
    const valid = child.name === "datasetTraces" ? await withoutDangling(restore, rows) : rows
    restore.counts.added += await addRows(restore.scope, child, valid)
  }
}

/** Graders come first in a file, so they name a dataset before its id here is known. */
async function relinkLiveDatasets({ scope, rows, ids }: Restore): Promise<void> {
  for (const { row } of rows.get("datasets") ?? []) {
    const liveDatasetId = ids.get(String(row.id))
    if (!liveDatasetId) continue
    await updateOwn(scope, "graders", { liveDatasetId: String(row.id) })
      .set({ liveDatasetId })
      .execute()
  }
}

/** Results are not in a file. An experiment has none until the last of its rows is here. */
async function updateResults({ scope, rows, ids, unfinished }: Restore): Promise<void> {
  const idsIn = (table: string): string[] =>
    (rows.get(table) ?? []).map(({ row }) => ids.get(String(row.id)) ?? String(row.id))
  await scope.onScoringChanged(scope, {
    traceIds: idsIn("traces"),
    assertionIds: idsIn("assertions"),
    graderIds: idsIn("graders"),
  })
  for (const experiment of (await experimentsById(scope, idsIn("experiments"))).values()) {
    if (experiment.lastActivityAt === UNFINISHED) {
      await deleteOwn(scope, "experimentTotals", { experimentId: experiment.id }).execute()
    } else if (experiment.id !== unfinished?.id) await buildResults(scope, experiment)
  }
}

/** Stores the rows, all or none. Each child must come after its parent. */
export function restoreRows(
  caller: Scope,
  lines: RowLine[],
  { ids, continues }: RestoreState,
): Promise<RestoreResult> {
  return inTransaction(caller, async (scope) => {
    const restore: Restore = {
      scope,
      rows: groupBy(lines, ({ table }) => table.name),
      ids: new Map([...Object.entries(ids), [OWNER_ID, await ownerIdOf(scope)]]),
      unfinished: continues ? lines.findLast(({ table }) => !table.parent)?.row : undefined,
      counts: { added: 0, updated: 0, dangling: 0 },
    }
    for (const table of PARENT_TABLES) {
      if (restore.rows.has(table.name)) await restoreFamily(restore, table)
    }
    await relinkLiveDatasets(restore)
    await updateResults(restore)
    const traces = restore.rows.get("traces") ?? []
    await registerTraceFunctions(
      scope,
      traces.flatMap(({ row }) => (row.traceFunctionKey ? String(row.traceFunctionKey) : [])),
    )
    return { ...restore.counts, ids: Object.fromEntries(restore.ids) }
  })
}
