import type { VerdictRow } from "../../base/db/tables/assertions"

export type VerdictValue = VerdictRow["outcome"]
type VerdictKey = Pick<VerdictRow, "traceId" | "assertionId" | "revision">

function bestOfEach<V>(
  verdicts: readonly V[],
  keyOf: (verdict: V) => string,
  outranks: (verdict: V, other: V) => boolean,
): V[] {
  const best = new Map<string, V>()
  for (const verdict of verdicts) {
    const key = keyOf(verdict)
    const other = best.get(key)
    if (!other || outranks(verdict, other)) best.set(key, verdict)
  }
  return [...best.values()]
}

export function verdictKey({ traceId, assertionId, revision }: VerdictKey): string {
  return `${traceId}:${assertionId}:${revision}`
}

/** One verdict per trace, assertion and revision: a person's if there is one, else the agent's. */
export function effectiveVerdicts<V extends VerdictKey & Pick<VerdictRow, "source">>(
  rows: readonly V[],
): V[] {
  return bestOfEach(rows, verdictKey, (verdict) => verdict.source === "human")
}

/**
 * Of one replay's effective verdicts, those that count: the newest on each assertion. A replay is
 * history, so they count even once the assertion has been edited or archived.
 */
export function replayVerdicts<V extends VerdictKey>(verdicts: readonly V[]): V[] {
  return bestOfEach(
    verdicts,
    (verdict) => verdict.assertionId,
    (verdict, other) => verdict.revision > other.revision,
  )
}

const PRECEDENCE: VerdictValue[] = ["fail", "abstained", "error", "pass", "skipped"]

/**
 * A trace's verdict from those of its assertions; null when it has none. "abstained" is a failure
 * made only of abstentions. "error" is no verdict: the judge failed where the rest passed.
 */
export function overallVerdict(outcomes: readonly VerdictValue[]): VerdictValue | null {
  return PRECEDENCE.find((outcome) => outcomes.includes(outcome)) ?? null
}
