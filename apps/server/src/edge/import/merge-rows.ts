import { chunks } from "../../base/db/chunks"
import type { PortableTable } from "../../base/db/database"
import { isOneOf, lockRows } from "../../base/db/dialect"
import { upsertRows } from "../../base/db/insert-rows"
import type { SpanRow } from "../../base/db/tables/traces"
import { distinct } from "../../base/lib/id-lists"
import type { Scope } from "../../base/scope"
import { originalIdsOf } from "../../scoring/assertions/lineage"
import type { FindOriginals } from "../../traces/pieces/pools"
import { writeSpans } from "../../traces/spans/stored-spans"
import { anyTables, type ExportedTable, type Row } from "../export/exported-tables"

export function keyOf(row: Row, columns: string[]): string {
  return JSON.stringify(columns.map((column) => row[column]))
}

/** The stored rows that share a value of `column` with one of these, by `key`. They stay locked. */
export async function loadMatching(
  { db, organizationId }: Scope,
  table: ExportedTable,
  rows: Row[],
  key: string[],
): Promise<Map<string, Row>> {
  const [column = "id"] = key
  const values = rows.flatMap((row) => (row[column] === null ? [] : String(row[column])))
  const query = anyTables(db)
    .selectFrom(table.name)
    .select(distinct([...key, ...table.key, table.version ?? column]))
    .where("organizationId", "=", organizationId)
    .where(isOneOf(db, column, values))
  const stored = await lockRows(db, query.orderBy(column)).execute()
  return new Map(stored.map((row) => [keyOf(row, key), row]))
}

export function isNewer({ version }: ExportedTable, row: Row, stored: Row): boolean {
  return version !== undefined && String(row[version]) > String(stored[version])
}

function withLocalColumns({ organizationId }: Scope, table: ExportedTable, row: Row): Row {
  const unindexed = table.name === "traces" && { needsIndexing: 1, searchId: null }
  return { ...row, ...unindexed, organizationId }
}

/** Inserts the rows that clash with none that is stored, and says how many those were. */
export async function addRows(scope: Scope, table: ExportedTable, rows: Row[]): Promise<number> {
  if (table.name === "spans") {
    const spans = rows.map((row) => withLocalColumns(scope, table, row) as SpanRow)
    const findOriginals: FindOriginals = (ids) => originalIdsOf(scope, ids)
    return (await writeSpans(scope, spans, { listNew: true, findOriginals })).length
  }
  let added = 0
  for (const chunk of chunks(rows, 100)) {
    const { numInsertedOrUpdatedRows } = await anyTables(scope.db)
      .insertInto(table.name)
      .values(chunk.map((row) => withLocalColumns(scope, table, row)))
      .onConflict((conflict) => conflict.doNothing())
      .executeTakeFirstOrThrow()
    added += Number(numInsertedOrUpdatedRows)
  }
  return added
}

export async function replaceRows(scope: Scope, table: ExportedTable, rows: Row[]): Promise<void> {
  const unique = new Map(rows.map((row) => [keyOf(row, table.key), row]))
  const values = [...unique.values()].map((row) => withLocalColumns(scope, table, row))
  await upsertRows(scope, table.name as PortableTable, values, table.key as never[])
}
