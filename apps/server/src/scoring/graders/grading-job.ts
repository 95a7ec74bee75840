import { now } from "../../base/db/columns"
import { updateOwn } from "../../base/db/own-rows"
import { groupBy } from "../../base/lib/group-by"
import type { Scope } from "../../base/scope"
import type { JobHandler } from "../../jobs/job"
import { getTraceColumns } from "../../traces/queries"
import { judgeCriterion } from "../judge/judge-criterion"
import type { Judgement } from "../verdicts/judgement"
import { putGraderVerdicts, toGrade } from "./grader-verdicts"
import { getGraderRow } from "./queries"
import type { GradingPayload } from "./queue-grading"
import { wordedAt } from "./wordings"

export type Graded = GradingPayload & { judgement: Judgement }

/** A rule that cannot tell has done its work. The judge, when it skips, has given nothing. */
function failureOf({ traceId, judgement }: Graded, isRule: boolean): string[] {
  const { outcome, annotation } = judgement
  const hasFailed = outcome === "error" || (outcome === "skipped" && !isRule)
  return hasFailed ? [`Trace ${traceId} was not graded. ${annotation}`] : []
}

/** Stores the results of jobs, and moves on the reruns that asked for them. */
export async function saveGrades(
  scope: Scope,
  all: Graded[],
  { areRules = false } = {},
): Promise<void> {
  const traceIds = all.map(({ traceId }) => traceId)
  const traces = await getTraceColumns(scope, traceIds, [])
  // A trace that was deleted while it waited needs no verdict, and is no failure of the run.
  const graded = all.filter(({ traceId }) => traces.has(traceId))
  await putGraderVerdicts(
    scope,
    graded.map(({ traceId, graderId, revision = 1, judgement }) => ({
      traceId,
      graderId,
      revision,
      ...toGrade(judgement),
    })),
  )
  for (const [id, own] of groupBy(graded, ({ rerunId }) => rerunId)) {
    if (!id) continue
    const [failure = null] = own.flatMap((each) => failureOf(each, areRules))
    await updateOwn(scope, "graderReruns", { id })
      .set(({ fn, val }) => ({ updatedAt: now(), error: fn.coalesce("error", val(failure)) }))
      .execute()
  }
}

export const gradingJob: JobHandler<GradingPayload> = {
  async run(scope, { payload }, signal) {
    const { traceId, graderId, revision = 1 } = payload
    const grader = await wordedAt(scope, await getGraderRow(scope, graderId), revision)
    const { evaluationFocus, name, passCriteria, failCriteria, model } = grader
    const claim = { assertion: evaluationFocus ?? name, passCriteria, failCriteria }
    const judgement = await judgeCriterion(scope, { traceId, claim, model, signal })
    return (transaction) => saveGrades(transaction, [{ ...payload, judgement }])
  },
  fail: (scope, { payload }, annotation) =>
    saveGrades(scope, [{ ...payload, judgement: { outcome: "error", annotation } }]),
}
