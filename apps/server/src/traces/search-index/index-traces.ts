// Indexing follows ingestion instead of slowing it: a background task keeps up with new traces, and
// a search first indexes whatever is left, so it always sees everything that was acknowledged.

import { setImmediate } from "node:timers/promises"
import { type SqlBool, sql } from "kysely"
import { type BackgroundTask, repeat } from "../../base/background"
import { splitBySize } from "../../base/db/chunks"
import { selectOwn } from "../../base/db/own-rows"
import { waitForLull } from "../../base/lib/give-way"
import { inTransaction, type Scope, type Services } from "../../base/scope"
import { getTraceColumns } from "../queries"
import { writeToSearch } from "./term-index"
import { TraceTerms } from "./trace-terms"
import { readTraceTexts, TEXT_COLUMNS } from "./trace-texts"

const INDEX_INTERVAL_MS = 1000
const TRACES_PER_PASS = 200
const CHARS_PER_COMMIT = 2_000_000
const NEEDS_INDEXING = sql<SqlBool>`"needsIndexing" = 1`

const COLUMNS = [...TEXT_COLUMNS, "createdAt", "rootSpanId", "searchId", "needsIndexing"] as const

function indexTraces(organization: Scope, ids: string[]): Promise<void> {
  return inTransaction(organization, async (scope) => {
    const locked = await getTraceColumns(scope, ids, COLUMNS, { lock: true })
    const traces = [...locked.values()].filter((trace) => trace.needsIndexing)
    const entries = new Map(traces.map((trace) => [trace.id, new TraceTerms(trace)]))
    for await (const part of readTraceTexts(scope, traces)) entries.get(part.traceId)?.add(part)
    await writeToSearch(
      scope,
      traces.map((trace) => ({ trace, terms: entries.get(trace.id)?.list() ?? [] })),
    )
  })
}

/**
 * Indexes the organization's changed traces. Those that arrive meanwhile do not prolong it.
 * A background pass gives the signal that stops it.
 */
export async function catchUpIndex(scope: Scope, background?: AbortSignal): Promise<void> {
  const due = selectOwn(scope, "traces")
    .select(["id", "payloadChars"])
    .where(NEEDS_INDEXING)
    // A trace that is still arriving would be indexed again with every batch.
    .$if(background !== undefined, (query) => query.where("status", "<>", "pending"))
  const latest = await due
    .select("createdAt")
    .orderBy("createdAt", "desc")
    .limit(1)
    .executeTakeFirst()
  if (!latest) return
  const next = due
    .where("createdAt", "<=", latest.createdAt)
    .orderBy("createdAt")
    .limit(TRACES_PER_PASS)
  for (let isFull = true; isFull; ) {
    const rows = await next.execute()
    for (const batch of splitBySize(rows, (row) => row.payloadChars, CHARS_PER_COMMIT)) {
      // SQLite answers synchronously, so without a pause no request would be served until the end.
      // Ingestion comes first under load: senders drop what they cannot deliver, but the index can wait.
      await (background ? waitForLull(background) : setImmediate())
      if (background?.aborted) return
      await indexTraces(
        scope,
        batch.map(({ id }) => id),
      )
    }
    isFull = rows.length === TRACES_PER_PASS
  }
}

async function indexAll(services: Services, signal: AbortSignal): Promise<void> {
  const organizations = await services.db
    .selectFrom("traces")
    .select("organizationId")
    .distinct()
    .where(NEEDS_INDEXING)
    .execute()
  for (const { organizationId } of organizations) {
    await catchUpIndex({ ...services, organizationId }, signal)
  }
}

export function startIndexer(services: Services): BackgroundTask {
  return repeat("indexing traces for search", INDEX_INTERVAL_MS, (stopping) =>
    indexAll(services, stopping),
  )
}
