import type { GraderVerdict, OverruleGraderParams, UndoOverruleParams } from "@bitfab/api/contract"
import { fromJson, now, toJson } from "../../base/db/columns"
import { updateOwn } from "../../base/db/own-rows"
import type { Ruling } from "../../base/db/tables/rulings"
import { badRequest } from "../../base/http/errors"
import { isOutdated } from "../../base/http/versions"
import { type Caller, inTransaction } from "../../base/scope"
import { getTrace } from "../../traces/queries"
import { verdictHasChanged, withoutOwnRuling, withRuling } from "../verdicts/rulings"
import { getGraderRow } from "./queries"
import { latestGrades, presentGrades } from "./read-grader-verdicts"

/** Changes people's verdicts on the wording that last graded the trace. The grader's own stays. */
function changeRulings(
  caller: Caller,
  { traceId, graderId, expectedVersion }: UndoOverruleParams,
  change: (rulings: Ruling[]) => Ruling[],
): Promise<GraderVerdict> {
  return inTransaction(caller, async (scope) => {
    await getTrace(scope, traceId, { lock: true })
    const { name, evaluationFocus } = await getGraderRow(scope, graderId)
    const [row] = await latestGrades(scope, { traceIds: [traceId], graderId })
    if (!row)
      throw badRequest(
        `"${name}" has not graded trace ${traceId}, so there is nothing to overrule.`,
      )
    const [present] = (await presentGrades(scope, [row])) as [GraderVerdict]
    if (isOutdated(expectedVersion, present.version)) {
      throw verdictHasChanged(evaluationFocus ?? name, present)
    }

    const rulings = change(fromJson(row.rulings) ?? [])
    const humanVerdict = rulings[0]?.verdict ?? null
    const saved = await updateOwn(scope, "graderVerdicts", {
      traceId,
      graderId,
      revision: row.revision,
    })
      .set({ rulings: humanVerdict && toJson(rulings), humanVerdict, evaluatedAt: now() })
      .returningAll()
      .execute()
    await scope.onScoringChanged(scope, { grades: saved })
    return (await presentGrades(scope, saved))[0] as GraderVerdict
  })
}

export function overruleGrader(
  caller: Caller,
  { verdict, reason: annotation, ...target }: OverruleGraderParams,
): Promise<GraderVerdict> {
  const { memberId } = caller
  const ruling = { verdict, annotation, evidence: null, confidence: null, memberId, at: now() }
  return changeRulings(caller, target, (earlier) => withRuling(ruling, earlier))
}

export function undoOverrule(caller: Caller, target: UndoOverruleParams): Promise<GraderVerdict> {
  return changeRulings(caller, target, (rulings) => withoutOwnRuling(rulings, caller.memberId))
}
