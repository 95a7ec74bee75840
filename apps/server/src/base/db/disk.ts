// SQLite writes every change to its log first, so on a disk with no room left even a deletion
// fails. The server therefore stops taking traces while there is still room to delete some.
import { statfsSync } from "node:fs"
import { sql } from "kysely"
import { wholeNumber } from "../lib/read-settings"
import type { Database } from "./database"
import { DiskFullError } from "./failures"
import type { DatabaseOptions } from "./open-database"

const MB = 1_000_000
const DEFAULT_RESERVE_BYTES = 256 * MB
const MAX_RESERVE_MB = 1_000_000_000
const TRIAL_WRITE_BYTES = MB

export interface Disk {
  /** Throws a `DiskFullError` when there is no room for more traces. */
  requireRoom(): Promise<void>
  /** Notes that a write found no room. A quota can cause that on a disk that looks empty. */
  noteFull(): void
}

/** Undefined when the setting is absent. Throws if it is malformed. */
export function readReserveBytes(env: Record<string, string | undefined>): number | undefined {
  const text = env.BITFAB_DISK_RESERVE_MB?.trim()
  if (!text) return undefined
  const { data, error } = wholeNumber(0, MAX_RESERVE_MB, 0).safeParse(text)
  if (error) throw new Error(`BITFAB_DISK_RESERVE_MB ${error.issues[0]?.message}.`)
  return data * MB
}

/** The database's file never shrinks. What a deletion frees in it is used for the next traces. */
async function reusableBytes(db: Database): Promise<number> {
  const { rows } = await sql<{ bytes: number }>`select freelist_count * page_size as bytes
    from pragma_freelist_count, pragma_page_size`.execute(db)
  return rows[0]?.bytes ?? 0
}

function tryWriting(db: Database): Promise<void> {
  return db.transaction().execute(async (transaction) => {
    await sql`create table "trialWrite" as select zeroblob(${sql.lit(TRIAL_WRITE_BYTES)})`.execute(
      transaction,
    )
    await sql`drop table "trialWrite"`.execute(transaction)
  })
}

/** PostgreSQL's disk cannot be seen from here, so it always counts as having room. */
export function watchDisk(
  db: Database,
  { dataDir, databaseUrl }: DatabaseOptions,
  reserveBytes: number | undefined,
): Disk {
  let hasFailed = false
  return {
    async requireRoom(): Promise<void> {
      if (databaseUrl !== undefined) return
      if (hasFailed) await tryWriting(db)
      hasFailed = false
      const { bavail, blocks, bsize } = statfsSync(dataDir)
      const reserve = reserveBytes ?? Math.min(DEFAULT_RESERVE_BYTES, (blocks * bsize) / 10)
      const missing = reserve - bavail * bsize
      if (missing <= 0 || missing <= (await reusableBytes(db))) return
      throw new DiskFullError(`less than the reserve of ${Math.ceil(reserve / MB)} MB is free`)
    },
    noteFull(): void {
      hasFailed = true
    },
  }
}
