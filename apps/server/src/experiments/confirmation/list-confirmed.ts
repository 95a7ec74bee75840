import { type CallDiff, type Confirmation, finding, type GateSummary } from "@bitfab/api/contract"
import { firstDifferingCall } from "@bitfab/api/internal"
import type { Scope } from "../../base/scope"
import { getTraces } from "../../traces/queries"
import { areComparable, diffTraces } from "../../traces/spans/replay-diff"
import type { Totals } from "../results/load-totals"
import { presenterOf } from "../results/present"
import { hasTag, listedResults, readResults } from "../results/stored-results"

/** Each takes reading two whole traces. */
const MAX_DIFFERENCES = 20

/** The first call in which the head's run differs from the base's. */
export async function firstDifference(
  scope: Scope,
  { finding, head, base }: Confirmation,
): Promise<CallDiff | null> {
  if (!head.traceId || !base.traceId || finding === "flaky" || finding === "same-on-base")
    return null
  const traces = await getTraces(scope, [base.traceId, head.traceId])
  if (!areComparable(...traces.values())) return null
  const calls = await diffTraces(scope, traces.get(base.traceId), traces.get(head.traceId))
  return firstDifferingCall(calls) ?? null
}

/** The traces that have a finding, the gravest first. */
export async function listConfirmed(
  scope: Scope,
  totals: Totals,
  limit: number,
): Promise<GateSummary["findings"]> {
  const listed: GateSummary["findings"] = []
  for (const name of finding.options.filter((each) => totals.counts[`against/findings/${each}`])) {
    const query = listedResults(scope, totals.experiment.id).where(hasTag(`finding-${name}`))
    const results = await readResults(query.limit(limit - listed.length))
    const present = await presenterOf(scope, totals, results)
    for (const result of results) {
      const confirmation = result.against?.confirmation as Confirmation
      const shows = listed.length < MAX_DIFFERENCES
      const difference = shows ? await firstDifference(scope, confirmation) : null
      listed.push({ trace: present.label(result), confirmation, firstDifference: difference })
    }
  }
  return listed
}
