import {
  type ExperimentTraceDetail,
  type ExperimentTracePage,
  type PairClass,
  type ParsedInput,
  pairClass,
} from "@bitfab/api/contract"
import { HttpError } from "../../base/http/errors"
import { readCursor, toPage } from "../../base/http/paging"
import type { Scope } from "../../base/scope"
import { getTraces } from "../../traces/queries"
import { classRank } from "./classify"
import { loadDetails } from "./load-details"
import { loadResults } from "./load-results"
import { presentTrace, presentTraceDetail } from "./present"
import type { TraceResult } from "./trace-results"

export function countClasses(traces: TraceResult[]): Record<PairClass, number> {
  const counts = Object.fromEntries(pairClass.options.map((name) => [name, 0])) as Record<
    PairClass,
    number
  >
  for (const trace of traces) counts[trace.class]++
  return counts
}

function comesAfter(trace: TraceResult, [rank, traceId]: readonly [number, string]): boolean {
  const own = classRank(trace.class)
  return own > rank || (own === rank && trace.traceId > traceId)
}

export async function pageOfTraces(
  scope: Scope,
  traces: TraceResult[],
  { experimentId, classes, limit, cursor }: ParsedInput<"GET /experiments/:experimentId/traces">,
): Promise<ExperimentTracePage> {
  const after = readCursor(cursor, "number", "string")
  const wanted = traces
    .filter(
      (trace) =>
        (!classes || classes.includes(trace.class)) && (!after || comesAfter(trace, after)),
    )
    .sort((a, b) => classRank(a.class) - classRank(b.class))
  const { rows, ...page } = toPage(wanted, limit, (trace) => [
    classRank(trace.class),
    trace.traceId,
  ])
  const details = await loadDetails(scope, experimentId, rows)
  return {
    traces: rows.map((trace) => presentTrace(trace, details)),
    classCounts: countClasses(traces),
    ...page,
  }
}

export async function listExperimentTraces(
  scope: Scope,
  request: ParsedInput<"GET /experiments/:experimentId/traces">,
): Promise<ExperimentTracePage> {
  return pageOfTraces(scope, (await loadResults(scope, request.experimentId)).traces, request)
}

export async function readExperimentTrace(
  scope: Scope,
  { experimentId, traceId }: { experimentId: string; traceId: string },
): Promise<ExperimentTraceDetail> {
  const named = (await getTraces(scope, [traceId])).get(traceId)
  const subjectId = (named?.experimentId === experimentId && named.originalTraceId) || traceId
  const { traces } = await loadResults(scope, experimentId, subjectId)
  const found = traces.find((result) => result.traceId === subjectId)
  if (!found) {
    throw new HttpError(404, `Experiment ${experimentId} has no result for trace ${traceId}.`)
  }
  const details = await loadDetails(scope, experimentId, [found], { withFidelity: true })
  return presentTraceDetail(found, details)
}
