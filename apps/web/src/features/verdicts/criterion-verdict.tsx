import type { AssertionVerdict, Criterion, GraderVerdict } from "@bitfab/api"
import type { ReactNode } from "react"
import { useRead } from "../../api/hooks"
import { GiveVerdict } from "./give-verdict"
import { GivenBy, Overruled } from "./rulings"

interface CriterionProps extends Pick<Criterion, "kind" | "id"> {
  traceId: string
}

/** One assertion's or grader's verdict on a trace. All of a trace's share two requests. */
function useVerdict({
  traceId,
  kind,
  id,
}: CriterionProps): AssertionVerdict | GraderVerdict | undefined {
  const input = { traceIds: [traceId] }
  const ofAssertions = useRead("GET /traces/verdicts", input, {
    enabled: kind === "assertion",
  })
  const ofGraders = useRead("GET /graderVerdicts", input, {
    enabled: kind === "grader",
  })
  return kind === "assertion"
    ? ofAssertions.data?.verdicts[0]?.assertions.find(({ assertionId }) => assertionId === id)
    : ofGraders.data?.verdicts.find(({ graderId }) => graderId === id)
}

export function OverruleCriterion(props: CriterionProps & Pick<Criterion, "name">): ReactNode {
  const present = useVerdict(props)
  return (
    present && (
      <GiveVerdict variant="quiet" traceId={props.traceId} present={present} wording={props.name} />
    )
  )
}

/** Who has overruled it on this trace, and what they overruled. */
export function CriterionRulings(props: CriterionProps): ReactNode {
  const verdict = useVerdict(props)
  if (verdict?.source !== "human") return null
  return (
    <div className="stack-sm">
      <p>
        <GivenBy verdict={verdict} />
      </p>
      <Overruled traceId={props.traceId} verdict={verdict} />
    </div>
  )
}
