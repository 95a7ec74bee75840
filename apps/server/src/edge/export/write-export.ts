import { setImmediate } from "node:timers/promises"
import { getMember, ownerIdOf } from "../../access/organizations/members"
import { splitBySize } from "../../base/db/chunks"
import { isOneOf, lockRows } from "../../base/db/dialect"
import { inTransaction, type Scope } from "../../base/scope"
import { readSpans } from "../../traces/spans/stored-spans"
import {
  anyTables,
  childrenOf,
  type ExportedTable,
  PARENT_TABLES,
  type Row,
} from "./exported-tables"
import { END_LINE, HEADER_LINE, OWNER_ID, type RowLine, withMappedIds } from "./format"
import type { Selection } from "./selection"

const PAGE_ROWS = 200
/** Small, because ingestion waits while a part is read and written out. */
const CHARS_PER_READ = 250_000
/** A row of these tables may have thousands of child rows. */
const TABLES_WITH_MANY_CHILDREN = ["datasets", "experiments"]

/** Rows are sorted here, because the two databases sort text differently. */
function byKey({ key }: ExportedTable): (a: Row, b: Row) => number {
  return (a, b) => {
    const column = key.find((name) => a[name] !== b[name])
    if (column === undefined) return 0
    return (a[column] ?? "") < (b[column] ?? "") ? -1 : 1
  }
}

/** Reads rows and their child rows in one transaction, so that a trace agrees with its spans. */
function readFamilies(
  caller: Scope,
  table: ExportedTable,
  ids: string[],
  selection: Selection,
): Promise<RowLine[]> {
  return inTransaction(caller, async (scope) => {
    const { db, organizationId } = scope
    const parents = anyTables(db)
      .selectFrom(table.name)
      .select(table.columns)
      .where("organizationId", "=", organizationId)
      .where(isOneOf(db, "id", ids))
      .orderBy("id")
    const lines = (await lockRows(db, parents).execute()).map((row) => [{ table, row }])
    const families = new Map(lines.map((family) => [family[0]?.row.id, family]))
    for (const [child, column] of childrenOf(table)) {
      const condition = selection.rowsOf(child.name)
      if (!condition) continue
      const query = anyTables(db)
        .selectFrom(child.name)
        .where("organizationId", "=", organizationId)
        .where(isOneOf(db, column, ids))
        .where(condition)
      const rows = (await (child.name === "spans"
        ? readSpans(scope, query as never)
        : query.selectAll().execute())) as Row[]
      for (const stored of rows.sort(byKey(child))) {
        const row = Object.fromEntries(child.columns.map((name) => [name, stored[name] ?? null]))
        families.get(row[column])?.push({ table: child, row })
      }
    }
    return lines.flat()
  })
}

async function* readTable(
  scope: Scope,
  table: ExportedTable,
  selection: Selection,
): AsyncGenerator<RowLine[]> {
  const condition = selection.rowsOf(table.name)
  for (let after = ""; condition; ) {
    const page = await anyTables(scope.db)
      .selectFrom(table.name)
      .select(table.name === "traces" ? ["id", "payloadChars"] : ["id"])
      .where("organizationId", "=", scope.organizationId)
      .where("id", ">", after)
      .where(condition)
      .orderBy("id")
      .limit(TABLES_WITH_MANY_CHILDREN.includes(table.name) ? 1 : PAGE_ROWS)
      .execute()
    if (page.length === 0) return
    for (const batch of splitBySize(page, (row) => Number(row.payloadChars ?? 0), CHARS_PER_READ)) {
      const ids = batch.map(({ id }) => String(id))
      yield await readFamilies(scope, table, ids, selection)
    }
    after = String(page.at(-1)?.id)
  }
}

/** The export's text, a part at a time. The same records always give the same bytes. */
export async function* writeExport(scope: Scope, selection: Selection): AsyncGenerator<string> {
  const owner = await getMember(scope, await ownerIdOf(scope))
  const ids = new Map(owner.email ? [] : [[owner.id, OWNER_ID]])
  yield `${HEADER_LINE}\n`
  for (const parentTable of PARENT_TABLES) {
    for await (const lines of readTable(scope, parentTable, selection)) {
      // A shared payload takes up its whole length once it is written, so each is then let go.
      lines.reverse()
      while (lines.length > 0) {
        const { table, row } = lines.pop() as RowLine
        if (table.name === "members" && ids.has(String(row.id))) continue
        const turns = table.name === "traces" && selection.partialSessions?.get(row.sessionId)
        if (turns) row.exportedOfTurns = Math.max(turns, Number(row.exportedOfTurns))
        yield `${JSON.stringify({ table: table.name, row: withMappedIds(row, ids) })}\n`
      }
      await setImmediate()
    }
  }
  yield `${END_LINE}\n`
}
