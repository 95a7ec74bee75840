import type { Finding, NotComparedReason, PairClass } from "@bitfab/api/contract"
import { hasNoResult } from "./attempts"
import type { Comparison } from "./sides"
import type { AttemptResult, TraceResult } from "./trace-result"

/** A trace's result with its comparison to the experiment's baseline. This is what is stored. */
export interface StoredResult extends TraceResult {
  comparison: Comparison
}

export interface Findings {
  regressed: TraceResult["criteria"]
  withoutBaseline: TraceResult["criteria"]
  awaiting: TraceResult["criteria"]
  errored: AttemptResult[]
  missed: AttemptResult[]
}

export type Tag =
  | keyof Findings
  | `reason-${NotComparedReason}`
  | `class-${PairClass}`
  | `finding-${Finding}`
  | "flaky"
  | "acts-differently"

/** What a report lists of one trace. */
export function findingsOf({ criteria, attempts, reasons }: TraceResult): Findings {
  const isDeleted = reasons.includes("original-deleted")
  const explained = isDeleted ? [] : attempts
  return {
    regressed: criteria.filter(({ result }) => result === "regressed"),
    withoutBaseline: criteria.filter(({ result }) => result === "no-baseline"),
    awaiting: criteria.filter(({ awaiting }) => awaiting),
    errored: explained.filter((attempt) => attempt.ending === "threw" || hasNoResult(attempt)),
    missed: explained.filter(({ ending }) => ending === "missed"),
  }
}

/** What a list can select the trace by. */
export function tagsOf(result: StoredResult): Tag[] {
  const { own } = result.comparison
  const finding = result.against?.confirmation?.finding
  const found = Object.entries(findingsOf(result)).filter(([, list]) => list.length > 0)
  const tags: (Tag | false)[] = [
    ...found.map(([name]) => name as keyof Findings),
    ...result.reasons.map((reason) => `reason-${reason}` as const),
    `class-${result.class}`,
    finding !== undefined && `finding-${finding}`,
    own !== null && own.passed > 0 && own.passed < own.total && "flaky",
    result.attempts.some(({ fidelityCounts }) => fidelityCounts?.actions?.length) &&
      "acts-differently",
  ]
  return tags.filter((tag) => tag !== false)
}
