import { chunks, splitBySize } from "../../base/db/chunks"
import type { GraderRow } from "../../base/db/tables/graders"
import type { TraceRow } from "../../base/db/tables/traces"
import { givingWay } from "../../base/lib/give-way"
import { log } from "../../base/log"
import { inTransaction, type Scope, type Services } from "../../base/scope"
import type { LaneControl } from "../../jobs/lane"
import {
  finishJobs,
  type Lease,
  MAX_ATTEMPTS,
  releaseJobs,
  splitByOrganization,
} from "../../jobs/lease"
import { getTraceColumns, getTraces } from "../../traces/queries"
import { loadCheckedRuns } from "../checks/checked-runs"
import { putGraderVerdicts, toGrade } from "../graders/grader-verdicts"
import { decideRule } from "../rules/decide-rule"
import { isSampled, liveGradersOf } from "./live-graders"
import { queueLiveGrading } from "./live-grading"
import type { LivePayload } from "./queue-live-scoring"
import { reportFailures } from "./report-failures"

/** Small, because no request is served during a step. */
const TRACES_PER_STEP = 100
const CHARS_PER_STEP = 1_000_000

/** Leaves out a trace that was deleted, dropped or reseeded, or that a later job has. */
async function dueTraces(scope: Scope, { jobs }: Lease): Promise<TraceRow[]> {
  const entries = jobs.flatMap(({ id, attempts, payload }) => {
    if (attempts <= MAX_ATTEMPTS) return Object.entries(JSON.parse(payload) as LivePayload)
    log("error", "live scoring gave up on some traces", { jobId: id })
    return []
  })
  const due = new Set(entries.map(String))
  const traces = await getTraces(
    scope,
    entries.map(([id]) => id),
  )
  return [...traces.values()].filter(
    ({ id, runId, spanCount }) => runId === id && due.has(String([id, spanCount])),
  )
}

/** Doing it twice changes nothing, so it need not wait for the job's own transaction. */
async function applyRules(outer: Scope, rules: GraderRow[], traces: TraceRow[]): Promise<void> {
  const parsed = rules.map((rule) => ({ rule, check: JSON.parse(rule.check as string) }))
  const verdicts = (await loadCheckedRuns(outer, traces)).flatMap((run) =>
    parsed
      .filter(({ rule }) => isSampled(rule, run.trace))
      .map(({ rule: { id: graderId, revision }, check }) => ({
        traceId: run.trace.id,
        graderId,
        revision,
        ...toGrade(decideRule(check, run)),
      })),
  )
  await inTransaction(outer, async (scope) => {
    // Another server may have stored a late span, and a newer verdict, while these were decided.
    const ids = traces.map(({ id }) => id)
    const locked = await getTraceColumns(scope, ids, ["spanCount", "runId"], { lock: true })
    const unchanged = traces.filter(
      ({ id, spanCount }) =>
        locked.get(id)?.spanCount === spanCount && locked.get(id)?.runId === id,
    )
    const unchangedIds = new Set(unchanged.map(({ id }) => id))
    const current = verdicts.filter(({ traceId }) => unchangedIds.has(traceId))
    await putGraderVerdicts(scope, current)
    await reportFailures(
      scope,
      current.filter(({ verdict }) => verdict === "fail"),
    )
  })
}

async function scoreForOrganization(
  scope: Scope,
  lease: Lease,
  signal: AbortSignal,
): Promise<void> {
  const traces = await dueTraces(scope, lease)
  const graders = await liveGradersOf(scope, traces)
  const rules = graders.filter(({ check }) => check)
  const steps = splitBySize(
    traces.filter((trace) => rules.some((rule) => isSampled(rule, trace))),
    (trace) => trace.payloadChars,
    CHARS_PER_STEP,
  ).flatMap((group) => chunks(group, TRACES_PER_STEP))
  for (const step of steps) {
    if (signal.aborted) return
    await givingWay(() => applyRules(scope, rules, step), signal)
  }
  const judged = graders.filter(({ check }) => !check)
  await finishJobs(scope, lease, (scope) => queueLiveGrading(scope, judged, traces))
}

/** Decides the live rules on traces that have arrived, and samples them for the model graders. */
export async function runLiveJobs(
  services: Services,
  lease: Lease,
  { signal }: LaneControl,
): Promise<void> {
  for (const [scope, own] of splitByOrganization(services, lease)) {
    await scoreForOrganization(scope, own, signal)
  }
  if (signal.aborted) await releaseJobs(services, lease, { delayMs: 0, countsAsAttempt: false })
}
