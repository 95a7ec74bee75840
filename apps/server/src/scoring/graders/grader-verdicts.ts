import type { GraderVerdictOutcome, GraderVerdictUpdate } from "@bitfab/api/contract"
import { now, toJson } from "../../base/db/columns"
import { upsertRows } from "../../base/db/insert-rows"
import { selectOwn, updateOwn } from "../../base/db/own-rows"
import type { GraderRow, GraderVerdictRow } from "../../base/db/tables/graders"
import type { TraceRow } from "../../base/db/tables/traces"
import { badRequest, notFound } from "../../base/http/errors"
import { distinct } from "../../base/lib/id-lists"
import { inTransaction, type Scope } from "../../base/scope"
import { getTraceColumns, getTraces } from "../../traces/queries"
import type { Judgement } from "../verdicts/judgement"
import { gradersById } from "./queries"

export type NewGraderVerdict = Pick<GraderVerdictRow, "traceId" | "graderId" | "verdict"> &
  Partial<
    Pick<
      GraderVerdictRow,
      | "reason"
      | "failureDiagnostic"
      | "evidence"
      | "confidence"
      | "judgeModel"
      | "skipped"
      | "skipReason"
    >
  >

type WordedVerdict = NewGraderVerdict & Pick<GraderVerdictRow, "revision">

/** A grader has no third answer, so an abstention is a fail. */
export function toGrade(judgement: Judgement): Omit<NewGraderVerdict, "traceId" | "graderId"> {
  const {
    outcome,
    annotation: reason,
    confidence = null,
    judgeModel = null,
    skipReason = null,
  } = judgement
  if (outcome === "skipped") return { verdict: null, reason, skipped: 1, skipReason }
  if (outcome === "error") return { verdict: null, reason }
  const evidence = judgement.evidence?.length ? toJson(judgement.evidence) : null
  if (outcome === "pass") return { verdict: "pass", reason, evidence, confidence, judgeModel }
  const failureDiagnostic =
    outcome === "abstained" ? "The trace holds no evidence either way." : reason
  return { verdict: "fail", reason, failureDiagnostic, evidence, confidence, judgeModel }
}

/** Marks verdicts that still stand only because they could not be reached again. */
export async function noteRerunFailure(
  scope: Scope,
  { traceId, graderId }: { traceId: string[]; graderId: string },
  rerunFailure: string | null,
): Promise<void> {
  await updateOwn(scope, "graderVerdicts", { traceId, graderId })
    .set({ rerunFailure })
    .where("verdict", "is not", null)
    .execute()
}

/** The last of several for one trace and wording wins. A failure to grade never replaces a verdict. */
export async function putGraderVerdicts(scope: Scope, verdicts: WordedVerdict[]): Promise<void> {
  const defaults = {
    reason: null,
    failureDiagnostic: null,
    confidence: null,
    judgeModel: null,
    evidence: null,
    skipped: 0,
    skipReason: null,
    rerunFailure: null,
  } as const
  const evaluatedAt = now()
  const latest = new Map(
    verdicts.map((each) => [`${each.traceId}:${each.graderId}:${each.revision}`, each]),
  )
  const rows = [...latest.values()].map((verdict) => ({ ...defaults, evaluatedAt, ...verdict }))
  const mayReplace = `excluded.verdict is not null or excluded.skipped = 1 or "graderVerdicts".verdict is null`
  await upsertRows(scope, "graderVerdicts", rows, ["traceId", "graderId", "revision"], mayReplace)
  for (const failed of rows.filter(({ verdict, skipped }) => !verdict && !skipped)) {
    await noteRerunFailure(scope, { ...failed, traceId: [failed.traceId] }, failed.reason)
  }
  await scope.onScoringChanged(scope, { grades: rows })
}

/** Stores verdicts from outside: on a replay at its experiment's wording, and else at the latest. */
export async function putExternalVerdicts(
  scope: Scope,
  verdicts: NewGraderVerdict[],
  graders: Map<string, GraderRow>,
): Promise<void> {
  const traces = await getTraceColumns(
    scope,
    verdicts.map(({ traceId }) => traceId),
    ["experimentId"],
  )
  const links = await selectOwn(scope, "experimentGraders", {
    experimentId: distinct([...traces.values()].flatMap((trace) => trace.experimentId ?? [])),
  })
    .selectAll()
    .execute()
  const fixed = new Map(links.map((link) => [link.experimentId + link.graderId, link.revision]))
  const revisionOf = ({ traceId, graderId }: NewGraderVerdict): number =>
    fixed.get(traces.get(traceId)?.experimentId + graderId) ??
    (graders.get(graderId) as GraderRow).revision
  await putGraderVerdicts(
    scope,
    verdicts.map((verdict) => ({ ...verdict, revision: revisionOf(verdict) })),
  )
}

function checkUpdate(
  { graderId, traceId }: GraderVerdictUpdate,
  grader: GraderRow | undefined,
  trace: TraceRow | undefined,
): void {
  if (!grader) throw notFound("Grader", graderId)
  if (!trace) throw notFound("Trace", traceId)
  if (!grader.external) {
    throw badRequest(
      `Grader "${grader.name}" is run by the server. Only an external grader takes posted verdicts.`,
    )
  }
  if (grader.status === "archived") {
    throw badRequest(`Grader "${grader.name}" is archived. Save it again to restore it.`)
  }
  if (trace.traceFunctionKey !== grader.traceFunctionKey) {
    throw badRequest(
      `Grader "${grader.name}" belongs to "${grader.traceFunctionKey}", and trace ${traceId} to "${trace.traceFunctionKey}".`,
    )
  }
}

export function saveGraderVerdicts(
  outer: Scope,
  updates: GraderVerdictUpdate[],
): Promise<GraderVerdictOutcome[]> {
  return inTransaction(outer, async (scope) => {
    const graders = await gradersById(
      scope,
      updates.map((update) => update.graderId),
    )
    const traces = await getTraces(
      scope,
      updates.map((update) => update.traceId),
    )
    for (const update of updates) {
      checkUpdate(update, graders.get(update.graderId), traces.get(update.traceId))
    }
    await putExternalVerdicts(scope, updates, graders)
    return updates.map(({ graderId, traceId, verdict }) => ({
      graderId,
      traceId,
      verdict,
      action: "set",
    }))
  })
}
