import type {
  GraderVerdict,
  Justification,
  ParsedInput,
  Person,
  RouteOutput,
} from "@bitfab/api/contract"
import { type SqlBool, sql } from "kysely"
import { membersById } from "../../access/organizations/members"
import { fromJson } from "../../base/db/columns"
import { selectOwn } from "../../base/db/own-rows"
import type { GraderRow, GraderVerdictRow } from "../../base/db/tables/graders"
import type { Ruling } from "../../base/db/tables/rulings"
import type { TraceRow } from "../../base/db/tables/traces"
import { badRequest } from "../../base/http/errors"
import { readCursor, toPage } from "../../base/http/paging"
import { distinct } from "../../base/lib/id-lists"
import type { Scope } from "../../base/scope"
import { getTraceColumns } from "../../traces/queries"
import { presentRulings } from "../verdicts/rulings"
import { getGraderRow, gradersById } from "./queries"
import { GRADER_JOBS, type GradingPayload, LIVE_GRADING_JOB } from "./queue-grading"

type Filters = Partial<ParsedInput<"GET /graderVerdicts">>

/** A trace and a grader, with the grader's row on that trace if it has one. */
type Pair = Pick<GraderVerdictRow, "traceId" | "graderId"> & Partial<GraderVerdictRow>

/** Of a row of `graderVerdicts`: no later wording of its grader has graded the trace. */
const IS_LATEST_WORDING = sql<SqlBool>`not exists (select 1 from "graderVerdicts" as later
  where later."organizationId" = "graderVerdicts"."organizationId"
    and later."traceId" = "graderVerdicts"."traceId"
    and later."graderId" = "graderVerdicts"."graderId"
    and later.revision > "graderVerdicts".revision)`

/** For each trace and grader, the row of the latest wording that graded it. Newest first. */
export function latestGrades(
  scope: Scope,
  { traceIds, graderId, verdict, cursor, limit }: Filters,
): Promise<GraderVerdictRow[]> {
  const match = { ...(traceIds && { traceId: traceIds }), ...(graderId && { graderId }) }
  let query = selectOwn(scope, "graderVerdicts", match)
    .selectAll()
    .where(IS_LATEST_WORDING)
    .orderBy("evaluatedAt", "desc")
    .orderBy("traceId")
    .orderBy("graderId")
  if (verdict) query = query.where(sql`coalesce("humanVerdict", verdict, 'none')`, "=", verdict)
  const after = readCursor(cursor, "string", "string")
  if (after) {
    const [evaluatedAt, traceId] = after
    query = query
      .where("evaluatedAt", "<=", evaluatedAt)
      .where((eb) => eb("evaluatedAt", "<", evaluatedAt).or("traceId", ">", traceId))
  }
  return (limit ? query.limit(limit) : query).execute()
}

type TraceOrigin = Pick<TraceRow, "experimentId" | "ingestionType">

function kindOf({ experimentId, ingestionType }: TraceOrigin): GraderVerdict["traceKind"] {
  if (experimentId) return "replay"
  return ingestionType === "seeded" ? "seeded" : "production"
}

function toGraderVerdict(
  row: Pair,
  trace: TraceOrigin,
  grader: GraderRow,
  isWaiting: boolean,
  members: Map<string, Person>,
): GraderVerdict {
  const { traceId, graderId, verdict = null, reason = null, revision = grader.revision } = row
  const rulings = fromJson<Ruling[]>(row.rulings ?? null) ?? []
  const [ruling] = rulings
  const evidence = fromJson<Justification>(row.evidence ?? null)
  const outcome = verdict ?? (row.skipped ? "skipped" : "error")
  return {
    traceId,
    traceKind: kindOf(trace),
    graderId,
    graderName: grader.name,
    graderStatus: grader.status,
    graderType: grader.external ? "external" : grader.check ? "rule" : "llm_as_judge",
    verdict: ruling?.verdict ?? verdict,
    reason: ruling ? ruling.annotation : reason,
    failureDiagnostic: ruling ? null : (row.failureDiagnostic ?? null),
    evidence: ruling ? null : evidence,
    confidence: ruling ? null : (row.confidence ?? null),
    source: ruling ? "human" : "live_grader",
    evaluatedAt: row.evaluatedAt ?? null,
    outdated: revision !== grader.revision,
    isWaiting,
    rerunFailure: row.rerunFailure ?? null,
    ...presentRulings(
      rulings,
      { verdict: outcome, annotation: reason, evidence },
      revision,
      members,
    ),
  }
}

/** The traces and graders that a job is queued for. */
async function waitingPairs(scope: Scope, traceId: string[]): Promise<Set<string>> {
  const jobs = await selectOwn(scope, "jobs", { traceId, kind: [...GRADER_JOBS, LIVE_GRADING_JOB] })
    .select("payload")
    .execute()
  const payloads = jobs.map(({ payload }): GradingPayload => JSON.parse(payload))
  return new Set(payloads.map((payload) => payload.traceId + payload.graderId))
}

export async function presentGrades(scope: Scope, rows: Pair[]): Promise<GraderVerdict[]> {
  const traceIds = distinct(rows.map((row) => row.traceId))
  const traces = await getTraceColumns(scope, traceIds, ["experimentId", "ingestionType"])
  const waiting = await waitingPairs(scope, traceIds)
  const graders = await gradersById(scope, distinct(rows.map((row) => row.graderId)))
  const members = await membersById(scope)
  return rows.flatMap((row) => {
    const grader = graders.get(row.graderId)
    const trace = traces.get(row.traceId)
    return grader && trace
      ? toGraderVerdict(row, trace, grader, waiting.has(row.traceId + row.graderId), members)
      : []
  })
}

export async function getGraderVerdicts(
  scope: Scope,
  input: ParsedInput<"GET /graderVerdicts">,
): Promise<RouteOutput<"GET /graderVerdicts">> {
  const { traceIds, graderId } = input
  if (!traceIds && !graderId) throw badRequest("Send traceIds, graderId or both.")
  if (graderId) await getGraderRow(scope, graderId)
  const limit = traceIds ? Infinity : input.limit
  const found = await latestGrades(scope, { ...input, limit: traceIds ? undefined : limit + 1 })
  const { rows, ...page } = toPage(found, limit, (row) => [row.evaluatedAt, row.traceId])
  return { verdicts: await presentGrades(scope, rows), ...page }
}
