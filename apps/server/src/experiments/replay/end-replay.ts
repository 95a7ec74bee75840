import type { ReplayShard, RouteOutput } from "@bitfab/api/contract"
import { now } from "../../base/db/columns"
import { inTransaction, type Scope } from "../../base/scope"
import { tokensOf } from "../../traces/queries"
import { endLeases } from "../db-branches/leases"
import { completeExperiment, completeOrFail, moveExperiment } from "../lifecycle"
import { getExperimentRow, updateExperimentRows } from "../queries"
import { discardUnfinishedReplays } from "./discard-unfinished"
import { replayTraces, toTraceIdMap } from "./replay-status"
import { idsOf, loadSelection } from "./selection"
import { markShard, remainingShards, type ShardState } from "./shards"

/** Branches outlive an interrupt by this long, or items still running would be stored as errors. */
const INTERRUPT_GRACE_MS = 5000

/** An experiment, or one shard of it. */
type ReplayRef = { id: string; shard?: ReplayShard }
type ExperimentState = RouteOutput<"POST /replay/interrupt">

async function readStatus(scope: Scope, id: string): Promise<ExperimentState> {
  return { id, status: (await getExperimentRow(scope, id)).status }
}

export async function heartbeat(scope: Scope, { id }: ReplayRef): Promise<ExperimentState> {
  await updateExperimentRows(scope, [id], { lastActivityAt: now() })
  return readStatus(scope, id)
}

/** One stopped shard does not interrupt an experiment that others are still working on. */
async function interruptIfStalled(scope: Scope, id: string, states: ShardState[]): Promise<void> {
  const statuses = states.map((state) => state.status)
  if (statuses.includes("interrupted") && !statuses.includes("running")) {
    await moveExperiment(scope, id, ["pending"], "interrupted")
  }
}

export async function interruptReplay(
  outer: Scope,
  { id, shard }: ReplayRef,
): Promise<ExperimentState> {
  return inTransaction(outer, async (scope) => {
    await getExperimentRow(scope, id)
    if (shard) await interruptIfStalled(scope, id, await markShard(scope, id, shard, "interrupted"))
    else await moveExperiment(scope, id, ["pending"], "interrupted")
    const traceIds = shard && idsOf(await loadSelection(scope, id, shard))
    await endLeases(scope, { experimentId: id }, { traceIds, graceMs: INTERRUPT_GRACE_MS })
    return readStatus(scope, id)
  })
}

/** Returns the shards that the experiment still waits for. */
async function complete(
  scope: Scope,
  id: string,
  shard: ReplayShard | undefined,
): Promise<number[]> {
  const experiment = await getExperimentRow(scope, id)
  if (experiment.status === "completed") return []
  if (shard) {
    const states = await markShard(scope, id, shard, "completed")
    await interruptIfStalled(scope, id, states)
    const remaining = remainingShards(states)
    if (remaining.length > 0) return remaining
    // A killed shard's partial trace may not name its original, so it is only deleted at the end.
    await discardUnfinishedReplays(scope, id)
  }
  await completeExperiment(scope, experiment)
  return []
}

export async function completeReplay(
  outer: Scope,
  { id, shard }: ReplayRef,
): Promise<RouteOutput<"POST /replay/complete">> {
  // The status is read in the same transaction, so that only the last shard is told "completed".
  const state = await completeOrFail(outer, id, async (scope) => ({
    remainingShards: await complete(scope, id, shard),
    ...(await readStatus(scope, id)),
  }))
  const traces = await replayTraces(outer, id)
  return {
    ...state,
    traceIds: toTraceIdMap(traces),
    tokens: Object.fromEntries(traces.map((trace) => [trace.id, tokensOf(trace)])),
    traceCount: traces.length,
  }
}
