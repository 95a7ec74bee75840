import type { CitedJudgement } from "@bitfab/api"
import { linkOptions } from "@tanstack/react-router"
import clsx from "clsx"
import type { ReactNode } from "react"
import { Badge } from "../../ui/badge"
import { Card, Section } from "../../ui/page"
import { Empty } from "../../ui/states"
import { DiffHeads } from "../../values/diff/diff-view"
import { RESULTS } from "../experiment/labels"
import { CriterionRulings, OverruleCriterion } from "../verdicts/criterion-verdict"
import { Evidence } from "../verdicts/evidence"
import { Judgement } from "../verdicts/judgement"
import type { Attempt } from "./attempt"
import { SPANS_ANCHOR } from "./span-comparison"
import styles from "./verdict-comparison.module.css"

function Side({
  traceId,
  judgement,
  isCounted = true,
  children,
}: {
  traceId: string | null
  judgement: CitedJudgement
  isCounted?: boolean
  children?: ReactNode
}): ReactNode {
  return (
    <div className="stack-sm">
      <Judgement judgement={judgement} isCounted={isCounted} />
      {traceId && (
        <Evidence
          traceId={traceId}
          citations={judgement.evidence}
          linkTo={(span) =>
            linkOptions({ to: ".", search: (state) => ({ ...state, span }), hash: SPANS_ANCHOR })
          }
        />
      )}
      {children}
    </div>
  )
}

interface VerdictComparisonProps {
  originalId: string | null
  attempt: Attempt
}

export function VerdictComparison({ originalId, attempt }: VerdictComparisonProps): ReactNode {
  const { criteria, traceId } = attempt
  return (
    <Section title="Verdicts">
      <Card>
        {criteria.length === 0 ? (
          <Empty title="Nothing scores this trace">
            Approve an assertion on the original, or attach a grader to its dataset.
          </Empty>
        ) : (
          <DiffHeads before="Original" after="Replay" />
        )}
        {criteria.map(({ id, kind, name, before, after, result }) => (
          <div key={id} className={styles.criterion}>
            <div className={clsx("row", styles.name)}>
              <h3 className="prose">{name}</h3>
              {kind === "grader" && <Badge label="Grader" />}
              {result !== "still-passing" && <Badge {...RESULTS[result]} />}
              {traceId && !attempt.error && (
                <span className="push">
                  <OverruleCriterion traceId={traceId} kind={kind} id={id} name={name} />
                </span>
              )}
            </div>
            <div className={styles.sides}>
              <Side traceId={originalId} judgement={before} />
              <Side traceId={traceId} judgement={after} isCounted={result !== "not-compared"}>
                {traceId && <CriterionRulings traceId={traceId} kind={kind} id={id} />}
              </Side>
            </div>
          </div>
        ))}
      </Card>
    </Section>
  )
}
