import { isOneOf } from "../../base/db/dialect"
import type { ExperimentItemRow, ExperimentRow } from "../../base/db/tables/experiments"
import type { Grade } from "../../base/db/tables/graders"
import type { TraceRow } from "../../base/db/tables/traces"
import { groupBy } from "../../base/lib/group-by"
import { distinct } from "../../base/lib/id-lists"
import type { Scope } from "../../base/scope"
import { tracesWithJobs } from "../../jobs/queue"
import { GRADING_JOB } from "../../scoring/graders/queue-grading"
import { loadVerdicts, type StoredVerdict } from "../../scoring/verdicts/queries"
import { JUDGING_JOB_KINDS } from "../../scoring/verdicts/queue-judging"
import { type ExperimentGrader, graderSets } from "../grader-set"
import { type DueAssertion, loadDueAssertions } from "./due-assertions"

const ITEM_COLUMNS = [
  "experimentId",
  "originalTraceId",
  "attempt",
  "traceId",
  "errorKind",
  "durationMs",
  "finishedAt",
] as const
const TRACE_COLUMNS = [
  "id",
  "experimentId",
  "originalTraceId",
  "attempt",
  "status",
  "hasError",
  "hasSpanErrors",
  "durationMs",
  "inputTokens",
  "outputTokens",
  "cachedTokens",
  "costUsd",
] as const

export type ItemFacts = Pick<ExperimentItemRow, (typeof ITEM_COLUMNS)[number]>
export type TraceFacts = Pick<TraceRow, (typeof TRACE_COLUMNS)[number]>

/** All that one experiment's results are worked out from. Maps are by trace id. */
export interface ResultRows {
  experiment: ExperimentRow
  hasJudge: boolean
  graders: ExperimentGrader[]
  items: ItemFacts[]
  replays: TraceFacts[]
  originals: Map<string, TraceFacts>
  assertions: Map<string, DueAssertion[]>
  verdicts: Map<string, StoredVerdict[]>
  grades: Map<string, Grade[]>
  /** This experiment's own copy of what TypeScript graders said of the originals. */
  baselines: Map<string, Grade[]>
  beingJudged: Set<string>
}

function loadItems(
  { db, organizationId }: Scope,
  experimentIds: string[],
  originalTraceId: string | undefined,
): Promise<ItemFacts[]> {
  return db
    .selectFrom("experimentItems")
    .select(ITEM_COLUMNS)
    .where((eb) => eb.and({ organizationId, originalTraceId }))
    .where(isOneOf(db, "experimentId", experimentIds))
    .execute()
}

function loadReplays(
  { db, organizationId }: Scope,
  experimentIds: string[],
  subjectId: string | undefined,
): Promise<TraceFacts[]> {
  return db
    .selectFrom("traces")
    .select(TRACE_COLUMNS)
    .where("organizationId", "=", organizationId)
    .where(isOneOf(db, "experimentId", experimentIds))
    .$if(subjectId !== undefined, (query) =>
      query.where((eb) => eb.or({ id: subjectId, originalTraceId: subjectId })),
    )
    .execute()
}

function loadOriginals({ db, organizationId }: Scope, ids: string[]): Promise<TraceFacts[]> {
  return db
    .selectFrom("traces")
    .select(TRACE_COLUMNS)
    .where("organizationId", "=", organizationId)
    .where(isOneOf(db, "id", ids))
    .execute()
}

async function loadGrades(
  { db, organizationId }: Scope,
  traceIds: string[],
): Promise<Map<string, Grade[]>> {
  const grades = await db
    .selectFrom("graderVerdicts")
    .select(["traceId", "graderId", "verdict", "reason"])
    .where("organizationId", "=", organizationId)
    .where(isOneOf(db, "traceId", traceIds))
    .execute()
  return groupBy(grades, (grade) => grade.traceId)
}

async function loadBaselines(
  { db, organizationId }: Scope,
  experimentIds: string[],
  traceId: string | undefined,
): Promise<Map<string, Grade[]>> {
  const grades = await db
    .selectFrom("experimentBaselines")
    .select(["experimentId", "traceId", "graderId", "verdict", "reason"])
    .where((eb) => eb.and({ organizationId, traceId }))
    .where(isOneOf(db, "experimentId", experimentIds))
    .execute()
  return groupBy(grades, (grade) => grade.experimentId)
}

/**
 * Takes the same queries for any number of experiments. They run in the order that a replay's rows
 * are written, so an item that shows no job left always shows that job's verdict. `subjectId`
 * narrows them to one original and its replays.
 */
export async function loadResultRows(
  scope: Scope,
  experiments: ExperimentRow[],
  subjectId?: string,
): Promise<ResultRows[]> {
  const ids = distinct(experiments.map((experiment) => experiment.id))
  const items = await loadItems(scope, ids, subjectId)
  const replays = await loadReplays(scope, ids, subjectId)
  const originalIds = distinct([...items, ...replays].flatMap((row) => row.originalTraceId ?? []))
  const originals = await loadOriginals(scope, originalIds)
  const unpaired = replays.filter((trace) => !trace.originalTraceId)
  const traceIds = distinct([...originalIds, ...replays.map((trace) => trace.id)])
  const shared = {
    hasJudge: scope.judge.models.length > 0,
    originals: new Map(originals.map((row) => [row.id, row])),
    assertions: await loadDueAssertions(scope, [...originals, ...unpaired]),
    beingJudged: await tracesWithJobs(scope, traceIds, [...JUDGING_JOB_KINDS, GRADING_JOB]),
    verdicts: await loadVerdicts(scope, traceIds),
    grades: await loadGrades(scope, traceIds),
  }
  const baselines = await loadBaselines(scope, ids, subjectId)
  const graders = await graderSets(scope, experiments)
  const itemsOf = groupBy(items, (item) => item.experimentId)
  const replaysOf = groupBy(replays, (trace) => trace.experimentId)
  return experiments.map((experiment) => ({
    ...shared,
    experiment,
    graders: graders.get(experiment.id) ?? [],
    items: itemsOf.get(experiment.id) ?? [],
    replays: replaysOf.get(experiment.id) ?? [],
    baselines: groupBy(baselines.get(experiment.id) ?? [], (grade) => grade.traceId),
  }))
}
