import type { ReplayShard, RouteOutput } from "@bitfab/api/contract"
import { now } from "../../base/db/columns"
import type { ExperimentRow } from "../../base/db/tables/experiments"
import { badRequest } from "../../base/http/errors"
import { type Caller, inTransaction, type Scope } from "../../base/scope"
import { gradersById } from "../../scoring/graders/queries"
import { codeChangeTotals } from "../code-change"
import { endLeases } from "../db-branches/leases"
import { experimentsById, getExperimentRow, updateExperimentRows } from "../queries"
import { createExperiment, type Plan } from "./create-experiment"
import { discardPartialConversations, discardUnfinishedReplays } from "./discard-unfinished"
import { describeExperiment, describeRemainingWork } from "./remaining-work"
import { loadSources } from "./replay-sources"
import { type Conversations, selectConversations } from "./select-conversations"
import { requireOfFunction, type StartRequest, selectTraceIds } from "./select-traces"
import { idsOf, loadSelection, partOf } from "./selection"
import { markShard, refuseMismatchedShard } from "./shards"

type Started = Omit<RouteOutput<"POST /replay/start">, "testRunId" | "testRunUrl">

async function checkReferences(scope: Scope, request: StartRequest): Promise<void> {
  const { traceFunctionKey, graderIds, baselineExperimentId } = request
  const graders = await gradersById(scope, graderIds)
  const unusable = graderIds.filter((id) => graders.get(id)?.status !== "active")
  if (unusable.length > 0) {
    throw badRequest(
      `These graders are archived or unknown: ${unusable.join(", ")}. Restore them, or leave them out.`,
    )
  }
  requireOfFunction("Grader", graderIds, graders, traceFunctionKey)
  const baselineIds = baselineExperimentId ? [baselineExperimentId] : []
  const baselines = await experimentsById(scope, baselineIds)
  requireOfFunction("Baseline experiment", baselineIds, baselines, traceFunctionKey)
}

async function planExperiment(
  scope: Scope,
  request: StartRequest,
): Promise<Plan & Partial<Conversations>> {
  await checkReferences(scope, request)
  const traceIds = await selectTraceIds(scope, request)
  return {
    ...(request.conversations
      ? await selectConversations(scope, request.traceFunctionKey, traceIds)
      : { selection: traceIds.map((traceId) => ({ traceId, turn: null })) }),
    codeChangeTotals: request.dryRun ? null : codeChangeTotals(request.codeChangeFiles),
  }
}

async function dryRun(scope: Scope, request: StartRequest): Promise<Started> {
  const { selection, otherFunctionKeys } = await planExperiment(scope, request)
  return {
    experimentId: null,
    experimentUrl: null,
    items: await loadSources(
      scope,
      partOf(selection, request.shard),
      request.includeOriginalMetadata,
    ),
    attempts: request.attempts,
    includeDbBranchLease: false,
    otherFunctionKeys,
  }
}

async function findShardedExperimentId(
  { db, organizationId }: Scope,
  { traceFunctionKey, runId }: StartRequest,
): Promise<string | undefined> {
  const row = await db
    .selectFrom("experiments")
    .select("id")
    .where((eb) => eb.and({ organizationId, traceFunctionKey, runId }))
    .executeTakeFirst()
  return row?.id
}

/** The run id is a unique key, so shards that start together create only one experiment. */
async function findOrCreateSharded(caller: Caller, request: StartRequest): Promise<string> {
  const existing = await findShardedExperimentId(caller, request)
  if (existing) return existing
  const plan = await planExperiment(caller, request)
  await inTransaction(caller, (scope) => createExperiment(scope, request, plan))
  return (await findShardedExperimentId(caller, request)) as string
}

async function startShard(
  caller: Caller,
  request: StartRequest,
  shard: ReplayShard,
): Promise<Started> {
  const experimentId = await findOrCreateSharded(caller, request)
  return inTransaction(caller, async (scope) => {
    const experiment = await getExperimentRow(scope, experimentId)
    refuseMismatchedShard(experiment, request)
    const part = await loadSelection(scope, experimentId, shard)
    // A CI job that is run again after the end has nothing to replay, and only reads the gate.
    if (experiment.status === "completed") {
      return { ...(await describeRemainingWork(scope, experiment, part)), work: [] }
    }
    await markShard(scope, experimentId, shard, "running")
    await discardPartialConversations(scope, experimentId, part)
    await discardUnfinishedReplays(scope, experimentId, idsOf(part))
    await endLeases(scope, { experimentId }, { traceIds: idsOf(part) })
    const revived = { status: "pending", failureReason: null, lastActivityAt: now() } as const
    await updateExperimentRows(scope, [experimentId], revived)
    return describeRemainingWork(scope, experiment, part)
  })
}

export async function startReplay(caller: Caller, request: StartRequest): Promise<Started> {
  const { runId, shard } = request
  if (!runId !== !shard) throw badRequest("Send runId and shard together, or neither.")
  if (request.against && request.baselineExperimentId) {
    throw badRequest("Compare with a base or with a baseline experiment, not both.")
  }
  if (request.dryRun) return dryRun(caller, request)
  if (shard) return startShard(caller, request, shard)

  const plan = await planExperiment(caller, request)
  const items = await loadSources(caller, plan.selection, request.includeOriginalMetadata)
  const experiment = await inTransaction(caller, (scope) => createExperiment(scope, request, plan))
  const { otherFunctionKeys } = plan
  return { ...describeExperiment(experiment as ExperimentRow, items), otherFunctionKeys }
}
