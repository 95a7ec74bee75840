import { type ItemOutcome, itemOutcome } from "@bitfab/api/contract"
import { z } from "zod"
import { now } from "../../base/db/columns"
import { selectOwn } from "../../base/db/own-rows"
import type { ExperimentRow } from "../../base/db/tables/experiments"
import { parseSent } from "../../base/http/validate"
import { distinct } from "../../base/lib/id-lists"
import type { Scope, TraceChange } from "../../base/scope"
import { loadSpans } from "../../traces/spans/span-view"
import { experimentsById, updateExperimentRows } from "../queries"
import { resultsOfOriginals, resultsOfReplays } from "../results/follow-changes"
import { markResults } from "../results/store-results"
import { type FinishedItem, finishItems } from "./finish-items"
import { SCORED_COLUMNS, scoreItems } from "./score-items"

async function rootErrors(scope: Scope, replays: TraceChange[]): Promise<Map<string, string>> {
  const threw = replays
    .filter(({ trace, replayOutcome }) => !replayOutcome && trace.hasError)
    .map(({ trace }) => trace)
  if (threw.length === 0) return new Map()
  const spans = await loadSpans(
    scope,
    threw.map((trace) => trace.id),
  )
  return new Map(
    threw.map(({ id, rootSpanId }) => {
      const root = spans.get(id)?.find((span) => span.id === rootSpanId)
      return [id, root?.error ?? "The function threw."]
    }),
  )
}

/** An outcome that cannot be read may have hidden a miss, so its item must not be scored. */
function readOutcome(
  { trace, replayOutcome }: TraceChange,
  rootError: string | undefined,
): ItemOutcome {
  const fromTrace = { durationMs: trace.durationMs, fidelity: null }
  if (!replayOutcome) return { ...fromTrace, error: rootError ?? null, errorKind: null }
  const parsed = parseSent(itemOutcome, replayOutcome)
  if (parsed.success) return parsed.data
  const error = `The replay's outcome could not be read. ${z.prettifyError(parsed.error)}`
  return { ...fromTrace, error, errorKind: "replay" }
}

/** Judges the traces that arrived after their outcomes had been posted. */
async function scoreLateTraces(
  scope: Scope,
  experiment: ExperimentRow,
  items: FinishedItem[],
): Promise<void> {
  if (items.length === 0) return
  const stored = await selectOwn(scope, "experimentItems", {
    traceId: items.flatMap((item) => item.traceId ?? []),
  })
    .select(["experimentId", ...SCORED_COLUMNS])
    .execute()
  await scoreItems(
    scope,
    experiment,
    stored.filter((row) => row.experimentId === experiment.id),
  )
}

async function markChangedResults(scope: Scope, changes: TraceChange[]): Promise<void> {
  const traces = changes.map(({ trace }) => trace)
  // Until a replay is closed it belongs to no result, so its spans change none.
  const closed = traces.filter((trace) => trace.closed)
  const ids = traces.map((trace) => trace.id)
  await markResults(scope, [...resultsOfReplays(closed), ...(await resultsOfOriginals(scope, ids))])
}

/** Notes that these traces' experiments are alive, and finishes the item of each whole replay. */
export async function recordReplayActivity(scope: Scope, changes: TraceChange[]): Promise<void> {
  await markChangedResults(scope, changes)
  const experimentIds = distinct(changes.flatMap(({ trace }) => trace.experimentId ?? []))
  if (experimentIds.length === 0) return
  const wholeReplays = changes.filter(({ trace, becameWhole }) => becameWhole && trace.experimentId)
  const experiments = await experimentsById(scope, experimentIds)
  await updateExperimentRows(scope, experimentIds, { lastActivityAt: now() })
  const errors = await rootErrors(scope, wholeReplays)
  for (const experiment of experiments.values()) {
    const items = wholeReplays.flatMap((replay): FinishedItem[] => {
      const { id: traceId, experimentId, originalTraceId, attempt, status } = replay.trace
      if (experimentId !== experiment.id || !originalTraceId) return []
      const outcome = readOutcome(replay, errors.get(traceId))
      const isWhole = status === "completed"
      return [{ originalTraceId, attempt: attempt ?? 0, traceId, outcome, isWhole }]
    })
    const inserted = new Set(await finishItems(scope, experiment, items))
    await scoreLateTraces(
      scope,
      experiment,
      items.filter((item) => item.isWhole && !inserted.has(item)),
    )
  }
}
