import type { ReactNode } from "react"
import { Badge } from "../../ui/badge"
import { Notice } from "../../ui/notice"
import { Card } from "../../ui/page"
import { Empty } from "../../ui/states"
import { RESULTS } from "../experiment/labels"
import type { Attempt } from "../replay-diff/attempt"
import { TraceLink } from "../traces/trace-link"
import { CriterionRulings, OverruleCriterion } from "../verdicts/criterion-verdict"
import { Evidence } from "../verdicts/evidence"
import { Judgement } from "../verdicts/judgement"

interface ReplayAssertionsProps {
  traceId: string
  originalTraceId: string | null
  assertions: Attempt["criteria"]
}

/** The assertions as a replay's experiment had them, whatever has become of them since. */
export function ReplayAssertions(props: ReplayAssertionsProps): ReactNode {
  const { traceId, originalTraceId, assertions } = props
  return (
    <div className="stack">
      {originalTraceId && (
        <Notice>
          A replay is judged by the assertions of its original,{" "}
          <TraceLink traceId={originalTraceId} />, as they were worded for its experiment.
        </Notice>
      )}
      {assertions.length === 0 && (
        <Card>
          <Empty title="Its experiment had no assertion for this trace" />
        </Card>
      )}
      {assertions.map(({ id, kind, name, after, result }) => (
        <Card key={id} padded>
          <div className="row">
            <h3 className="grow prose">{name}</h3>
            <Badge {...RESULTS[result]} />
            <OverruleCriterion traceId={traceId} kind={kind} id={id} name={name} />
          </div>
          <Judgement judgement={after} isCounted={result !== "not-compared"} />
          <Evidence traceId={traceId} citations={after.evidence} />
          <CriterionRulings traceId={traceId} kind={kind} id={id} />
        </Card>
      ))}
    </div>
  )
}
