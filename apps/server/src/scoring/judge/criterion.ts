import type { TraceTarget } from "@bitfab/api/contract"
import { fromJson } from "../../base/db/columns"
import type { AssertionRow } from "../../base/db/tables/assertions"
import type { Scope } from "../../base/scope"
import { NotReadyError } from "../../jobs/job"
import { getTrace } from "../../traces/queries"
import { loadSpans } from "../../traces/spans/span-view"
import { isStillArriving, type LoadedTrace } from "../checks/loaded-trace"

/** What the judge is told about an assertion or a grader. */
export interface Criterion {
  assertion: string
  passCriteria: string | null
  failCriteria: string | null
  target?: TraceTarget | null
}

/** Picks the fields one by one, so that `humanNote` can never reach the judge. */
export function criterionOf({
  assertion,
  passCriteria,
  failCriteria,
  target,
}: Pick<AssertionRow, keyof Criterion>): Criterion {
  return { assertion, passCriteria, failCriteria, target: fromJson(target) }
}

export async function loadTrace(scope: Scope, traceId: string): Promise<LoadedTrace> {
  const trace = await getTrace(scope, traceId)
  return { trace, spans: (await loadSpans(scope, [traceId])).get(traceId) ?? [] }
}

/** For use in a job. If the trace is still arriving, the job is retried later. */
export async function loadWholeTrace(scope: Scope, traceId: string): Promise<LoadedTrace> {
  if (isStillArriving(await getTrace(scope, traceId))) throw new NotReadyError()
  return loadTrace(scope, traceId)
}
