import type { ApprovalState, Person, StoredTraceAssertion } from "@bitfab/api"
import type { ReactNode } from "react"
import { personName } from "../../lib/format"
import { positioned } from "../../lib/positioned"
import { Badge, type BadgeProps } from "../../ui/badge"
import { Facts } from "../../ui/facts"
import { Time } from "../../ui/time"
import { LongText } from "../../values/long-text"
import { Evidence } from "../verdicts/evidence"
import { describeCheck, describeTarget } from "./checks"

export const APPROVAL_STATES: Record<ApprovalState, BadgeProps> = {
  pending: { label: "Pending", tone: "warn" },
  approved: { label: "Approved", tone: "accent" },
  rejected: { label: "Rejected" },
}

function decisionLabel(state: ApprovalState, by: Person | null): string {
  return APPROVAL_STATES[state].label + (by ? ` by ${personName(by)}` : "")
}

export function ApprovalBadge({ assertion }: { assertion: StoredTraceAssertion }): ReactNode {
  const { approvalState, approvedBy } = assertion
  const { tone } = APPROVAL_STATES[approvalState]
  return <Badge label={decisionLabel(approvalState, approvedBy)} tone={tone} />
}

function earlierDecisions({ earlierDecisions }: StoredTraceAssertion): ReactNode {
  if (earlierDecisions.length === 0) return null
  return positioned(earlierDecisions).map(([key, { approvalState, by, at }]) => (
    <div key={key}>
      {decisionLabel(approvalState, by)}, <Time value={at} />
    </div>
  ))
}

/** How an assertion is decided, which is part of what a reviewer approves. */
function wordingFacts(assertion: StoredTraceAssertion): Record<string, ReactNode> {
  const { check, targetOnEvaluatedTrace: target } = assertion
  return {
    Check: check && (
      <code>
        <LongText text={describeCheck(check)} initialLength={140} />
      </code>
    ),
    "Applies to": target && describeTarget(target),
    "Passes when": assertion.passCriteria,
    "Fails when": assertion.failCriteria,
  }
}

export function AssertionWording({ assertion }: { assertion: StoredTraceAssertion }): ReactNode {
  return <Facts layout="list" facts={wordingFacts(assertion)} />
}

/** All that an assertion says beyond its wording. */
export function AssertionFacts({ assertion }: { assertion: StoredTraceAssertion }): ReactNode {
  const { traceId, justification, categoryJustification, rewrite } = assertion
  const facts = {
    ...wordingFacts(assertion),
    Justification: justification && <Evidence traceId={traceId} citations={justification} />,
    "Why this category": categoryJustification && (
      <Evidence traceId={traceId} citations={categoryJustification} />
    ),
    "Rewritten from": rewrite?.status === "rewritten" && rewrite.sentAssertion,
    "Left out": rewrite?.separateAssertions.join("\n"),
    Note: assertion.humanNote,
    Earlier: earlierDecisions(assertion),
  }
  return <Facts layout="list" facts={facts} />
}
