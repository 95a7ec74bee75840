import type { ReplayStatus } from "@bitfab/api/contract"
import { isOneOf } from "../../base/db/dialect"
import { selectOwn } from "../../base/db/own-rows"
import type { TraceRow } from "../../base/db/tables/traces"
import type { Scope } from "../../base/scope"
import { getExperimentRow } from "../queries"
import { endedRefusal, stillRunningRefusal } from "./refusals"
import { remainingShards, shardStates } from "./shards"

const COLUMNS = [
  "id",
  "runId",
  "closed",
  "status",
  "spanCount",
  "inputTokens",
  "outputTokens",
  "cachedTokens",
] as const

type ReplayTrace = Pick<TraceRow, (typeof COLUMNS)[number]>

/** The experiment's traces: all of them, or those among `ids`. */
export function replayTraces(
  scope: Scope,
  experimentId: string,
  ids?: string[],
): Promise<ReplayTrace[]> {
  return selectOwn(scope, "traces", { experimentId })
    .select(COLUMNS)
    .$if(ids !== undefined, (query) => query.where(isOneOf(scope.db, "id", ids ?? [])))
    .execute()
}

export function toTraceIdMap(traces: ReplayTrace[]): Record<string, string> {
  return Object.fromEntries(traces.map((trace) => [trace.runId, trace.id]))
}

/** An item whose original was deleted can never run, so it is neither finished nor remaining. */
async function countItems(
  { db, organizationId }: Scope,
  { id, attempts }: { id: string; attempts: number },
): Promise<{ finishedAttempts: number; remainingAttempts: number }> {
  const { traces, finishedAttempts } = await db
    .selectFrom("experimentSelections as selected")
    .leftJoin("experimentItems as item", (join) =>
      join
        .on("item.organizationId", "=", organizationId)
        .on("item.experimentId", "=", id)
        .onRef("item.originalTraceId", "=", "selected.traceId")
        .on("item.attempt", "<", attempts),
    )
    .select(({ fn }) => [
      fn.count<number>("selected.traceId").distinct().as("traces"),
      fn.count<number>("item.attempt").as("finishedAttempts"),
    ])
    .where("selected.organizationId", "=", organizationId)
    .where("selected.experimentId", "=", id)
    .where(({ exists, selectFrom }) =>
      exists(
        selectFrom("traces")
          .select("id")
          .where("traces.organizationId", "=", organizationId)
          .whereRef("traces.id", "=", "selected.traceId"),
      ),
    )
    .executeTakeFirstOrThrow()
  return { finishedAttempts, remainingAttempts: traces * attempts - finishedAttempts }
}

export async function readReplayStatus(
  scope: Scope,
  { experimentId }: { experimentId: string },
): Promise<ReplayStatus> {
  const experiment = await getExperimentRow(scope, experimentId)
  const { status, attempts, plannedTraceCount, lastActivityAt } = experiment
  const resumeRefusal = endedRefusal(experiment) ?? stillRunningRefusal(experiment)
  const shards = status === "completed" ? [] : await shardStates(scope, experimentId)
  return {
    experimentId,
    status,
    attempts,
    plannedTraceCount,
    ...(await countItems(scope, experiment)),
    remainingShards: remainingShards(shards),
    lastActivityAt,
    resumable: resumeRefusal === null,
    resumeRefusal,
    traceIds: toTraceIdMap(await replayTraces(scope, experimentId)),
  }
}
