import { type ItemOutcome, itemOutcome } from "@bitfab/api/contract"
import { z } from "zod"
import { now } from "../../base/db/columns"
import { selectOwn } from "../../base/db/own-rows"
import type { ExperimentRow } from "../../base/db/tables/experiments"
import { parseSent } from "../../base/http/validate"
import { distinct } from "../../base/lib/id-lists"
import type { Scope, TraceChange } from "../../base/scope"
import { loadSpans, type SpanView } from "../../traces/spans/span-view"
import { experimentsById, updateExperimentRows } from "../queries"
import { resultsOfOriginals, resultsOfReplays } from "../results/follow-changes"
import { markResults } from "../results/store-results"
import { type FinishedItem, finishItems } from "./finish-items"
import { SCORED_COLUMNS, scoreItems } from "./score-items"

type Failure = Pick<ItemOutcome, "error" | "errorKind">

/** The official Python client's errors for a call that it cannot answer, of which it sends no span. */
function isOfficialMiss(error: string): boolean {
  return error.includes("Replay selected ") && error.includes("The real span was not executed")
}

function failureOf({ hasError, rootSpanId }: TraceChange["trace"], spans: SpanView[]): Failure {
  const miss = spans.find(({ error }) => error && isOfficialMiss(error))
  if (miss) return { error: miss.error, errorKind: "miss" }
  const thrown = spans.find((span) => span.id === rootSpanId)?.error ?? "The function threw."
  return { error: hasError ? thrown : null, errorKind: null }
}

/** The official clients send no outcome, so it is read from what their spans threw. */
async function readFailures(scope: Scope, replays: TraceChange[]): Promise<Map<string, Failure>> {
  const threw = replays
    .filter(({ trace, replayOutcome }) => !replayOutcome && trace.hasSpanErrors)
    .map(({ trace }) => trace)
  if (threw.length === 0) return new Map()
  const spans = await loadSpans(
    scope,
    threw.map((trace) => trace.id),
  )
  return new Map(threw.map((trace) => [trace.id, failureOf(trace, spans.get(trace.id) ?? [])]))
}

/** An outcome that cannot be read may have hidden a miss, so its item must not be scored. */
function readOutcome(
  { trace, replayOutcome }: TraceChange,
  failure: Failure | undefined,
): ItemOutcome {
  const fromTrace = { durationMs: trace.durationMs, fidelity: null }
  if (!replayOutcome) return { ...fromTrace, error: null, errorKind: null, ...failure }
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
  const failures = await readFailures(scope, wholeReplays)
  for (const experiment of experiments.values()) {
    const items = wholeReplays.flatMap((replay): FinishedItem[] => {
      const { id: traceId, experimentId, originalTraceId, attempt, status } = replay.trace
      if (experimentId !== experiment.id || !originalTraceId) return []
      const outcome = readOutcome(replay, failures.get(traceId))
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
