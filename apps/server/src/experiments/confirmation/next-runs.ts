import type { ParsedInput, RouteOutput } from "@bitfab/api/contract"
import { badRequest } from "../../base/http/errors"
import type { Scope } from "../../base/scope"
import { selectedTraceIds } from "../queries"
import { partOf } from "../replay/shards"
import { needsBaseEverywhere } from "../results/compare"
import { loadComparedTotals, type Totals } from "../results/load-totals"
import { resultsById } from "../results/stored-results"
import type { TraceResult } from "../results/trace-result"
import { sideOfAttempt } from "./further-runs"

type NextRuns = RouteOutput<"POST /replay/nextRuns">

/** The runs that would decide something. A shard cannot know if the whole needs the base, so runs it. */
export function planRuns(
  { experiment, counts, test, judging }: Pick<Totals, "experiment" | "counts" | "test" | "judging">,
  results: TraceResult[],
  isShard: boolean,
): NextRuns {
  const isAwaiting = ({ criteria, against }: TraceResult): boolean =>
    against?.isAwaiting || criteria.some(({ awaiting }) => awaiting)
  if (judging && results.some(isAwaiting)) return { runs: [], judging: true }
  const everywhere = isShard || needsBaseEverywhere(counts, test)
  const runs = results.flatMap(({ traceId: originalTraceId, against }) => {
    const attempts = new Set(
      [against?.wanted ?? [], (everywhere && against?.baseToRun) || []].flat(),
    )
    return [...attempts].map((attempt) => ({
      originalTraceId,
      attempt,
      side: sideOfAttempt(experiment.attempts, attempt),
    }))
  })
  return { runs, judging: false }
}

export async function readNextRuns(
  scope: Scope,
  { experimentId, shard }: ParsedInput<"POST /replay/nextRuns">,
): Promise<NextRuns> {
  const totals = await loadComparedTotals(scope, { experimentId })
  const { against, status } = totals.experiment
  if (!against) throw badRequest(`Experiment ${experimentId} was not started against a base.`)
  if (status === "completed") return { runs: [], judging: false }
  const part = shard && partOf(await selectedTraceIds(scope, experimentId), shard)
  const results = await resultsById(scope, experimentId, part)
  return planRuns(totals, [...results.values()], shard !== undefined)
}
