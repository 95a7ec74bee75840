import { sql } from "kysely"
import type { Database } from "./database"
import { isPostgres } from "./dialect"

/** Runs reads that all see the database at one instant, and that lock no row against a writer. */
export function inSnapshot<T>(pool: Database, read: (db: Database) => Promise<T>): Promise<T> {
  const begin = isPostgres(pool)
    ? sql`begin isolation level repeatable read read only`
    : sql`begin deferred`
  // Not one of Kysely's transactions, inside which our queries lock what they read.
  return pool.connection().execute(async (db) => {
    await begin.execute(db)
    try {
      return await read(db)
    } finally {
      await sql`rollback`.execute(db)
    }
  })
}
