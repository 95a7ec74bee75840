import type { ParsedInput, RouteOutput } from "@bitfab/api/contract"
import { now } from "../../base/db/columns"
import { deleteOwn, selectOwn, updateOwn } from "../../base/db/own-rows"
import type { TraceRow } from "../../base/db/tables/traces"
import { badRequest, notFound } from "../../base/http/errors"
import { inTransaction, type Scope } from "../../base/scope"
import { getTrace, getTraces, metadataOf, saveTraces } from "../../traces/queries"
import { loadRoots } from "../../traces/roots"
import { removeFromSearch } from "../../traces/search-index/term-index"
import { exactContent } from "../../traces/spans/span-shapes"
import { assertionsOf, isApproved } from "../assertions/queries"
import { gradersById, isRunnable } from "../graders/queries"
import { GRADER_JOBS, LIVE_GRADING_JOB, queueGrading } from "../graders/queue-grading"
import { ASSERTION_JOB, CHECKS_JOB, queueBaselines } from "../verdicts/queue-judging"

function refuseReplay(trace: TraceRow): void {
  if (trace.originalTraceId === null) return
  throw badRequest(
    `Trace ${trace.id} is a replay. Reseed its original, ${trace.originalTraceId}, instead.`,
  )
}

export async function readReseedSource(
  scope: Scope,
  { traceId }: { traceId: string },
): Promise<RouteOutput<"GET /traces/:traceId/reseedSource">> {
  const trace = await getTrace(scope, traceId)
  refuseReplay(trace)
  const [root] = await loadRoots(scope, [trace])
  if (!root || trace.inputProblem !== null || trace.traceFunctionKey === null) {
    const reason = trace.inputProblem ?? trace.unreplayableReason ?? "It has no trace function key."
    throw badRequest(`Trace ${traceId} cannot be reseeded. ${reason}`)
  }
  const { input = null, inputMeta, data } = exactContent(root)
  return {
    traceFunctionKey: trace.traceFunctionKey,
    input,
    inputMeta,
    inputSerialized: data.input_serialized,
    metadata: metadataOf(trace),
    sessionId: trace.sessionId,
    name: trace.name,
    ingestionType: trace.ingestionType,
  }
}

function requireUsableRun(trace: TraceRow, run: TraceRow): void {
  refuseReplay(trace)
  const refusal = (fault: string): Error => badRequest(`Run ${run.id} ${fault}`)
  if (run.traceFunctionKey !== trace.traceFunctionKey) {
    throw refusal(`belongs to "${run.traceFunctionKey}", not to "${trace.traceFunctionKey}".`)
  }
  if (run.experimentId !== null) throw refusal("is part of an experiment. Seed a fresh run.")
  if (run.status !== "completed") throw refusal("has not arrived whole. Flush it, then try again.")
  if (run.hasError) throw refusal("threw an error, so the trace was left as it was.")
}

/** Goes through a temporary id, since a row-by-row swap could collide with a row that has yet to move. */
async function swapRows(
  scope: Scope,
  table: "spans" | "tracePools" | "graderVerdicts",
  a: string,
  b: string,
): Promise<void> {
  const rows = updateOwn(scope, table)
  const parked = `${a}:parked`
  await rows.set({ traceId: parked }).where("traceId", "=", a).execute()
  await rows.set({ traceId: a }).where("traceId", "=", b).execute()
  await rows.set({ traceId: b }).where("traceId", "=", parked).execute()
}

/** Verdicts are about a run, so they follow it, and past experiments go on comparing with it. */
async function moveVerdicts(scope: Scope, traceId: string, previousId: string): Promise<void> {
  await swapRows(scope, "graderVerdicts", traceId, previousId)
  await updateOwn(scope, "verdicts", { traceId }).set({ traceId: previousId }).execute()
  await updateOwn(scope, "experimentSelections", { traceId })
    .set({ previousRunTraceId: previousId })
    .where("previousRunTraceId", "is", null)
    .execute()
  // A verdict that is on its way was asked of the old run, and would land on the new one.
  await deleteOwn(scope, "jobs", {
    traceId,
    kind: [CHECKS_JOB, ASSERTION_JOB, ...GRADER_JOBS, LIVE_GRADING_JOB],
  }).execute()
  await scope.onScoringChanged(scope, { traceIds: [traceId, previousId] })
}

/** Gives the new run the baselines that the old one had. */
async function judgeAnew(scope: Scope, traceId: string, previousId: string): Promise<void> {
  const assertions = (await assertionsOf(scope, [traceId])).get(traceId) ?? []
  await queueBaselines(scope, traceId, assertions.filter(isApproved))
  const grades = await selectOwn(scope, "graderVerdicts", { traceId: previousId })
    .select("graderId")
    .execute()
  const graders = await gradersById(
    scope,
    grades.map((grade) => grade.graderId),
  )
  const evaluations = [...graders.values()]
    .filter(isRunnable)
    .map(({ id, revision }) => ({ traceId, graderId: id, revision }))
  await queueGrading(scope, evaluations, {})
}

/** The two runs trade ids, so that whatever refers to the trace now refers to its new run. */
export function reseedTrace(
  caller: Scope,
  { traceId, runTraceId }: ParsedInput<"POST /traces/:traceId/reseed">,
): Promise<RouteOutput<"POST /traces/:traceId/reseed">> {
  if (traceId === runTraceId) throw badRequest("runTraceId must name a new run, not the trace.")
  return inTransaction(caller, async (scope) => {
    const traces = await getTraces(scope, [traceId, runTraceId], { lock: true })
    const [trace, run] = [traces.get(traceId), traces.get(runTraceId)]
    if (!trace || !run) throw notFound("Trace", trace ? runTraceId : traceId)
    // A repeat of a request that already succeeded must not swap them back.
    if (trace.runId !== runTraceId) {
      requireUsableRun(trace, run)
      await removeFromSearch(scope, [trace, run])
      await swapRows(scope, "spans", traceId, runTraceId)
      await swapRows(scope, "tracePools", traceId, runTraceId)
      const changed = { needsIndexing: 1, updatedAt: now() } as const
      await saveTraces(scope, [
        { ...run, ...changed, id: traceId },
        { ...trace, ...changed, id: runTraceId },
      ])
      await moveVerdicts(scope, traceId, runTraceId)
      await judgeAnew(scope, traceId, runTraceId)
    }
    return { traceId, previousRunTraceId: runTraceId }
  })
}
