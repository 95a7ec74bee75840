import type { Confirmation, ExperimentTraceDetail } from "@bitfab/api"
import { describeDifference, describeSubject, FINDING_WORDS } from "@bitfab/api/internal"
import { Link } from "@tanstack/react-router"
import type { ReactNode } from "react"
import { Facts } from "../../ui/facts"
import { Section } from "../../ui/page"

function Side({ passed, total, traceId }: Confirmation["head"]): ReactNode {
  if (!traceId) return "No run has a verdict"
  return (
    <Link className="link" to="/traces/$traceId" params={{ traceId }}>
      Passed {passed} of {total}
    </Link>
  )
}

/** What the further runs on both sides showed. The rest of the page compares with the original. */
export function BaseComparison({
  confirmation,
  firstDifference,
}: Pick<ExperimentTraceDetail, "confirmation" | "firstDifference">): ReactNode {
  if (!confirmation) return null
  const difference = firstDifference && describeDifference(firstDifference)
  const facts = {
    On: describeSubject(confirmation),
    Head: <Side {...confirmation.head} />,
    Base: <Side {...confirmation.base} />,
    "First difference": difference?.summary,
    "On the base": difference?.base && <code className="clamp">{difference.base}</code>,
    "On the head": difference?.head && <code className="clamp">{difference.head}</code>,
  }
  return (
    <Section title="Against the base" note={FINDING_WORDS[confirmation.finding].meaning}>
      <Facts layout="list" facts={facts} />
    </Section>
  )
}
