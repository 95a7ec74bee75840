import Sqlite from "better-sqlite3"
import {
  type Dialect,
  type DialectAdapter,
  SqliteAdapter,
  type SqliteDatabase,
  SqliteDialect,
  type SqliteStatement,
} from "kysely"
import { storableParameter } from "./columns"
import { databaseFile, prepareDataFolder } from "./data-folder"
import { WRITES_SHADOW_TABLE } from "./dialect"

const MAX_CACHED_STATEMENTS = 500
const BUSY_TIMEOUT_MS = 30_000

/** SQLite can roll back a schema change. Kysely only migrates in a transaction when told so. */
class TransactionalAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true
  }
}

class TransactionalDialect extends SqliteDialect {
  override createAdapter(): DialectAdapter {
    return new TransactionalAdapter()
  }
}

/** The database of a folder that has one, as a connection that cannot write. */
export function openForReading(dataDir: string): Sqlite.Database {
  const sqlite = new Sqlite(databaseFile(dataDir), { timeout: BUSY_TIMEOUT_MS, readonly: true })
  // Any write empties a reader's cache, so a large one would only take up memory.
  sqlite.pragma("cache_size = -2000")
  return sqlite
}

function openForWriting(dataDir: string): Sqlite.Database {
  const sqlite = new Sqlite(prepareDataFolder(dataDir), { timeout: BUSY_TIMEOUT_MS })
  // The page size cannot change once the database is in WAL mode.
  sqlite.pragma("page_size = 16384")
  sqlite.pragma("journal_mode = WAL")
  sqlite.pragma("synchronous = FULL")
  sqlite.pragma("foreign_keys = ON")
  // Always, since every update frees a copy of its row that deleting the trace later would miss.
  sqlite.pragma("secure_delete = ON")
  // Index pages change in every commit, and a longer log has them copied to the database less often.
  sqlite.pragma("wal_autocheckpoint = 3000")
  // A long read makes the log grow, and without a limit its file would never shrink again.
  sqlite.pragma("journal_size_limit = 67108864")
  return sqlite
}

export function sqliteDialect(dataDir: string, { readonly = false } = {}): Dialect {
  const sqlite = readonly ? openForReading(dataDir) : openForWriting(dataDir)
  return new TransactionalDialect({ database: withStatementCache(sqlite) })
}

/** The driver takes twice as long to build a row as it does to list its values. */
function rowBuilder(statement: Sqlite.Statement): (values: unknown) => object {
  const names = statement
    .raw()
    .columns()
    .map(({ name }) => name)
  const blank = Object.fromEntries(names.map((name) => [name, null]))
  return (values) => {
    const row: Record<string, unknown> = { ...blank }
    names.forEach((name, at) => {
      row[name] = (values as unknown[])[at]
    })
    return row
  }
}

function prepare(sqlite: Sqlite.Database, sql: string): SqliteStatement {
  // A deferred transaction fails, without waiting, if another process writes before it does.
  const statement = sqlite.prepare(sql === "begin" ? "begin immediate" : sql)
  const { reader } = statement
  const toRow = reader ? rowBuilder(statement) : Object
  return {
    reader,
    all: (parameters) => statement.all(...parameters.map(storableParameter)).map(toRow),
    run(parameters) {
      // On a full disk SQLite rolls back by itself. A second rollback would fail, and hide the cause.
      if (sql === "rollback" && !sqlite.inTransaction) return { changes: 0, lastInsertRowid: 0 }
      return statement.run(...parameters.map(storableParameter))
    },
    *iterate(parameters) {
      for (const values of statement.iterate(...parameters.map(storableParameter))) {
        yield toRow(values)
      }
    },
  }
}

/** The driver's guard is lifted for this one statement. */
function prepareUnguarded(sqlite: Sqlite.Database, sql: string): SqliteStatement {
  const unguarded = <T>(work: () => T): T => {
    sqlite.unsafeMode(true)
    try {
      return work()
    } finally {
      sqlite.unsafeMode(false)
    }
  }
  const statement = unguarded(() => prepare(sqlite, sql))
  return { ...statement, run: (parameters) => unguarded(() => statement.run(parameters)) }
}

function withStatementCache(sqlite: Sqlite.Database): SqliteDatabase {
  const statements = new Map<string, SqliteStatement>()
  return {
    close: () => sqlite.close(),
    prepare(sql) {
      if (sql.startsWith(WRITES_SHADOW_TABLE)) return prepareUnguarded(sqlite, sql)
      const statement = statements.get(sql) ?? prepare(sqlite, sql)
      if (statements.size >= MAX_CACHED_STATEMENTS) statements.clear()
      statements.set(sql, statement)
      return statement
    },
  }
}
