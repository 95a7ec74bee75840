import type { TraceRow } from "../../base/db/tables/traces"
import type { Scope } from "../../base/scope"
import { loadSpans } from "../../traces/spans/span-view"
import { loadMisses, type Miss } from "./before-miss"
import type { LoadedTrace } from "./loaded-trace"
import { loadMockedWork, type MockedWorkOf } from "./mocked-work"

/** All that a check needs to know of a trace. Only a replay has a miss or mocked work. */
export interface CheckedRun extends LoadedTrace {
  miss?: Miss
  mockedWorkOf?: MockedWorkOf
}

/** In the order of `traces`. It holds all their payloads at once, so split them by size first. */
export async function loadCheckedRuns(scope: Scope, traces: TraceRow[]): Promise<CheckedRun[]> {
  const traceIds = traces.map((trace) => trace.id)
  const spans = await loadSpans(scope, traceIds)
  const misses = await loadMisses(scope, traceIds)
  const runs: CheckedRun[] = []
  for (const trace of traces) {
    const loaded = { trace, spans: spans.get(trace.id) ?? [] }
    const mockedWorkOf = await loadMockedWork(scope, loaded)
    runs.push({ ...loaded, miss: misses.get(trace.id), mockedWorkOf })
  }
  return runs
}
