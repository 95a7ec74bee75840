import { setTimeout } from "node:timers/promises"
import { sql } from "kysely"
import type { Database } from "../base/db/database"
import type { Disk } from "../base/db/disk"
import { ConnectionError } from "../base/db/failures"
import type { App } from "../base/http/handlers"

const PATIENCE_MS = 3000

async function probe(db: Database): Promise<void> {
  const answered = new AbortController()
  const silence = setTimeout(PATIENCE_MS, undefined, { signal: answered.signal }).then(() => {
    throw new ConnectionError(`it did not answer within ${PATIENCE_MS} ms`)
  })
  await Promise.race([sql`select 1`.execute(db), silence]).finally(() => answered.abort())
}

/** Healthy means that the database answers, and has room for more traces. */
export function mountHealth(app: App, db: Database, disk: Disk): void {
  app.get("/healthz", async (context) => {
    await probe(db)
    await disk.requireRoom()
    return context.json({ status: "ok" })
  })
}
