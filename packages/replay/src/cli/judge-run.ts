import type {
  BitfabApi,
  ExperimentTrace,
  GateMode,
  GateSummary,
  ListExperimentTracesParams,
} from "@bitfab/api"
import { BitfabError } from "@bitfab/core"
import { GATE_TIMEOUT_MS } from "../gate"
import { EXIT } from "./exit-codes"
import type { Outcome } from "./process/channel"
import { buildReport } from "./report/build-report"
import { formatDuration } from "./report/figures"
import { junitCases } from "./report/junit-cases"
import { writeReports } from "./report/report-files"
import { toTerminal } from "./report/terminal"
import type { ChosenGate, FinishedRun } from "./report/types"
import type { StatusLine } from "./status-line"

export const NOTHING_SELECTED =
  "No traces were selected. Record or seed some under this pipeline's key, or check the dataset and --only-with-assertions."

/** With nothing but a summary at stake: enough for checks, without holding up an edit loop. */
const SUMMARY_TIMEOUT_MS = 10_000
const EVERY_TRACE: ListExperimentTracesParams = { limit: 500 }
const FIRST_CHANGES: ListExperimentTracesParams = {
  limit: 100,
  results: ["regressed", "fixed", "still-failing"],
}

/** Under a gate every shard waits for the rest, so that exit 0 always speaks for the whole. */
function waitMs({ flags, result }: FinishedRun): number {
  if (result.remainingShards?.length && !flags.gate) return 0
  const needsVerdicts = flags.gate || flags.junit || flags.markdown
  return flags.gateTimeout ?? (needsVerdicts ? GATE_TIMEOUT_MS : SUMMARY_TIMEOUT_MS)
}

async function settledSummary(
  api: BitfabApi,
  run: FinishedRun,
  status: StatusLine,
): Promise<GateSummary> {
  const { experimentId, remainingShards = [] } = run.result
  const { baselineExperimentId } = run.options
  const read = (timeoutMs: number): Promise<GateSummary> =>
    api.experiments.getGateSummary(experimentId as string, { baselineExperimentId, timeoutMs })
  const summary = await read(0)
  const timeoutMs = waitMs(run)
  if (timeoutMs === 0 || (summary.status !== "pending" && !summary.judging)) return summary
  const awaited = remainingShards.length > 0 ? `shard ${remainingShards.join(", ")}` : "verdicts"
  status.announce(`Waiting up to ${formatDuration(timeoutMs)} for ${awaited}.`)
  return read(timeoutMs)
}

async function readTraces(api: BitfabApi, id: string, all: boolean): Promise<ExperimentTrace[]> {
  const traces: ExperimentTrace[] = []
  let cursor: string | null = null
  do {
    const page = await api.experiments.listTraces(id, {
      ...(all ? EVERY_TRACE : FIRST_CHANGES),
      cursor,
    })
    traces.push(...page.traces)
    cursor = page.nextCursor
  } while (all && cursor)
  return traces
}

/** The server's decision. Only the command knows which flag would have waited longer. */
function chosenGate(mode: GateMode, { account }: GateSummary): ChosenGate {
  const { outcome, reasons } = account.gates[mode]
  const late = account.judging && outcome !== "ok" ? ["Raise --gate-timeout to wait longer."] : []
  return { mode, outcome, reasons: [...reasons, ...late] }
}

/** Waits for the experiment's verdicts, and reports them with the gate's decision. */
export async function judgeRun(
  api: BitfabApi,
  run: FinishedRun,
  status: StatusLine,
): Promise<Outcome> {
  const { flags } = run
  const summary = await settledSummary(api, run, status)
  if (summary.account.traces.total === 0) throw new BitfabError(NOTHING_SELECTED)
  const traces = await readTraces(api, summary.experimentId, Boolean(flags.junit))
  const gate = flags.gate && chosenGate(flags.gate, summary)
  const judged = { ...run, summary, traces, gate }
  const report = buildReport(judged)
  writeReports(flags, report, flags.junit ? junitCases(judged) : [])
  const hasColor = Boolean(process.stderr.isTTY) && process.stderr.hasColors()
  return { exitCode: EXIT[gate?.outcome ?? "ok"], summary: toTerminal(report, hasColor) }
}
