import { type CreateTableBuilder, type Kysely, type RawBuilder, sql } from "kysely"
import { isPostgres } from "../dialect"

type ColumnType = "text" | "integer" | "bigint" | "double precision"
/** A trailing "?" allows null. */
type Columns = Record<string, ColumnType | `${ColumnType}?`>

interface TableDefinition {
  columns: Columns
  primaryKey: string[]
  unique?: string[][]
  indexes?: string[][]
}

/** SQLite orders text by its bytes and gives every integer 64 bits, so PostgreSQL must too. */
const POSTGRES_TYPES: Record<string, string> = { text: 'text collate "C"', integer: "bigint" }

function dataTypeOf(db: Kysely<unknown>, type: Columns[string]): RawBuilder<unknown> {
  const plain = type.replace("?", "")
  return sql.raw((isPostgres(db) && POSTGRES_TYPES[plain]) || plain)
}

/** Adds columns to a table. The rows that it has get `initial`, or else null. */
export async function addColumns(
  db: Kysely<unknown>,
  name: string,
  columns: Columns,
  initial: number | null = null,
): Promise<void> {
  for (const [column, type] of Object.entries(columns)) {
    await db.schema
      .alterTable(name)
      .addColumn(column, dataTypeOf(db, type), (builder) =>
        (type.endsWith("?") ? builder : builder.notNull()).defaultTo(initial),
      )
      .execute()
  }
}

/** Creates a table and its indexes, in terms that mean the same on SQLite and PostgreSQL. */
export async function defineTable(
  db: Kysely<unknown>,
  name: string,
  { columns, primaryKey, unique = [], indexes = [] }: TableDefinition,
): Promise<void> {
  let table: CreateTableBuilder<string, string> = db.schema.createTable(name)
  for (const [column, type] of Object.entries(columns)) {
    table = table.addColumn(column, dataTypeOf(db, type), (builder) =>
      type.endsWith("?") ? builder : builder.notNull(),
    )
  }
  await table.addPrimaryKeyConstraint(`${name}_key`, primaryKey).execute()
  for (const [position, indexed] of [...unique, ...indexes].entries()) {
    const index = db.schema.createIndex(`${name}_index_${position}`).on(name).columns(indexed)
    await (position < unique.length ? index.unique() : index).execute()
  }
}
