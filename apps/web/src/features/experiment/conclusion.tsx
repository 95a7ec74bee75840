import type { ComparisonResult, ExperimentAccount, ExperimentOverview } from "@bitfab/api"
import {
  describeBase,
  describeLevels,
  describeRepeatedModelCalls,
  describeResults,
} from "@bitfab/api/internal"
import type { ReactNode } from "react"
import { formatCount, formatPercent, formatSigned, plural } from "../../lib/format"
import { Facts } from "../../ui/facts"
import { Card } from "../../ui/page"
import type { Tone } from "../../ui/tone"
import styles from "./conclusion.module.css"
import { Gaps } from "./gaps"
import { Gates } from "./gates"
import { IntervalPlot } from "./interval-plot"
import { CONCLUSIONS, leadingCounts, RESULTS } from "./labels"
import { TraceListLink } from "./trace-list-link"

function Rates({ overview }: { overview: ExperimentOverview }): ReactNode {
  const { passRate, baselinePassRate, comparedTraces } = overview.account
  const { interval, baselineExperimentId } = overview.comparison
  if (passRate === null) return null
  const otherwise = overview.account.against?.isBaseline ? "the base" : "the originals"
  const baseline = baselineExperimentId ? "the baseline run" : otherwise
  return (
    <p>
      Pass rate <strong>{formatPercent(passRate)}</strong>
      {baselinePassRate !== null && (
        <>
          , against <strong>{formatPercent(baselinePassRate)}</strong> for {baseline}, on{" "}
          {plural(comparedTraces, "trace")}
        </>
      )}
      .{" "}
      {interval && (
        <span className="muted">
          <br />
          The 95% interval of the change is {formatSigned(interval[0])} to{" "}
          {formatSigned(interval[1])} points.
        </span>
      )}
    </p>
  )
}

function footnotes({
  account,
  comparison,
  experiment,
}: ExperimentOverview): Record<string, ReactNode> {
  const { pValue, passAtAll, flakyTraceIds } = comparison
  const each = experiment.attempts > 1 ? `, ${experiment.attempts} attempts each` : ""
  const against =
    comparison.baselineExperimentId || account.against ? ", against the originals" : ""
  return {
    [plural(account.traces.total, "trace") + each + against]: describeResults(account.traces),
    Base:
      account.against &&
      `${describeBase(account.against)}, ${plural(account.against.furtherRuns, "further run")}`,
    Overall: account.against && CONCLUSIONS[account.conclusion].label,
    Replayed: experiment.conversations && "as whole conversations",
    Levels: describeLevels(account),
    "p-value": pValue !== null && (pValue < 0.001 ? "< 0.001" : pValue.toFixed(3)),
    [`Pass all ${passAtAll.length} attempts`]:
      passAtAll.length > 1 && formatPercent(passAtAll.at(-1)),
    Flaky: flakyTraceIds.length > 0 && plural(flakyTraceIds.length, "trace"),
    Models: describeRepeatedModelCalls(account.repeatedModelCalls),
  }
}

function ResultCount({
  result,
  account,
}: {
  result: ComparisonResult
  account: ExperimentAccount
}): ReactNode {
  const { label, tone } = RESULTS[result]
  const count = leadingCounts(account)[result]
  const isFinding = account.against && result in account.against.findings
  return (
    <TraceListLink
      list={{ class: isFinding ? `found-${result}` : result }}
      className={styles.count}
    >
      <strong className="figures" data-tone={count > 0 ? tone : "neutral"}>
        {formatCount(count)}
      </strong>{" "}
      <span className="muted nowrap">{label}</span>
    </TraceListLink>
  )
}

/** Against a base, the findings lead, in the colour of the gate that they decide. */
function headlineOf({ against, conclusion, gates }: ExperimentAccount): {
  label: string
  tone: Tone
} {
  if (!against) return CONCLUSIONS[conclusion]
  const tones = { ok: "neutral", failed: "bad", couldNotTell: "warn" } as const
  return { label: against.headline, tone: tones[gates.confirmed.outcome] }
}

export function Conclusion({ overview }: { overview: ExperimentOverview }): ReactNode {
  const { account, comparison, experiment } = overview
  const { conclusion, inconclusiveReason } = account
  const { delta, interval } = comparison
  const { label, tone } = headlineOf(account)
  const hasMoved = !account.against && account.traces.regressed + account.traces.fixed > 0
  return (
    <Card>
      <section className={styles.summary} aria-label="Conclusion">
        <div className={styles.conclusion}>
          <div className="stack-sm">
            <h2 className={styles.headline} data-tone={tone}>
              {label}
              {experiment.status === "pending" && " so far"}
            </h2>
            <Rates overview={overview} />
            <Gaps account={account} />
            {inconclusiveReason && <p className="muted">{inconclusiveReason}</p>}
            {conclusion === "no-clear-change" && hasMoved && (
              <p className="muted">
                Chance alone could move the rate this much, so read the traces.
              </p>
            )}
          </div>
          {delta !== null && interval && (
            <IntervalPlot delta={delta} interval={interval} tone={CONCLUSIONS[conclusion].tone} />
          )}
        </div>
        <div className={styles.counts}>
          <ResultCount result="regressed" account={account} />
          <ResultCount result="not-compared" account={account} />
          <ResultCount result="fixed" account={account} />
        </div>
        <div className={styles.gates}>
          <Gates gates={account.gates} against={account.against} />
        </div>
        <div className={styles.footnotes}>
          <Facts facts={footnotes(overview)} />
        </div>
      </section>
    </Card>
  )
}
