import type { AssertionRewrite, Justification, StoredTraceAssertion } from "@bitfab/api"
import { showPerson } from "./figures"
import { facts, indented, labelled, labelledJson, lines, quote, quoteName } from "./text"

export const APPROVAL_HINT =
  "Pending assertions are not checked on replays until approved: review_assertions takes many at once."

export function showEvidence(
  label: string,
  evidence: Justification | null,
  maxChars?: number,
): string {
  const cited = evidence ?? []
  return lines(
    ...cited.map(({ spanId, text }) => `${label}, span ${spanId}: ${quote(text, maxChars)}`),
  )
}

/** With `maxChars` it is a brief form, for lists: texts are cut, and citations left out. */
export function showAssertion(assertion: StoredTraceAssertion, maxChars?: number): string {
  const { category, assignee, approvedBy } = assertion
  const line = facts(
    assertion.id,
    `${assertion.approvalState}${approvedBy ? ` by ${showPerson(approvedBy)}` : ""}`,
    quote(assertion.assertion, maxChars),
    `${assertion.source}-written`,
    category && `category ${quoteName(category.title)} ${category.id}`,
    assignee && `assigned to ${showPerson(assignee)}`,
    `version ${assertion.version}`,
  )
  const details = indented(
    labelledJson("check", assertion.check, maxChars),
    labelledJson("target", assertion.targetOnEvaluatedTrace, maxChars),
    labelled("passes if", assertion.passCriteria, maxChars),
    labelled("fails if", assertion.failCriteria, maxChars),
    labelled("humanNote (for people, never evidence)", assertion.humanNote, maxChars),
    !maxChars && showEvidence("justification", assertion.justification),
    !maxChars && showEvidence("category justification", assertion.categoryJustification),
  )
  return lines(line, details)
}

export function showRewrite(rewrite: AssertionRewrite | null, maxChars: number): string {
  if (!rewrite) return ""
  const { status, sentAssertion, changes, separateAssertions, unresolved, error } = rewrite
  return indented(
    status === "pending" &&
      "Its wording is still being checked: read it later with get_trace_assertions.",
    status === "check_failed" &&
      `Saved as sent; the wording check failed: ${quote(error ?? "", maxChars)}`,
    status === "rewritten" && labelled("rewritten from", sentAssertion, maxChars),
    ...changes.map((change) => labelled("changed", change, maxChars)),
    ...separateAssertions.map((claim) => labelled("not saved; save separately", claim)),
    ...unresolved.map((doubt) => labelled("unresolved", doubt, maxChars)),
  )
}
