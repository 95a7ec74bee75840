import type { RouteName } from "@bitfab/api/contract"
import pLimit from "p-limit"
import { Tinypool } from "tinypool"
import type { DatabaseOptions } from "../../base/db/open-database"
import { HttpError, tooBusy } from "../../base/http/errors"
import { logFailure } from "../../base/log"
import type { Caller, Services } from "../../base/scope"
import type { ReadAnswer, ReadTask, ThreadSettings } from "./messages"
import { slowRoutes } from "./slow-routes"

/** Each takes 30 to 60 MB, and a second could take the server past 250 MB. */
const DEFAULT_THREADS = 1
/** A long scan pauses between its batches, and the thread's other reads get their turn. */
const READS_PER_THREAD = 4
const MAX_WAITING_READS = 1000
const IDLE_MS = 5 * 60_000
const IS_SOURCE = import.meta.url.endsWith(".ts")
const ENTRY = new URL(IS_SOURCE ? "../../read-thread.source.js" : "read-thread.js", import.meta.url)

/** Keeps slow reads off the thread that ingests. */
export interface ReadPool {
  serves(route: RouteName): boolean
  /** Answers a route that it serves, as JSON text. */
  read(route: RouteName, caller: Caller, input: unknown): Promise<string>
  close(): Promise<void>
}

function readThreadCount(env: Services["env"]): number {
  const setting = env.BITFAB_READ_THREADS?.trim() || String(DEFAULT_THREADS)
  if (/^\d{1,2}$/.test(setting)) return Number(setting)
  throw new Error("BITFAB_READ_THREADS must be a whole number from 0 to 99.")
}

function startPool(maxThreads: number, workerData: ThreadSettings): Tinypool {
  const pool = new Tinypool({
    execArgv: IS_SOURCE ? ["--conditions=bitfab-source"] : [],
    workerData,
    minThreads: 0,
    maxThreads,
    concurrentTasksPerWorker: READS_PER_THREAD,
    idleTimeout: IDLE_MS,
    // With atomics an idle thread blocks, and would not hear that a connection has closed.
    useAtomics: false,
    resourceLimits: { maxYoungGenerationSizeMb: 6 },
  })
  return pool.on("error", (error: unknown) => logFailure("a read thread failed", error))
}

/** Threads start when they are first needed, and end after five idle minutes. */
export function createReadPool(database: DatabaseOptions, env: Services["env"]): ReadPool {
  const { dataDir, databaseUrl, onQuery } = database
  // A listener on this thread could not see another's statements.
  const threads = onQuery ? 0 : readThreadCount(env)
  // Reads wait here and name their own file, because the pool never answers those in its queue when
  // a thread dies, or cannot load.
  const queue = pLimit(Math.max(threads, 1) * READS_PER_THREAD)
  let pool: Tinypool | undefined
  const run = (task: ReadTask): Promise<ReadAnswer> => {
    pool ??= startPool(threads, { dataDir, databaseUrl, env: { ...env } })
    return pool.run(task, { filename: ENTRY.href })
  }
  return {
    serves: (route) => threads > 0 && route in slowRoutes,
    async read(route, { organizationId, memberId }, input) {
      if (queue.pendingCount >= MAX_WAITING_READS) throw tooBusy()
      const answer = await queue(run, { route, organizationId, memberId, input })
      if ("body" in answer) return answer.body
      throw new HttpError(answer.status, answer.message, answer.headers)
    },
    async close() {
      queue.clearQueue()
      await pool?.destroy()
    },
  }
}
