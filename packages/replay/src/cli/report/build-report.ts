import type { ExperimentComparison, GateSummary } from "@bitfab/api"
import { EXIT } from "../exit-codes"
import type { GateDecision } from "../gate"
import { figuresTable, percent, signed } from "./figures"
import { findings } from "./findings"
import { count } from "./text"
import type { JudgedRun, Report, Statement } from "./types"

type Heading = Omit<Statement, "sentences">

const CONCLUSIONS: Record<ExperimentComparison["conclusion"], Heading> = {
  better: { tone: "good", title: "Better" },
  worse: { tone: "bad", title: "Worse" },
  "no-clear-change": { tone: "plain", title: "No clear change" },
  inconclusive: { tone: "unsure", title: "Inconclusive" },
}

const GATE_OUTCOMES: Record<GateDecision["outcome"], Heading> = {
  ok: { tone: "good", title: "passed" },
  failed: { tone: "bad", title: "failed" },
  couldNotTell: { tone: "unsure", title: "could not tell" },
}

function describeComparison(comparison: ExperimentComparison): string[] {
  const { passRate, baselinePassRate, interval, pValue, inconclusiveReason } = comparison
  if (passRate === null || baselinePassRate === null || !interval || pValue === null) {
    return [inconclusiveReason ?? ""]
  }
  const rates = `The pass rate went from ${percent(baselinePassRate)} to ${percent(passRate)} over ${count(comparison.comparedTraces, "trace")}.`
  const p = pValue < 0.001 ? "p < 0.001" : `p = ${pValue.toFixed(3)}`
  const range = `The change lies between ${interval.map(signed).join(" and ")} points (95% interval, ${p}).`
  return [rates, inconclusiveReason ?? range]
}

function conclusionOf({ summary, result }: JudgedRun): Statement {
  const { comparison, status, judging } = summary
  if (status !== "completed") {
    const shards = result.remainingShards?.join(", ")
    const state = shards ? `This shard is done, ahead of shard ${shards}.` : `It is ${status}.`
    const sentences = [state, "What follows covers the experiment so far."]
    return { tone: "unsure", title: "No conclusion yet", sentences }
  }
  const caveat = judging ? ["Verdicts are still coming in, so this may change."] : []
  const sentences = [...describeComparison(comparison), ...caveat]
  return { ...CONCLUSIONS[comparison.conclusion], sentences }
}

function itemTally({ result }: JudgedRun): string {
  const ran = result.items.filter((item) => !item.carriedOver)
  const returned = ran.filter((item) => item.error === null)
  const same = returned.filter((item) => item.sameOutput).length
  const carried = result.items.length - ran.length
  const outputs = `${same} same, ${returned.length - same} changed, ${ran.length - returned.length} errored`
  return `Items: ${ran.length} replayed (${outputs})${carried > 0 ? `, ${carried} carried over` : ""}`
}

function verdictTally({ verdicts, comparison }: GateSummary): string[] {
  const { fixed, regressed, stillPassing, stillFailing, classified } = verdicts
  if (classified === 0) return []
  const label = comparison.baselineExperimentId ? "Verdicts against the originals" : "Verdicts"
  return [
    `${label}: ${fixed} fixed, ${regressed} regressed, ${stillPassing} still passing, ${stillFailing} still failing`,
  ]
}

function attemptsTally({ passAtAll, flakyTraceIds }: ExperimentComparison): string[] {
  const last = passAtAll.at(-1)
  if (passAtAll.length < 2 || last === undefined) return []
  const flaky = count(flakyTraceIds.length, "flaky trace")
  return [`Attempts: pass^${passAtAll.length} is ${percent(last)}, with ${flaky}`]
}

function gateStatement({ mode, outcome, reasons }: GateDecision): Statement {
  const { tone, title } = GATE_OUTCOMES[outcome]
  return { tone, title: `The ${mode} gate ${title} (exit ${EXIT[outcome]})`, sentences: reasons }
}

export function buildReport(run: JudgedRun): Report {
  const { summary, gate, result } = run
  return {
    conclusion: conclusionOf(run),
    table: figuresTable(summary.comparison),
    tallies: [itemTally(run), ...verdictTally(summary), ...attemptsTally(summary.comparison)],
    sections: findings(run),
    gate: gate && gateStatement(gate),
    url: result.experimentUrl,
  }
}
