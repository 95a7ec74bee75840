import type { AssertionRow } from "../../base/db/tables/assertions"
import type { Scope } from "../../base/scope"
import { enqueueJobs, type NewJob } from "../../jobs/queue"
import type { Wording } from "../assertions/wordings"
import { loadVerdicts } from "./queries"
import { verdictKey } from "./rules"

/** Decides some of a trace's checks. */
export const CHECKS_JOB = "decideChecks"
/** Asks the judge about one assertion on one trace. With no judge, it waits for one. */
export const ASSERTION_JOB = "judgeAssertion"

export interface ChecksPayload {
  assertionIds: string[]
  /** In the same order. A job that an earlier release queued has none, and means the latest. */
  revisions?: number[]
}

export interface AssertionPayload {
  traceId: string
  assertionId: string
  revision: number
}

export interface JudgingRequest {
  traceId: string
  experimentId: string | null
  assertions: Pick<AssertionRow, "id" | "revision" | "check">[]
}

/** An experiment's wordings are judged whatever becomes of them, and others only while approved. */
export function isStillDue(
  { experimentId }: Pick<JudgingRequest, "experimentId">,
  wording: Wording | undefined,
): wording is Wording {
  if (!wording || wording.state === "lost") return false
  return experimentId !== null || wording.state === "approved"
}

function judgingJobs({ traceId, experimentId, assertions }: JudgingRequest): NewJob[] {
  const jobs = assertions
    .filter((row) => !row.check)
    .map(({ id: assertionId, revision }): NewJob => {
      const payload: AssertionPayload = { traceId, assertionId, revision }
      return { kind: ASSERTION_JOB, id: verdictKey(payload), payload, traceId, experimentId }
    })
  const checks = assertions.filter((row) => row.check)
  if (checks.length === 0) return jobs
  const payload: ChecksPayload = {
    assertionIds: checks.map((row) => row.id),
    revisions: checks.map((row) => row.revision),
  }
  return [{ kind: CHECKS_JOB, payload, traceId, experimentId }, ...jobs]
}

export function queueJudging(scope: Scope, requests: JudgingRequest[]): Promise<void> {
  return enqueueJobs(scope, requests.flatMap(judgingJobs))
}

/** Queues assertions to be judged on their own trace, unless they have a verdict there. */
export async function queueBaselines(
  scope: Scope,
  traceId: string,
  assertions: AssertionRow[],
): Promise<void> {
  const stored = (await loadVerdicts(scope, [traceId])).get(traceId) ?? []
  // The server's own skips and failures are worth another try.
  const settled = stored.filter(
    ({ outdated, writtenBy, outcome }) =>
      !outdated && (writtenBy === "caller" || (outcome !== "skipped" && outcome !== "error")),
  )
  const settledIds = new Set(settled.map((verdict) => verdict.assertionId))
  const open = assertions.filter((assertion) => !settledIds.has(assertion.id))
  await queueJudging(scope, [{ traceId, experimentId: null, assertions: open }])
}
