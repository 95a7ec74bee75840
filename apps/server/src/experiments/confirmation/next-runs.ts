import type { ParsedInput, RouteOutput } from "@bitfab/api/contract"
import { badRequest } from "../../base/http/errors"
import { groupBy } from "../../base/lib/group-by"
import type { Scope } from "../../base/scope"
import { idsOf, loadSelection, type Selected, unitsOf } from "../replay/selection"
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

/** A turn runs only after those before it, so a run that one turn wants is made of its whole conversation. */
function withWholeConversations(
  runs: NextRuns["runs"],
  selection: Selected[],
  results: Map<string, TraceResult>,
): NextRuns["runs"] {
  const runsOf = groupBy(runs, (run) => run.originalTraceId)
  return unitsOf(selection).flatMap((unit) => {
    const ids = idsOf(unit)
    const wanted = ids.flatMap((id) => runsOf.get(id) ?? [])
    const existing = ids.filter((id) => results.get(id)?.original)
    return [...new Map(wanted.map((run) => [run.attempt, run])).values()].flatMap((run) =>
      existing.map((originalTraceId) => ({ ...run, originalTraceId })),
    )
  })
}

export async function readNextRuns(
  scope: Scope,
  { experimentId, shard }: ParsedInput<"POST /replay/nextRuns">,
): Promise<NextRuns> {
  const totals = await loadComparedTotals(scope, { experimentId })
  const { against, status } = totals.experiment
  if (!against) throw badRequest(`Experiment ${experimentId} was not started against a base.`)
  if (status === "completed") return { runs: [], judging: false }
  const selection = await loadSelection(scope, experimentId, shard)
  const results = await resultsById(scope, experimentId, shard && idsOf(selection))
  const { runs, judging } = planRuns(totals, [...results.values()], shard !== undefined)
  return { runs: withWholeConversations(runs, selection, results), judging }
}
