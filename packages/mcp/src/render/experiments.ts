import type {
  Experiment,
  ExperimentAccount,
  ExperimentComparison,
  ExperimentOverview,
  ExperimentSummary,
  ExperimentTally,
} from "@bitfab/api"
import {
  describeAction,
  describeBase,
  describeGaps,
  describeLevels,
  describeNotCompared,
  describeRepeatedModelCalls,
  describeResults,
} from "@bitfab/api/internal"
import { showReason } from "./experiment-traces"
import { showPercent, showTime, showUsage } from "./figures"
import {
  count,
  facts,
  firstOf,
  indented,
  labelled,
  lines,
  NOTE_CHARS,
  quoteName,
  tally,
} from "./text"

const MOST_FLAKY_SHOWN = 20
const MOST_ACTIONS_SHOWN = 20
const MOST_PASS_AT_ALL_SHOWN = 10

/** The rollup counts only what has a verdict, so its rule is named wherever it is shown. */
export function showTally(counts: ExperimentTally): string {
  const scored = counts.passing + counts.failing
  if (scored === 0) return "none scored"
  const others = tally({
    "still failing": counts.stillFailing,
    "still passing": counts.stillPassing,
    "with no verdict on the original": counts.originalWithoutVerdict,
    unpaired: counts.unpaired,
  })
  return facts(
    `${counts.passing} of ${scored} scored pass by the 75% rule`,
    `${counts.fixed} fixed, ${counts.regressed} regressed${others && `, ${others}`}`,
  )
}

export function showExperimentLine(experiment: Experiment): string {
  return facts(
    experiment.id,
    quoteName(experiment.name),
    experiment.status,
    labelled("cause", experiment.failureReason, NOTE_CHARS),
    `function ${quoteName(experiment.traceFunctionKey)}`,
    showTime(experiment.createdAt),
  )
}

export function showGit({
  gitBranch,
  commitSha,
  baseSha,
  experimentSha,
}: Experiment): string | false {
  const state = facts(
    gitBranch && `branch ${quoteName(gitBranch)}`,
    commitSha && `commit ${quoteName(commitSha)}`,
    baseSha !== commitSha && baseSha && `base ${quoteName(baseSha)}`,
    experimentSha !== commitSha && experimentSha && `tested ${quoteName(experimentSha)}`,
  )
  return state !== "" && `git: ${state}`
}

function showPassRate({ passRate, baselinePassRate }: ExperimentAccount): string {
  if (passRate === null) return "no pass rate"
  const baseline = baselinePassRate !== null && `baseline ${showPercent(baselinePassRate)}`
  return facts(`pass rate ${showPercent(passRate)}`, baseline)
}

export function showCounts(label: string, counts: ExperimentAccount["traces"]): string {
  return `${label} (${counts.total}): ${describeResults(counts)}`
}

function showFindings({ against }: ExperimentAccount): string | null {
  return against && `Against ${quoteName(describeBase(against))}: ${against.headline}`
}

export function showExperimentSummary({ experiment, account }: ExperimentSummary): string {
  const details = indented(
    showFindings(account),
    facts(account.conclusion, showPassRate(account), ...describeGaps(account)),
    facts(showCounts("Traces", account.traces), account.judging && "still being judged"),
    showGit(experiment),
  )
  return lines(showExperimentLine(experiment), details)
}

function showPoints(difference: number): string {
  return `${difference > 0 ? "+" : ""}${Number((difference * 100).toFixed(1))}`
}

function showChange({ delta, interval, pValue }: ExperimentComparison): string {
  return facts(
    delta !== null && `change ${showPoints(delta)} points`,
    interval && `95% interval ${interval.map(showPoints).join(" to ")}`,
    pValue !== null && `p = ${Number(pValue.toPrecision(2))}`,
  )
}

function showConclusion({ account, comparison, experiment }: ExperimentOverview): string {
  const { baselineExperimentId, passAtAll, flakyTraceIds } = comparison
  const otherwise = account.against?.isBaseline ? "the base" : "the originals"
  const baseline = baselineExperimentId ? `experiment ${baselineExperimentId}` : otherwise
  const passAtK = passAtAll
    .slice(0, MOST_PASS_AT_ALL_SHOWN)
    .map((rate, index) => `pass^${index + 1} ${showPercent(rate)}`)
  const usage = showUsage(comparison.usage)
  const details = indented(
    facts(showPassRate(account), showChange(comparison), ...describeGaps(account)),
    account.inconclusiveReason,
    experiment.status !== "completed" && `Provisional: the experiment is ${experiment.status}.`,
    account.judging && "Provisional: verdicts are still being judged.",
    passAtK.length > 1 && facts(...passAtK),
    usage && `one attempt at each trace: ${usage}`,
    usage && `the baseline's: ${showUsage(comparison.baselineUsage)}`,
    firstOf(flakyTraceIds, MOST_FLAKY_SHOWN, (id) => `flaky: ${id}`, "list_experiment_traces"),
  )
  const compared = `${count(account.comparedTraces, "trace")} compared with ${baseline}`
  return lines(`Conclusion: ${account.conclusion} (${compared})`, details)
}

function showActions({ actions }: ExperimentAccount): string | false {
  const rows = firstOf(
    actions,
    MOST_ACTIONS_SHOWN,
    (action) =>
      `${quoteName(action.name)}: ${describeAction(action)}, in ${count(action.traces, "trace")}`,
    "list_experiment_traces with actsDifferently",
  )
  return rows !== "" && lines("New and dropped actions:", indented(rows))
}

/** The conclusion, what it leaves out, each gate's decision, and what the results rest on. */
export function showAccount(overview: ExperimentOverview): string {
  const { account } = overview
  const levels = describeLevels(account)
  return lines(
    showFindings(account),
    showConclusion(overview),
    showCounts("Traces", account.traces),
    showCounts("Verdicts", account.pairs),
    ...account.notCompared.map(
      (gap) => `Not compared: ${describeNotCompared([gap])} ${showReason(gap)}`,
    ),
    ...Object.entries(account.gates)
      .filter(([mode]) => mode !== "confirmed" || account.against)
      .map(([mode, { outcome, reasons }]) =>
        [`The ${mode} gate: ${outcome}.`, ...reasons].join(" "),
      ),
    levels && `Levels: ${levels}`,
    describeRepeatedModelCalls(account.repeatedModelCalls),
    showActions(account),
  )
}
