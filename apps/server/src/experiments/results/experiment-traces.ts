import {
  type ExperimentTraceDetail,
  type ExperimentTracePage,
  type Fidelity,
  type ParsedInput,
  pairClass,
} from "@bitfab/api/contract"
import { fromJson } from "../../base/db/columns"
import { isOneOf } from "../../base/db/dialect"
import { selectOwn } from "../../base/db/own-rows"
import { HttpError } from "../../base/http/errors"
import { readCursor, toPage } from "../../base/http/paging"
import type { Scope } from "../../base/scope"
import { getTraces } from "../../traces/queries"
import { firstDifference } from "../confirmation/list-confirmed"
import { type ItemId, itemKey } from "../replay/item-key"
import { pick } from "./counts"
import { loadInputs } from "./load-inputs"
import { loadComparedTotals, type Totals } from "./load-totals"
import { movedTraceIds } from "./moved-traces"
import { presenterOf, withAwaitingReason } from "./present"
import { hasTag, listedResults, readResults } from "./stored-results"
import { citedCriteria, placeOf, placesOf, traceResult } from "./trace-result"

type PageRequest = Omit<ParsedInput<"GET /experiments/:experimentId/traces">, "experimentId">

export async function pageOfTraces(
  scope: Scope,
  totals: Totals,
  {
    results,
    finding,
    reason,
    actsDifferently,
    againstBaseline,
    classes,
    limit,
    cursor,
  }: PageRequest,
): Promise<ExperimentTracePage> {
  let query = listedResults(scope, totals.experiment.id)
  if (results) query = query.where("rank", "in", results.flatMap(placesOf))
  if (finding) query = query.where(hasTag(`finding-${finding}`))
  if (reason) query = query.where(hasTag(`reason-${reason}`))
  if (actsDifferently) query = query.where(hasTag("acts-differently"))
  if (againstBaseline) {
    const traceIds = await movedTraceIds(scope, totals, againstBaseline)
    query = query.where(isOneOf(scope.db, "traceId", traceIds))
  }
  if (classes) query = query.where((eb) => eb.or(classes.map((name) => hasTag(`class-${name}`))))
  const after = readCursor(cursor, "number", "string")
  if (after)
    query = query.where((eb) => eb(eb.refTuple("rank", "traceId"), ">", eb.tuple(...after)))
  const found = await readResults(query.limit(limit + 1))
  const { rows, ...page } = toPage(found, limit, (row) => [placeOf(row), row.traceId])
  const present = await presenterOf(scope, totals, rows)
  return {
    traces: rows.map(present.trace),
    classCounts: pick(totals.counts, "classes", pairClass.options),
    ...page,
  }
}

/** A fidelity holds whole inputs, so it is read only for the traces that need it. */
export async function loadFidelities(
  scope: Scope,
  experimentId: string,
  traceIds: string[],
): Promise<(item: ItemId) => Fidelity | null> {
  const items = await selectOwn(scope, "experimentItems", {
    experimentId,
    originalTraceId: traceIds,
  })
    .select(["originalTraceId", "attempt", "fidelity"])
    .execute()
  const stored = new Map(items.map((item) => [itemKey(item), item.fidelity]))
  return (item) => fromJson(stored.get(itemKey(item)) ?? null)
}

/** Evidence is not in a stored result, so this one trace is worked out from its verdicts. */
export async function readExperimentTrace(
  scope: Scope,
  { experimentId, traceId }: { experimentId: string; traceId: string },
): Promise<ExperimentTraceDetail> {
  const totals = await loadComparedTotals(scope, { experimentId })
  const named = (await getTraces(scope, [traceId])).get(traceId)
  const originalTraceId = (named?.experimentId === experimentId && named.originalTraceId) || traceId
  const [inputs] = await loadInputs(scope, totals.experiment, [originalTraceId])
  if (!inputs) {
    throw new HttpError(404, `Experiment ${experimentId} has no result for trace ${traceId}.`)
  }
  const result = traceResult(inputs)
  const trace = (await presenterOf(scope, totals, [result])).trace(result)
  const fidelityOf = await loadFidelities(scope, experimentId, [originalTraceId])
  const attempts = trace.attempts.map((run) => ({
    ...run,
    fidelity: fidelityOf({ originalTraceId, attempt: run.attempt }),
    criteria: citedCriteria(inputs, run.attempt).map((criterion) => ({
      ...criterion,
      after: withAwaitingReason(criterion.after, totals),
    })),
  }))
  const difference = trace.confirmation && (await firstDifference(scope, trace.confirmation))
  return { ...trace, attempts, firstDifference: difference }
}
