import type { ReplayShard } from "@bitfab/api/contract"
import { selectOwn, updateOwn } from "../../base/db/own-rows"
import type { ExperimentRow, ShardStatus } from "../../base/db/tables/experiments"
import { badRequest } from "../../base/http/errors"
import { distinct } from "../../base/lib/id-lists"
import type { Scope } from "../../base/scope"
import { codeDifference, identityDifference } from "./refusals"
import { datasetIdsOf, type StartRequest } from "./select-traces"

/** The options that decide which items run and how they are scored, under their documented names. */
export function shardOptionsOf(request: StartRequest): Record<string, unknown> {
  const asSet = (values: string[] = []): string[] => distinct(values).sort()
  const datasetIds = asSet(datasetIdsOf(request))
  return {
    "shard count": request.shard?.count,
    limit: request.traceIds || datasetIds.length > 0 ? undefined : request.limit,
    traceIds: asSet(request.traceIds),
    datasetIds,
    graderIds: asSet(request.graderIds),
    graders: asSet(request.graderNames),
    attempts: request.attempts,
    onlyWithAssertions: request.onlyWithAssertions,
    conversations: request.conversations || undefined,
    skipAssertionJudging: !request.judgeAssertions,
    baselineExperimentId: request.baselineExperimentId,
    against: request.against && [request.against.sha, request.against.maxAttempts],
    mock: request.mock ?? "marked",
    mockMatch: request.mockMatch ?? "arguments",
    mockIgnore: asSet(request.mockIgnore),
    dbBranch: request.includeDbBranchLease && (request.dbBranchSettings ?? {}),
  }
}

function optionDifference(experiment: ExperimentRow, request: StartRequest): string | null {
  const started = JSON.parse(experiment.shardOptions ?? "{}")
  const differing = Object.entries(shardOptionsOf(request))
    .filter(
      ([name, value]) => JSON.stringify(value ?? null) !== JSON.stringify(started[name] ?? null),
    )
    .map(([name]) => name)
  if (differing.length === 0) return null
  return `These options differ from those that experiment ${experiment.id} started with: ${differing.join(", ")}.`
}

export function refuseMismatchedShard(experiment: ExperimentRow, request: StartRequest): void {
  const difference =
    optionDifference(experiment, request) ??
    codeDifference(experiment, request) ??
    identityDifference(experiment, request.runIdentity)
  if (!difference) return
  throw badRequest(
    `${difference} Every shard of run "${request.runId}" must run the same code with the same options; use a new run id for a new run.`,
  )
}

export interface ShardState {
  shardIndex: number
  status: ShardStatus
}

/** Empty for an experiment that is not sharded. */
export function shardStates(scope: Scope, experimentId: string): Promise<ShardState[]> {
  return selectOwn(scope, "experimentShards", { experimentId })
    .select(["shardIndex", "status"])
    .orderBy("shardIndex")
    .execute()
}

export function remainingShards(states: ShardState[]): number[] {
  return states.filter(({ status }) => status !== "completed").map(({ shardIndex }) => shardIndex)
}

/** Returns the states of all shards. Call it in the transaction that locked the experiment. */
export async function markShard(
  scope: Scope,
  experimentId: string,
  shard: ReplayShard,
  status: ShardStatus,
): Promise<ShardState[]> {
  await updateOwn(scope, "experimentShards", { experimentId, shardIndex: shard.index })
    .set({ status })
    .$if(status === "interrupted", (query) => query.where("status", "=", "running"))
    .execute()
  const states = await shardStates(scope, experimentId)
  if (states.length !== shard.count) {
    throw badRequest(`Experiment ${experimentId} has ${states.length} shards, not ${shard.count}.`)
  }
  return states
}
