import { chunks } from "../../base/db/chunks"
import type { TraceRow } from "../../base/db/tables/traces"
import { groupBy } from "../../base/lib/group-by"
import type { Scope, TraceChange } from "../../base/scope"
import { enqueueJobs } from "../../jobs/queue"
import { liveGradersOf } from "./live-graders"

/** Scores some production traces with their functions' live graders. */
export const LIVE_JOB = "scoreLiveTraces"

/** By trace id, how many spans it had. A trace that has gained one since is left to a later job. */
export type LivePayload = Record<string, number>

const TRACES_PER_JOB = 100
/** Twice the interval at which OpenTelemetry's SDKs send their batches. */
const WAIT_FOR_LATE_SPANS_MS = 10_000
const MAX_AGE_MS = 24 * 3_600_000

function isProduction(trace: TraceRow): boolean {
  const { status, experimentId, originalTraceId, ingestionType, endedAtUs } = trace
  if (status !== "completed" || experimentId || originalTraceId) return false
  // An OpenTelemetry collector may be forwarding old files.
  if (ingestionType === "imported") return (endedAtUs ?? 0) / 1000 > Date.now() - MAX_AGE_MS
  return ingestionType === "captured"
}

/** A sender that does not count its spans may have more to come after the trace looks whole. */
function delayOf(trace: TraceRow): number {
  return trace.expectedSpanCount === null ? WAIT_FOR_LATE_SPANS_MS : 0
}

/** Runs in the transaction that stores the traces, to which it adds one read and a row or two. */
export async function queueLiveScoring(scope: Scope, changes: TraceChange[]): Promise<void> {
  if (scope.isHistory) return
  const arrived = changes
    .filter(
      ({ trace, becameWhole, hasNewSpans }) => (becameWhole || hasNewSpans) && isProduction(trace),
    )
    .map(({ trace }) => trace)
  const keys = new Set<unknown>(
    (await liveGradersOf(scope, arrived)).map((grader) => grader.traceFunctionKey),
  )
  const watched = arrived.filter((trace) => keys.has(trace.traceFunctionKey))
  for (const [delayMs, traces] of groupBy(watched, delayOf)) {
    const jobs = chunks(traces, TRACES_PER_JOB).map((chunk) => {
      const payload: LivePayload = Object.fromEntries(
        chunk.map(({ id, spanCount }) => [id, spanCount]),
      )
      return { kind: LIVE_JOB, payload, delayMs }
    })
    await enqueueJobs(scope, jobs)
  }
}
