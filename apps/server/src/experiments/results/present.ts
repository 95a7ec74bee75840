import type { AttemptRun, CriterionResult, ExperimentTrace } from "@bitfab/api/contract"
import { selectOwn } from "../../base/db/own-rows"
import type { Scope } from "../../base/scope"
import { getTraceColumns } from "../../traces/queries"
import { itemKey } from "../replay/item-key"
import { explain, type Situation, whyAwaiting } from "./reasons"
import type { AttemptResult, TraceResult } from "./trace-result"

const SHOWN_COLUMNS = ["name", "inputPreview", "outputPreview", "sessionId"] as const
const CAPTURE_INCOMPLETE = "The replay's trace did not finish capturing, or was deleted."

/** Adds to stored results what they do not hold: names, previews, errors and advice. */
export interface Presenter {
  label(result: TraceResult): Pick<ExperimentTrace, "traceId" | "name" | "inputPreview" | "turn">
  attempt(result: TraceResult, attempt: AttemptResult): AttemptRun
  criterion(criterion: TraceResult["criteria"][number]): CriterionResult
  trace(result: TraceResult): ExperimentTrace
}

export function withAwaitingReason<Judgement extends CriterionResult["after"]>(
  judgement: Judgement,
  situation: Situation,
): Judgement {
  if (judgement.verdict !== "awaiting" || judgement.reason !== null) return judgement
  return { ...judgement, reason: whyAwaiting(situation) }
}

/** Reads that text for these results alone. */
export async function presenterOf(
  scope: Scope,
  situation: Situation,
  results: TraceResult[],
): Promise<Presenter> {
  const ids = results.flatMap(({ traceId, original, attempts }) =>
    [{ traceId }, original, ...attempts].flatMap((run) => run?.traceId ?? []),
  )
  const traces = await getTraceColumns(scope, ids, SHOWN_COLUMNS)
  const experimentId = situation.experiment.id
  const originalIds = results.map((result) => result.traceId)
  const selected = await selectOwn(scope, "experimentSelections", {
    experimentId,
    traceId: originalIds,
  })
    .select(["traceId", "turn"])
    .execute()
  const turns = new Map(selected.map(({ traceId, turn }) => [traceId, turn]))
  const items = await selectOwn(scope, "experimentItems", {
    experimentId,
    originalTraceId: originalIds,
  })
    .select(["originalTraceId", "attempt", "error"])
    .execute()
  const errors = new Map(items.map((item) => [itemKey(item), item.error]))
  const previewOf = ({ traceId }: { traceId: string | null }): string | null =>
    traces.get(traceId ?? "")?.outputPreview ?? null

  const present: Presenter = {
    label({ traceId }) {
      const { name = null, inputPreview = null, sessionId } = traces.get(traceId) ?? {}
      const number = turns.get(traceId)
      return {
        traceId,
        name,
        inputPreview,
        turn: number && sessionId ? { sessionId, number } : null,
      }
    },
    attempt({ traceId: originalTraceId }, attempt) {
      const { ending, isFinished: _, hasSpanErrors: __, checks: ___, ...run } = attempt
      const isCutOff = ending === "incomplete" && run.notComparedReason !== "original-deleted"
      const error = errors.get(itemKey({ originalTraceId, attempt: run.attempt }))
      return {
        ...run,
        outputPreview: previewOf(run),
        error: error ?? (isCutOff ? CAPTURE_INCOMPLETE : null),
      }
    },
    criterion: ({ awaiting: _, ...criterion }) => ({
      ...criterion,
      after: withAwaitingReason(criterion.after, situation),
    }),
    trace: (result) => ({
      ...present.label(result),
      result: result.result,
      finding: result.against?.confirmation?.finding ?? null,
      confirmation: result.against?.confirmation ?? null,
      notCompared: result.reasons.map((reason) => explain(reason, situation)),
      class: result.class,
      verdict: result.verdict,
      original: result.original && {
        ...result.original,
        outputPreview: previewOf(result.original),
      },
      attempts: result.attempts.map((attempt) => present.attempt(result, attempt)),
      criteria: result.criteria.map(present.criterion),
    }),
  }
  return present
}
