import { now } from "../../base/db/columns"
import { updateOwn } from "../../base/db/own-rows"
import type { Scope } from "../../base/scope"
import type { Job, JobHandler } from "../../jobs/job"
import { getTraces } from "../../traces/queries"
import { judgeCriterion } from "../judge/judge-criterion"
import type { Judgement } from "../verdicts/judgement"
import { type NewGraderVerdict, putGraderVerdicts } from "./grader-verdicts"
import { getGraderRow } from "./queries"
import type { Evaluation, GradingPayload } from "./queue-grading"
import { wordedAt } from "./wordings"

type Grade = Omit<NewGraderVerdict, keyof Evaluation>

/** A grader has no third answer, so anything short of an evidenced pass is a fail. */
function toGrade({ outcome, annotation: reason, confidence, judgeModel }: Judgement): Grade {
  if (outcome === "skipped") return { verdict: null, reason, skipped: 1 }
  if (outcome === "error") return { verdict: null, reason }
  if (outcome === "pass") return { verdict: "pass", reason, confidence, judgeModel }
  const failureDiagnostic =
    outcome === "abstained" ? "The trace holds no evidence either way." : reason
  return { verdict: "fail", reason, failureDiagnostic, confidence, judgeModel }
}

async function saveGrade(scope: Scope, job: Job<GradingPayload>, grade: Grade): Promise<void> {
  const { traceId, graderId, revision = 1, rerunId } = job.payload
  // A trace that was deleted while it waited needs no verdict, and is no failure of the run.
  if (!(await getTraces(scope, [traceId])).has(traceId)) return
  await putGraderVerdicts(scope, [{ traceId, graderId, revision, ...grade }])
  if (!rerunId) return
  const failure = grade.verdict ? null : `Trace ${traceId} was not graded. ${grade.reason}`
  await updateOwn(scope, "graderReruns", { id: rerunId })
    .set(({ fn, val }) => ({ updatedAt: now(), error: fn.coalesce("error", val(failure)) }))
    .execute()
}

export const gradingJob: JobHandler<GradingPayload> = {
  async run(scope, job, signal) {
    const { traceId, graderId, revision = 1 } = job.payload
    const grader = await wordedAt(scope, await getGraderRow(scope, graderId), revision)
    const { evaluationFocus, name, passCriteria, failCriteria, model } = grader
    const claim = { assertion: evaluationFocus ?? name, passCriteria, failCriteria }
    const judgement = await judgeCriterion(scope, { traceId, claim, model, signal })
    return (transaction) => saveGrade(transaction, job, toGrade(judgement))
  },
  fail: (scope, job, reason) => saveGrade(scope, job, { verdict: null, reason }),
}
