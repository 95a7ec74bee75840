import { errorMessage } from "@bitfab/core"
import { Kysely, type Logger, sql } from "kysely"
import { connectionAdvice } from "./connection-advice"
import type { Database, Tables } from "./database"
import { displayUrl } from "./database-url"
import { isPostgres } from "./dialect"
import { ConnectionError } from "./failures"
import { migrate } from "./migrate"

export interface DatabaseOptions {
  /** Holds the SQLite database, unless `databaseUrl` is given. */
  dataDir: string
  /** A `postgres://` URL. */
  databaseUrl?: string
  /** Sees every statement that runs. */
  onQuery?: Logger
}

/** Where the data is, in a form that is safe to print. */
export function describeDatabase({ dataDir, databaseUrl }: DatabaseOptions): string {
  return databaseUrl === undefined ? dataDir : displayUrl(databaseUrl)
}

/** Connects to the database as it is. Only the driver that it needs is loaded. */
export async function connect(
  { dataDir, databaseUrl, onQuery }: DatabaseOptions,
  purpose?: "reading" | "migrating",
): Promise<Database> {
  const dialect =
    databaseUrl === undefined
      ? (await import("./sqlite")).sqliteDialect(dataDir, { readonly: purpose === "reading" })
      : (await import("./postgres")).postgresDialect(databaseUrl, {
          noQueryTimeout: purpose === "migrating",
        })
  return new Kysely<Tables>({ dialect, log: onQuery })
}

async function requireUnicode(db: Database): Promise<void> {
  const { rows } = await sql<{ server_encoding: string }>`show server_encoding`.execute(db)
  const encoding = rows[0]?.server_encoding
  // SQL_ASCII stores whatever bytes it is sent.
  if (encoding === "UTF8" || encoding === "SQL_ASCII") return
  throw new Error(`its encoding is ${encoding}. Create a database with the encoding UTF8.`)
}

async function requireTables(db: Database): Promise<void> {
  const tables = await db.introspection.getTables()
  if (tables.some(({ name }) => name === "apiKeys")) return
  throw new Error("it holds no Bitfab tables. Run `bitfab serve` on it once to create them.")
}

/** Opens the database, creating it or bringing it up to date first. */
export async function openDatabase(
  options: DatabaseOptions & { mustExist?: boolean },
): Promise<Database> {
  const place = describeDatabase(options)
  let migrating: Database | undefined
  try {
    migrating = await connect(options, "migrating")
    if (isPostgres(migrating)) await requireUnicode(migrating)
    if (options.mustExist) await requireTables(migrating)
    await migrate(migrating)
  } catch (error) {
    const advice = error instanceof ConnectionError ? `. ${connectionAdvice(error)}` : ""
    throw new Error(`Cannot open the database at ${place}: ${errorMessage(error)}${advice}`)
  } finally {
    await migrating?.destroy()
  }
  return connect(options)
}
