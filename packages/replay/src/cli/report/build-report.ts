import type { ExperimentAccount, ExperimentComparison, GateSummary } from "@bitfab/api"
import {
  describeBase,
  describeGaps,
  describeLevels,
  describeRepeatedModelCalls,
  describeResults,
} from "@bitfab/api/internal"
import { EXIT } from "../exit-codes"
import { figuresTable, percent, signed } from "./figures"
import { findings } from "./findings"
import { count } from "./text"
import type { ChosenGate, JudgedRun, Report, Statement } from "./types"

type Heading = Omit<Statement, "sentences">

const CONCLUSIONS: Record<ExperimentAccount["conclusion"], Heading> = {
  better: { tone: "good", title: "Better" },
  worse: { tone: "bad", title: "Worse" },
  "no-clear-change": { tone: "plain", title: "No clear change" },
  inconclusive: { tone: "unsure", title: "Inconclusive" },
}

const GATE_OUTCOMES: Record<ChosenGate["outcome"], Heading> = {
  ok: { tone: "good", title: "passed" },
  failed: { tone: "bad", title: "failed" },
  couldNotTell: { tone: "unsure", title: "could not tell" },
}

function describeRates({
  passRate,
  baselinePassRate,
  comparedTraces,
}: ExperimentAccount): string[] {
  if (passRate === null || baselinePassRate === null) return []
  return [
    `The pass rate went from ${percent(baselinePassRate)} to ${percent(passRate)} over ${count(comparedTraces, "trace")}.`,
  ]
}

function describeChance({ account, comparison: { interval, pValue } }: GateSummary): string[] {
  if (account.inconclusiveReason) return [account.inconclusiveReason]
  if (!interval || pValue === null) return []
  const p = pValue < 0.001 ? "p < 0.001" : `p = ${pValue.toFixed(3)}`
  return [
    `The change lies between ${interval.map(signed).join(" and ")} points (95% interval, ${p}).`,
  ]
}

function conclusionOf({ summary, result }: JudgedRun): Statement {
  const { account, status } = summary
  const figures = [...describeRates(account), ...describeGaps(account)]
  if (status !== "completed") {
    const shards = result.remainingShards?.join(", ")
    const state = shards ? `This shard is done, ahead of shard ${shards}.` : `It is ${status}.`
    const sentences = [state, "What follows covers the experiment so far.", ...figures]
    return { tone: "unsure", title: "No conclusion yet", sentences }
  }
  const caveat = account.judging ? ["Verdicts are still coming in, so this may change."] : []
  const sentences = [...figures, ...describeChance(summary), ...caveat]
  const overall = CONCLUSIONS[account.conclusion]
  if (!account.against) return { ...overall, sentences }
  const { headline, furtherRuns, isBaseline } = account.against
  const lead = [
    `Against ${describeBase(account.against)}, in ${count(furtherRuns, "further run")}.`,
    `Overall, beside the ${isBaseline ? "base" : "originals"}: ${overall.title.toLowerCase()}.`,
  ]
  const { outcome } = account.gates.confirmed
  const tone = outcome === "ok" ? "plain" : GATE_OUTCOMES[outcome].tone
  return { tone, title: headline, sentences: [...lead, ...sentences] }
}

function itemTally({ result }: JudgedRun): string {
  const own = result.items.filter((item) => !item.carriedOver)
  const ran = own.filter((item) => item.errorKind !== "earlier-turn")
  const returned = ran.filter((item) => item.error === null)
  const same = returned.filter((item) => item.sameOutput).length
  const carried = result.items.length - own.length
  const outputs = `${same} same, ${returned.length - same} changed, ${ran.length - returned.length} errored`
  const parts = [
    `${ran.length} replayed (${outputs})`,
    own.length > ran.length && `${own.length - ran.length} not reached`,
    carried > 0 && `${carried} carried over`,
  ]
  return `Items: ${parts.filter(Boolean).join(", ")}`
}

function conversationTally({ result }: JudgedRun): string[] {
  const turns = result.items.flatMap(({ attempt, turn }) => (attempt === 0 && turn) || [])
  const sessions = new Set(turns.map(({ sessionId }) => sessionId)).size
  return sessions > 0 ? [`Conversations: ${sessions}, with ${count(turns.length, "turn")}`] : []
}

function accountTallies({ account, comparison }: GateSummary): string[] {
  const { traces, pairs, repeatedModelCalls } = account
  const against = comparison.baselineExperimentId || account.against ? " against the originals" : ""
  const levels = describeLevels(account)
  return [
    `Traces${against} (${traces.total}): ${describeResults(traces)}`,
    pairs.total > 0 ? `Verdicts${against} (${pairs.total}): ${describeResults(pairs)}` : "",
    levels && `Levels: ${levels}`,
    describeRepeatedModelCalls(repeatedModelCalls),
  ].filter(Boolean)
}

function attemptsTally({ passAtAll, flakyTraceIds }: ExperimentComparison): string[] {
  const last = passAtAll.at(-1)
  if (passAtAll.length < 2 || last === undefined) return []
  const flaky = count(flakyTraceIds.length, "flaky trace")
  return [`Attempts: pass^${passAtAll.length} is ${percent(last)}, with ${flaky}`]
}

function gateStatement({ mode, outcome, reasons }: ChosenGate): Statement {
  const { tone, title } = GATE_OUTCOMES[outcome]
  return { tone, title: `The ${mode} gate ${title} (exit ${EXIT[outcome]})`, sentences: reasons }
}

export function buildReport(run: JudgedRun): Report {
  const { summary, gate, result } = run
  return {
    conclusion: conclusionOf(run),
    table: figuresTable(summary),
    tallies: [
      ...conversationTally(run),
      itemTally(run),
      ...accountTallies(summary),
      ...attemptsTally(summary.comparison),
    ],
    sections: [...findings(run), ...run.untested],
    gate: gate && gateStatement(gate),
    url: result.experimentUrl,
  }
}
