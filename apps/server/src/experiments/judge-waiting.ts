import { chunks } from "../base/db/chunks"
import { selectOwn } from "../base/db/own-rows"
import type { ExperimentRow } from "../base/db/tables/experiments"
import { badRequest } from "../base/http/errors"
import { NO_JUDGE } from "../base/judge/judge-error"
import { groupBy } from "../base/lib/group-by"
import { inTransaction, type Scope } from "../base/scope"
import { queueGrading } from "../scoring/graders/queue-grading"
import { queueJudging } from "../scoring/verdicts/queue-judging"
import { getExperimentRow } from "./queries"
import { attemptsOf } from "./results/attempts"
import { type FixedCriterion, loadInputs, type TraceInputs } from "./results/load-inputs"
import { originalMark, replayMark } from "./results/marks"

interface Waiting {
  traceId: string
  criterion: FixedCriterion & { revision: number }
}

function waitingOn(inputs: TraceInputs): Waiting[] {
  const attempts = attemptsOf(inputs)
  return inputs.criteria.flatMap(({ revision, ...rest }) => {
    if (revision === null || rest.scoredBy === "caller" || rest.scoredBy === "code") return []
    const criterion = { ...rest, revision }
    const before = originalMark(inputs, criterion)
    const replays = attempts.filter((attempt) => {
      const { outcome } = replayMark(inputs, attempt, criterion, before)
      return outcome === "awaiting" || outcome === "error"
    })
    const traces = [...replays.map(({ trace }) => trace), ...(before.gap ? [inputs.original] : [])]
    return traces.flatMap((trace) => (trace ? { traceId: trace.id, criterion } : []))
  })
}

/** Queues the verdicts that these traces lack, on either side, and returns what it queued. */
export async function queueWaiting(
  scope: Scope,
  experiment: ExperimentRow,
  traceIds: string[],
  isWanted: (criterion: FixedCriterion) => boolean = () => true,
): Promise<Waiting[]> {
  const experimentId = experiment.id
  const all = (await loadInputs(scope, experiment, traceIds)).flatMap(waitingOn)
  const waiting = all.filter(({ criterion }) => isWanted(criterion))
  const byKind = groupBy(waiting, ({ criterion }) => criterion.kind)
  const requests = [...groupBy(byKind.get("assertion") ?? [], ({ traceId }) => traceId)].map(
    ([traceId, own]) => ({ traceId, experimentId, assertions: own.map((each) => each.criterion) }),
  )
  await queueJudging(scope, requests)
  const evaluations = (byKind.get("grader") ?? []).map(({ traceId, criterion }) => ({
    traceId,
    graderId: criterion.id,
    revision: criterion.revision,
  }))
  await queueGrading(scope, evaluations, { experimentId })
  return waiting
}

export function judgeWaiting(
  outer: Scope,
  { experimentId }: { experimentId: string },
): Promise<{ queued: number }> {
  return inTransaction(outer, async (scope) => {
    const experiment = await getExperimentRow(scope, experimentId)
    const rows = await selectOwn(scope, "experimentResults", { experimentId })
      .select("traceId")
      .execute()
    let queued = 0
    for (const chunk of chunks(rows)) {
      const traceIds = chunk.map((row) => row.traceId)
      const waiting = await queueWaiting(scope, experiment, traceIds)
      const needsJudge = waiting.some(({ criterion }) => criterion.scoredBy === "judge")
      if (needsJudge && scope.judge.models.length === 0) throw badRequest(NO_JUDGE)
      queued += waiting.length
    }
    return { queued }
  })
}
