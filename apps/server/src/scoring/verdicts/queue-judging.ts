import type { AssertionRow } from "../../base/db/tables/assertions"
import type { Scope } from "../../base/scope"
import { enqueueJobs, type NewJob } from "../../jobs/queue"
import { assertionsOf, isApproved } from "../assertions/queries"
import { serverVerdict } from "./judgement"
import { loadVerdicts, putVerdicts } from "./queries"
import { verdictKey } from "./rules"

/** Decides some of a trace's checks. */
export const CHECKS_JOB = "decideChecks"
/** Asks the judge about one assertion on one trace. */
export const ASSERTION_JOB = "judgeAssertion"
/** A trace with a job of one of these kinds still has an assertion verdict coming. */
export const JUDGING_JOB_KINDS = [CHECKS_JOB, ASSERTION_JOB]

export interface ChecksPayload {
  assertionIds: string[]
}

export interface AssertionPayload {
  traceId: string
  assertionId: string
  revision: number
}

interface JudgedTrace {
  traceId: string
  experimentId: string | null
}

/** With no judge, assertions that need one get no job, and stay awaiting a verdict. */
function judgingJobs(scope: Scope, trace: JudgedTrace, assertions: AssertionRow[]): NewJob[] {
  const { traceId, experimentId } = trace
  const needingJudge = scope.judge.models.length > 0 ? assertions.filter((row) => !row.check) : []
  const jobs = needingJudge.map(({ id: assertionId, revision }): NewJob => {
    const payload: AssertionPayload = { traceId, assertionId, revision }
    return { kind: ASSERTION_JOB, id: verdictKey(payload), payload, traceId, experimentId }
  })
  const payload: ChecksPayload = {
    assertionIds: assertions.filter((row) => row.check).map((row) => row.id),
  }
  if (payload.assertionIds.length === 0) return jobs
  return [{ kind: CHECKS_JOB, payload, traceId, experimentId }, ...jobs]
}

/** Queues every approved assertion to be judged on each of these replays. */
export async function queueAssertionJudging(scope: Scope, traces: JudgedTrace[]): Promise<void> {
  const traceIds = traces.map((trace) => trace.traceId)
  const assertions = await assertionsOf(scope, traceIds)
  const jobs = traces.flatMap((trace) =>
    judgingJobs(scope, trace, assertions.get(trace.traceId)?.filter(isApproved) ?? []),
  )
  await enqueueJobs(scope, jobs)
}

/** Queues assertions to be judged on their own trace, unless they have a verdict there. */
export async function queueBaselines(
  scope: Scope,
  traceId: string,
  assertions: AssertionRow[],
): Promise<void> {
  const stored = (await loadVerdicts(scope, [traceId])).get(traceId) ?? []
  // A verdict that the server skipped or failed to reach is tried again.
  const settled = stored.filter(
    ({ outdated, writtenBy, outcome }) =>
      !outdated && (writtenBy === "caller" || (outcome !== "skipped" && outcome !== "error")),
  )
  const settledIds = new Set(settled.map((verdict) => verdict.assertionId))
  const open = assertions.filter((assertion) => !settledIds.has(assertion.id))
  await enqueueJobs(scope, judgingJobs(scope, { traceId, experimentId: null }, open))
}

/** Withholds a verdict on every approved assertion of each replay, and records why. */
export async function skipVerdicts(
  scope: Scope,
  traces: { traceId: string; reason: string }[],
): Promise<void> {
  const reasons = new Map(traces.map(({ traceId, reason }) => [traceId, reason]))
  const assertions = await assertionsOf(scope, [...reasons.keys()])
  const verdicts = [...reasons].flatMap(([traceId, annotation]) =>
    (assertions.get(traceId) ?? [])
      .filter(isApproved)
      .map((assertion) => serverVerdict(traceId, assertion, { outcome: "skipped", annotation })),
  )
  await putVerdicts(scope, verdicts)
}
