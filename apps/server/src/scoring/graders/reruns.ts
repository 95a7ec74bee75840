import type { GraderRerun, GraderRerunStatus, RerunGradersResult } from "@bitfab/api/contract"
import { sql } from "kysely"
import { newId, now } from "../../base/db/columns"
import type { GraderRerunRow } from "../../base/db/tables/graders"
import { badRequest } from "../../base/http/errors"
import { NO_JUDGE } from "../../base/judge/judge-error"
import { splitIds } from "../../base/lib/id-lists"
import type { Scope } from "../../base/scope"
import { gradersById, isRunnable } from "./queries"
import { everyEvaluation, GRADER_JOBS, queueGrading } from "./queue-grading"

/** How many of a subject's latest reruns are searched for one in flight. */
const RECENT_RERUNS = 20

interface RerunRequest {
  subject: { kind: "dataset" | "experiment"; id: string }
  assignedGraderIds: string[]
  /** Defaults to all that are assigned. */
  graderIds: string[] | undefined
  /** Whole traces only. */
  traceIds: string[]
}

function statusOf(row: GraderRerunRow, remainingTraces: number): GraderRerunStatus {
  if (remainingTraces === 0) return row.error === null ? "completed" : "errored"
  return row.updatedAt === row.createdAt ? "pending" : "running"
}

function toRerun(row: GraderRerunRow, remainingTraces: number): GraderRerun {
  const { id, totalTraces, graderCount, createdAt, updatedAt } = row
  const status = statusOf(row, remainingTraces)
  const progress = { completedTraces: totalTraces - remainingTraces, totalTraces, graderCount }
  return {
    id,
    status,
    graderIds: JSON.parse(row.graderIds),
    progress: remainingTraces > 0 ? progress : null,
    result: status === "completed" ? { tracesGraded: totalTraces, gradersRun: graderCount } : null,
    error: status === "errored" ? row.error : null,
    createdAt,
    updatedAt,
  }
}

/** Newest first. One statement reads each run with its jobs, so that the two agree. */
async function readReruns(
  { db, organizationId }: Scope,
  filter: Pick<GraderRerunRow, "subjectId"> &
    Partial<Pick<GraderRerunRow, "id" | "graderIds" | "graderRevisions">>,
): Promise<GraderRerun[]> {
  const rows = await db
    .selectFrom("graderReruns")
    .selectAll()
    .select((eb) =>
      eb
        .selectFrom("jobs")
        .select(db.fn.count<number>("jobs.traceId").distinct().as("count"))
        .where("jobs.organizationId", "=", organizationId)
        .where("jobs.kind", "in", GRADER_JOBS)
        .where("jobs.id", "like", sql<string>`${eb.ref("graderReruns.id")} || ':%'`)
        .as("remainingTraces"),
    )
    .where((eb) => eb.and({ organizationId, ...filter }))
    .orderBy("id", "desc")
    .limit(RECENT_RERUNS)
    .execute()
  return rows.map((row) => toRerun(row, row.remainingTraces ?? 0))
}

function isInFlight(run: GraderRerun): boolean {
  return run.progress !== null
}

/** The run named, else the latest one in flight, else with `latest` the last one to have ended. */
export async function findRerun(
  scope: Scope,
  subjectId: string,
  { runId, latest }: { runId?: string; latest?: boolean },
): Promise<GraderRerun | null> {
  const runs = await readReruns(scope, { subjectId, id: runId })
  return runs.find(isInFlight) ?? (runId || latest ? runs[0] : undefined) ?? null
}

function chooseGraders({ subject, assignedGraderIds, graderIds }: RerunRequest): string[] {
  const [chosen, unassigned] = splitIds(graderIds ?? assignedGraderIds, assignedGraderIds)
  if (unassigned.length > 0) {
    throw badRequest(
      `These graders are not assigned to ${subject.kind} ${subject.id}: ${unassigned.join(", ")}. Add them to it first.`,
    )
  }
  if (chosen.length === 0) {
    throw badRequest(`No grader is assigned to ${subject.kind} ${subject.id}. Add one first.`)
  }
  return chosen.sort()
}

/** Call it in a transaction that has locked the subject, so that two requests make one run. */
export async function startRerun(scope: Scope, request: RerunRequest): Promise<RerunGradersResult> {
  const { subject } = request
  const chosen = chooseGraders(request)
  const graders = await gradersById(scope, chosen)
  // A run that began before an edit grades the old wording, so it is not joined.
  const key = {
    subjectId: subject.id,
    graderIds: JSON.stringify(chosen),
    graderRevisions: JSON.stringify(chosen.map((id) => graders.get(id)?.revision)),
  }
  const inFlight = (await readReruns(scope, key)).find(isInFlight)
  if (inFlight) return { run: inFlight, joinedExisting: true }

  const runnable = [...graders.values()].filter(isRunnable)
  const traceIds = runnable.length > 0 ? request.traceIds : []
  const createdAt = now()
  const row: GraderRerunRow = {
    ...key,
    organizationId: scope.organizationId,
    id: newId(),
    graderCount: runnable.length,
    totalTraces: traceIds.length,
    error:
      runnable.some(({ check }) => !check) && scope.judge.models.length === 0 ? NO_JUDGE : null,
    createdAt,
    updatedAt: createdAt,
  }
  await scope.db.insertInto("graderReruns").values(row).execute()
  if (row.error) return { run: toRerun(row, 0), joinedExisting: false }

  await queueGrading(
    scope,
    everyEvaluation(
      traceIds,
      runnable.map(({ id, revision }) => ({ graderId: id, revision })),
    ),
    {
      rerunId: row.id,
      experimentId: subject.kind === "experiment" ? subject.id : undefined,
    },
  )
  return { run: toRerun(row, traceIds.length), joinedExisting: false }
}
