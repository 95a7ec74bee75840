import type { Scope } from "../../base/scope"
import type { Job, JobHandler } from "../../jobs/job"
import { loadWordings } from "../assertions/wordings"
import { criterionOf } from "../judge/criterion"
import { judgeCriterion } from "../judge/judge-criterion"
import { type Judgement, serverVerdict } from "./judgement"
import { putVerdicts } from "./queries"
import { type AssertionPayload, isStillDue } from "./queue-judging"

function store(scope: Scope, job: Job<AssertionPayload>, judgement: Judgement): Promise<void> {
  const { traceId, assertionId: id, revision } = job.payload
  return putVerdicts(scope, [serverVerdict(traceId, { id, revision }, judgement)])
}

export const assertionJob: JobHandler<AssertionPayload> = {
  async run(scope, job, signal) {
    const { traceId, assertionId, revision } = job.payload
    const assertion = (await loadWordings(scope, [assertionId]))(assertionId, revision)
    if (!isStillDue(job, assertion)) return undefined
    const judgement = await judgeCriterion(scope, {
      traceId,
      claim: criterionOf(assertion),
      signal,
    })
    return (scope) => store(scope, job, judgement)
  },
  fail: (scope, job, annotation) => store(scope, job, { outcome: "error", annotation }),
}
