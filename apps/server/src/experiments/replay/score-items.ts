import type { FidelityCounts } from "@bitfab/api/contract"
import { fromJson } from "../../base/db/columns"
import type { ExperimentItemRow, ExperimentRow } from "../../base/db/tables/experiments"
import type { Scope } from "../../base/scope"
import { skipForMiss } from "../../scoring/checks/before-miss"
import { serverVerdict } from "../../scoring/verdicts/judgement"
import { type NewVerdict, putVerdicts } from "../../scoring/verdicts/queries"
import { type JudgingRequest, queueJudging } from "../../scoring/verdicts/queue-judging"
import { assertionSet } from "../assertion-set"
import { queueMissingGrades } from "../grade-experiment"

export const SCORED_COLUMNS = [
  "originalTraceId",
  "traceId",
  "errorKind",
  "error",
  "fidelityCounts",
] as const

type ItemToScore = Pick<ExperimentItemRow, (typeof SCORED_COLUMNS)[number]>

/** Starts the judging of items whose traces are whole. After a miss, only checks and rules are asked. */
export async function scoreItems(
  scope: Scope,
  experiment: ExperimentRow,
  items: ItemToScore[],
): Promise<void> {
  if (items.length === 0) return
  const { id: experimentId, judgeAssertions } = experiment
  const originalIds = items.map((item) => item.originalTraceId)
  const fixed = await assertionSet(scope, experimentId, originalIds)
  const requests: JudgingRequest[] = []
  const skips: NewVerdict[] = []
  const finishedIds: string[] = []
  const missedIds: string[] = []
  for (const { originalTraceId, traceId, errorKind, error, fidelityCounts } of items) {
    if (!traceId || errorKind === "replay") continue
    const due = fixed.get(originalTraceId)?.filter(({ isDue }) => isDue) ?? []
    if (errorKind !== "miss") {
      if (judgeAssertions) requests.push({ traceId, experimentId, assertions: due })
      finishedIds.push(traceId)
      continue
    }
    missedIds.push(traceId)
    const isLocated = fromJson<FidelityCounts>(fidelityCounts)?.firstMiss?.spanId !== undefined
    const checks = due.filter(({ check }) => check && isLocated && judgeAssertions)
    requests.push({ traceId, experimentId, assertions: checks })
    const rest = due.filter((assertion) => !checks.includes(assertion))
    skips.push(...rest.map((assertion) => serverVerdict(traceId, assertion, skipForMiss(error))))
  }
  await putVerdicts(scope, skips)
  await queueJudging(scope, requests)
  // Against a base, the judge's grades decide which runs come next, so they cannot wait for the end.
  const isJudgeDue = experiment.status === "completed" || experiment.against !== null
  await queueMissingGrades(scope, experimentId, {
    traces: { finishedIds, missedIds, originalIds },
    isWanted: ({ isRule }) => isRule || isJudgeDue,
  })
}
