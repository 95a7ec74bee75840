import type { RulePreview } from "../contract/graders"
import { counted } from "./counted"

/** "The last 100 traces: 1 would fail, 16 would pass, and it does not apply to 83." */
export function describePreview({ counts, unseenSpans }: RulePreview): string {
  const { fail, pass, undecided, notApplicable } = counts
  const total = fail + pass + undecided + notApplicable
  if (total === 0)
    return "No trace of this function has arrived whole, so there is none to try it on."
  const parts = [
    `${fail} would fail`,
    `${pass} would pass`,
    undecided > 0 && `it cannot tell on ${undecided}`,
    notApplicable > 0 && `it does not apply to ${notApplicable}`,
  ].filter((part) => part !== false)
  const summary = `The last ${counted(total, "trace")}: ${new Intl.ListFormat("en").format(parts)}.`
  if (unseenSpans.length === 0) return summary
  const names = new Intl.ListFormat("en", { type: "disjunction" }).format(
    unseenSpans.map((name) => JSON.stringify(name)),
  )
  return `${summary} None of them has a span named ${names}. Check the spelling.`
}
