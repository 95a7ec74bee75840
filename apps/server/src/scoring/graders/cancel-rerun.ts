import { getMember, nameOf } from "../../access/organizations/members"
import { now } from "../../base/db/columns"
import { deleteOwn, selectOwn, updateOwn } from "../../base/db/own-rows"
import { notFound } from "../../base/http/errors"
import { groupBy } from "../../base/lib/group-by"
import { type Caller, inTransaction } from "../../base/scope"
import { noteRerunFailure } from "./grader-verdicts"
import { GRADER_JOBS, type GradingPayload } from "./queue-grading"

/** Gives how many traces it had left. The answer to a job that is running finds no job, and is dropped. */
export function cancelRerun(caller: Caller, runId: string): Promise<number> {
  return inTransaction(caller, async (scope) => {
    const run = await selectOwn(scope, "graderReruns", { id: runId })
      .select("id")
      .executeTakeFirst()
    if (!run) throw notFound("Grader rerun", runId)
    const jobs = await deleteOwn(scope, "jobs", { kind: GRADER_JOBS })
      .where("id", "like", `${runId}:%`)
      .returning("payload")
      .execute()
    if (jobs.length === 0) return 0

    const cause = `${nameOf(await getMember(scope, scope.memberId))} cancelled the rerun.`
    const left = jobs.map(({ payload }): GradingPayload => JSON.parse(payload))
    for (const [graderId, own] of groupBy(left, (payload) => payload.graderId)) {
      await noteRerunFailure(scope, { graderId, traceId: own.map(({ traceId }) => traceId) }, cause)
    }
    await updateOwn(scope, "graderReruns", { id: runId })
      .set(({ fn, val }) => ({ updatedAt: now(), error: fn.coalesce("error", val(cause)) }))
      .execute()
    return new Set(left.map(({ traceId }) => traceId)).size
  })
}
