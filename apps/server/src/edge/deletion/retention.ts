import { setImmediate } from "node:timers/promises"
import type { SelectQueryBuilder } from "kysely"
import { listOrganizations } from "../../access/organizations/organizations"
import { type BackgroundTask, repeat } from "../../base/background"
import { splitBySize } from "../../base/db/chunks"
import { now } from "../../base/db/columns"
import type { Tables } from "../../base/db/database"
import { isOneOf } from "../../base/db/dialect"
import { selectOwn } from "../../base/db/own-rows"
import { distinct } from "../../base/lib/id-lists"
import { log } from "../../base/log"
import { inTransaction, type Scope, type Services } from "../../base/scope"
import { eraseTraces } from "../../experiments/erase-traces"
import { originalIdsOf } from "../../scoring/assertions/lineage"
import { rememberUnfinished } from "../../traces/ingestion/deleted-runs"
import { getTraces } from "../../traces/queries"
import { replaysOf } from "./find-replays"
import { finishDeletion } from "./finish-deletion"

const DAY_MS = 86_400_000
const MAX_DAYS = 36_500
const SWEEP_INTERVAL_MS = 10 * 60_000
const TRACES_PER_PASS = 50

type SparingTable = "datasetTraces" | "assertions" | "verdicts" | "graderVerdicts" | "scenarios"
type SparingQuery = SelectQueryBuilder<Tables, SparingTable, { traceId: string }>

/** Undefined when traces are kept for ever. Throws if the setting is malformed. */
export function readRetentionMs(env: Services["env"]): number | undefined {
  const text = env.BITFAB_RETENTION_DAYS?.trim()
  if (!text) return undefined
  const days = /^\d+(\.\d+)?$/.test(text) ? Number(text) : 0
  if (days > 0 && days <= MAX_DAYS) return days * DAY_MS
  throw new Error(
    `BITFAB_RETENTION_DAYS must be a number of days above 0 and up to ${MAX_DAYS}, not "${text}". Leave it unset to keep traces for ever.`,
  )
}

/** Those of the traces that someone has put work into, and the replays of dataset members. */
async function sparedAmong(scope: Scope, ids: string[]): Promise<string[]> {
  const { db, organizationId } = scope
  const originalIds = await originalIdsOf(scope, ids)
  const rowsIn = (table: SparingTable, traceIds = ids): SparingQuery =>
    db
      .selectFrom(table)
      .select("traceId")
      .where("organizationId", "=", organizationId)
      .where(isOneOf(db, "traceId", traceIds))
  const members = await rowsIn("datasetTraces", [...ids, ...originalIds.values()]).execute()
  const judged = await rowsIn("assertions")
    .union(rowsIn("verdicts").where("source", "=", "human"))
    .union(rowsIn("graderVerdicts").where("humanVerdict", "is not", null))
    .union(rowsIn("scenarios").where("verdict", "is not", null))
    .execute()
  const memberIds = new Set(members.map(({ traceId }) => traceId))
  return [
    ...ids.filter((id) => memberIds.has(id) || memberIds.has(originalIds.get(id) ?? id)),
    ...judged.map(({ traceId }) => traceId),
  ]
}

/** Deletes those that are not spared, with their replays, and says how many traces went. */
function expire(organization: Scope, ids: string[]): Promise<number> {
  return inTransaction(organization, async (scope) => {
    await getTraces(scope, ids, { lock: true })
    const originalOf = await replaysOf(scope, ids)
    const spared = new Set(await sparedAmong(scope, distinct([...ids, ...originalOf.keys()])))
    // A replay goes with its original, so one that is spared keeps that too.
    for (const id of spared) spared.add(originalOf.get(id) ?? id)
    const doomed = ids.filter((id) => !spared.has(id))
    const all = distinct([...doomed, ...(await replaysOf(scope, doomed)).keys()])
    await rememberUnfinished(scope, all)
    await eraseTraces(scope, all)
    return all.length
  })
}

async function expireBefore(scope: Scope, cutoff: string, signal?: AbortSignal): Promise<number> {
  let deleted = 0
  let last = { createdAt: "", id: "" }
  while (!signal?.aborted) {
    const { createdAt, id } = last
    const rows = await selectOwn(scope, "traces")
      .select(["id", "createdAt", "payloadChars"])
      .where("createdAt", "<", cutoff)
      .where((eb) => eb(eb.refTuple("createdAt", "id"), ">", eb.tuple(createdAt, id)))
      .orderBy("createdAt")
      .orderBy("id")
      .limit(TRACES_PER_PASS)
      .execute()
    for (const run of splitBySize(rows, (row) => row.payloadChars)) {
      deleted += await expire(
        scope,
        run.map((row) => row.id),
      )
      await setImmediate()
    }
    if (rows.length < TRACES_PER_PASS) break
    last = rows.at(-1) ?? last
  }
  return deleted
}

/** Deletes the traces that have outlived the retention period, a few at a time. */
export async function expireTraces(services: Services, signal?: AbortSignal): Promise<void> {
  const retentionMs = readRetentionMs(services.env)
  if (retentionMs === undefined) return
  for (const { id: organizationId } of await listOrganizations(services.db)) {
    const deleted = await expireBefore({ ...services, organizationId }, now(-retentionMs), signal)
    if (deleted === 0) continue
    await finishDeletion({ ...services, organizationId })
    log("info", "deleted traces past the retention period", { organizationId, deleted })
  }
}

export function startRetention(services: Services): BackgroundTask {
  return repeat("the deletion of old traces", SWEEP_INTERVAL_MS, (stopping) =>
    expireTraces(services, stopping),
  )
}
