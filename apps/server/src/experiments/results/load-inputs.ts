import type { Criterion } from "@bitfab/api/contract"
import { fromJson, type JsonText } from "../../base/db/columns"
import { selectOwn } from "../../base/db/own-rows"
import type { VerdictRow } from "../../base/db/tables/assertions"
import type { ExperimentItemRow, ExperimentRow } from "../../base/db/tables/experiments"
import type { Grade, GraderVerdictRow } from "../../base/db/tables/graders"
import type { Ruling } from "../../base/db/tables/rulings"
import type { TraceRow } from "../../base/db/tables/traces"
import { groupBy } from "../../base/lib/group-by"
import type { Scope } from "../../base/scope"
import { effectiveVerdicts } from "../../scoring/verdicts/rules"
import { getTraceColumns } from "../../traces/queries"
import { assertionSet, type ExperimentAssertion } from "../assertion-set"
import { type ExperimentGrader, graderSet } from "../grader-set"

const ITEM_COLUMNS = [
  "originalTraceId",
  "attempt",
  "traceId",
  "errorKind",
  "durationMs",
  "fidelityCounts",
] as const
const TRACE_COLUMNS = [
  "experimentId",
  "originalTraceId",
  "attempt",
  "status",
  "closed",
  "hasError",
  "hasSpanErrors",
  "durationMs",
  "inputTokens",
  "outputTokens",
  "cachedTokens",
  "costUsd",
] as const

export type ItemFacts = Pick<ExperimentItemRow, (typeof ITEM_COLUMNS)[number]>
export type TraceFacts = Pick<TraceRow, "id" | (typeof TRACE_COLUMNS)[number]>

/** An assertion or a grader, as an experiment fixed it. */
export interface FixedCriterion extends Criterion {
  /** Null for an assertion that lost its approval, and for a grader that was archived. */
  revision: number | null
  check: JsonText | null
  /** "code" is a TypeScript grader, and "caller" any other external one. */
  scoredBy: "check" | "judge" | "code" | "caller"
}

/** A stored verdict, of an assertion or of a grader. */
export interface Score extends Pick<VerdictRow, "traceId" | "outcome" | "skipReason" | "evidence"> {
  criterionId: string
  revision: number | null
  reason: string | null
}

/** All that one trace's result in one experiment rests on. */
export interface TraceInputs {
  experiment: Pick<
    ExperimentRow,
    "attempts" | "status" | "judgeAssertions" | "plannedTraceCount" | "against"
  >
  /** The original's id; for a replay that names no original, its own. */
  traceId: string
  /** The id that the replayed run has now. Null for a replay that names no original. */
  originalTraceId: string | null
  /** Undefined as well if it was deleted. */
  original: TraceFacts | undefined
  /** For a turn of a conversation, the position of its first turn in the selection. */
  conversation?: number
  originalScores: Score[]
  criteria: FixedCriterion[]
  items: ItemFacts[]
  replays: TraceFacts[]
  /** By the id of the replay. */
  scores: Map<string, Score[]>
}

function fromAssertion(row: ExperimentAssertion): FixedCriterion {
  const { id, assertion: name, categoryId, check } = row
  const revision = row.isDue ? row.revision : null
  const scoredBy = check ? "check" : "judge"
  return { kind: "assertion", id, name, categoryId, revision, check, scoredBy }
}

function fromGrader(grader: ExperimentGrader): FixedCriterion {
  const { graderId: id, name, revision, external, ownBaseline, isRule } = grader
  const scoredBy = ownBaseline ? "code" : external ? "caller" : isRule ? "check" : "judge"
  return { kind: "grader", id, name, categoryId: null, revision, check: null, scoredBy }
}

function gradeScore(
  grade: Grade & { revision: number | null } & Partial<
      Pick<GraderVerdictRow, "skipped" | "skipReason" | "evidence" | "rulings">
    >,
): Score {
  const { traceId, graderId: criterionId, revision, skipped, skipReason = null } = grade
  const [ruling] = fromJson<Ruling[]>(grade.rulings ?? null) ?? []
  const { verdict, reason } = ruling ? { ...ruling, reason: ruling.annotation } : grade
  const outcome = verdict ?? (skipped ? "skipped" : "error")
  const evidence = ruling ? null : (grade.evidence ?? null)
  return { traceId, criterionId, revision, outcome, skipReason, reason, evidence }
}

async function loadScores(scope: Scope, traceIds: string[]): Promise<Map<string, Score[]>> {
  const verdicts = await selectOwn(scope, "verdicts", { traceId: traceIds })
    .select(["traceId", "assertionId", "revision", "source", "outcome", "skipReason", "evidence"])
    .select(["assertionId as criterionId", "annotation as reason"])
    .execute()
  const grades = await selectOwn(scope, "graderVerdicts", { traceId: traceIds })
    .select(["traceId", "graderId", "revision", "verdict", "reason", "skipped", "rulings"])
    .select(["skipReason", "evidence"])
    .execute()
  const scores: Score[] = [...effectiveVerdicts(verdicts), ...grades.map(gradeScore)]
  return groupBy(scores, (score) => score.traceId)
}

/** What TypeScript graders said of the originals, in the code that this experiment ran. */
async function loadCodeBaselines(
  scope: Scope,
  graders: ExperimentGrader[],
  traceIds: string[],
): Promise<Map<string, Score[]>> {
  const [first] = graders
  if (!first) return new Map()
  const { experimentId } = first
  const grades = await selectOwn(scope, "experimentBaselines", { experimentId, traceId: traceIds })
    .selectAll()
    .execute()
  const scores = grades.flatMap((grade) => {
    const grader = graders.find(({ graderId }) => graderId === grade.graderId)
    return grader ? gradeScore({ ...grade, revision: grader.revision }) : []
  })
  return groupBy(scores, (score) => score.traceId)
}

async function loadRuns(
  scope: Scope,
  experimentId: string,
  traceIds: string[],
): Promise<
  Pick<
    TraceInputs,
    "traceId" | "originalTraceId" | "original" | "conversation" | "items" | "replays"
  >[]
> {
  const selections = await selectOwn(scope, "experimentSelections", {
    experimentId,
    traceId: traceIds,
  })
    .select(["traceId", "previousRunTraceId", "position", "turn"])
    .execute()
  const runIds = new Map(selections.map((row) => [row.traceId, row.previousRunTraceId]))
  const conversations = new Map(
    selections.map(({ traceId, position, turn }) => [
      traceId,
      turn ? position - turn + 1 : undefined,
    ]),
  )
  const ofOriginals = { experimentId, originalTraceId: traceIds }
  const items = await selectOwn(scope, "experimentItems", ofOriginals)
    .select(ITEM_COLUMNS)
    .execute()
  const replays = await selectOwn(scope, "traces", ofOriginals)
    .select(["id", ...TRACE_COLUMNS])
    .execute()
  const itemsOf = groupBy(items, (item) => item.originalTraceId)
  const replaysOf = groupBy(replays, (trace) => trace.originalTraceId)
  const runIdOf = (traceId: string): string => runIds.get(traceId) ?? traceId
  const traces = await getTraceColumns(scope, traceIds.map(runIdOf), TRACE_COLUMNS)
  return traceIds.flatMap((traceId) => {
    const own = {
      traceId,
      conversation: conversations.get(traceId),
      items: itemsOf.get(traceId) ?? [],
      replays: replaysOf.get(traceId) ?? [],
    }
    const trace = traces.get(runIdOf(traceId))
    if (runIds.has(traceId) || own.items.length + own.replays.length > 0) {
      return { ...own, originalTraceId: runIdOf(traceId), original: trace }
    }
    // Only its closing record names a replay's original, so one that was cut off is no stray.
    const isStray =
      trace?.experimentId === experimentId && !trace.originalTraceId && trace.status === "completed"
    return isStray ? { ...own, replays: [trace], originalTraceId: null, original: undefined } : []
  })
}

/** Takes the same queries for any number of traces. One that is not the experiment's is left out. */
export async function loadInputs(
  scope: Scope,
  experiment: ExperimentRow,
  traceIds: string[],
): Promise<TraceInputs[]> {
  const runs = await loadRuns(scope, experiment.id, traceIds)
  const assertions = await assertionSet(scope, experiment.id, traceIds)
  const graders = await graderSet(scope, experiment.id)
  const inCode = graders.filter((grader) => grader.ownBaseline)
  const codeBaselines = await loadCodeBaselines(scope, inCode, traceIds)
  const scores = await loadScores(
    scope,
    runs.flatMap(({ original, replays }) => [original ?? [], replays].flat().map(({ id }) => id)),
  )
  return runs.map((run) => {
    const { traceId, original, originalTraceId, replays } = run
    const hasScored = ({ graderId }: ExperimentGrader): boolean =>
      replays.some(({ id }) => scores.get(id)?.some((score) => score.criterionId === graderId))
    const criteria = [
      ...(assertions.get(traceId) ?? []).map(fromAssertion),
      ...graders.filter((grader) => grader.expected || hasScored(grader)).map(fromGrader),
    ]
    const shared = (scores.get(original?.id ?? "") ?? []).filter(
      (score) => !inCode.some(({ graderId }) => graderId === score.criterionId),
    )
    return {
      ...run,
      experiment,
      // A deleted trace takes its assertions with it.
      criteria: originalTraceId && !original ? [] : criteria,
      originalScores: [...shared, ...(codeBaselines.get(traceId) ?? [])],
      scores,
    }
  })
}
