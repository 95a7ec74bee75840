import {
  BitfabApi,
  type ExperimentAccount,
  type ExperimentTraceDetail,
  type GateDecision,
  type GateMode,
  type GateSummary,
} from "@bitfab/api"
import { describeUnmeasured } from "@bitfab/api/internal"
import { BitfabError, type Tracer } from "@bitfab/core"
import type { ReplayItem, ReplayResult } from "./types/results"

export const GATE_TIMEOUT_MS = 600_000
const TRACES_READ_AT_ONCE = 8
const MAX_REGRESSIONS_NAMED = 10

type Attempt = ExperimentTraceDetail["attempts"][number]

export interface GateOptions {
  /** "strict" by default. */
  mode?: Exclude<GateMode, "confirmed">
  /** How long to wait for verdicts, and for other shards. Ten minutes by default. */
  timeoutMs?: number
}

export interface GatedItem<TReturn = unknown> extends ReplayItem<TReturn> {
  /** How this attempt came out against its original. */
  comparison: Attempt["result"]
  notComparedReason: Attempt["notComparedReason"]
  /** Each assertion and grader, with its verdict on the original and on this attempt. */
  verdicts: Attempt["criteria"]
}

export interface GateResult<TReturn = unknown> extends GateDecision {
  /** The reasons, what regressed and what was not compared, for a failing test to print. */
  message: string
  account: ExperimentAccount
  items: GatedItem<TReturn>[]
}

function explain({ reasons }: GateDecision, { account, regressed }: GateSummary): string[] {
  const regressions = regressed.items
    .slice(0, MAX_REGRESSIONS_NAMED)
    .map(({ trace, criterion: { name, after } }) =>
      `Regressed: "${name}" on trace ${trace.traceId}. ${after.reason ?? ""}`.trimEnd(),
    )
  const gaps = account.notCompared.map(
    ({ traces, label, message, nextStep }) =>
      `Not compared: ${traces} ${label}. ${message} ${nextStep}`,
  )
  const late = account.judging ? ["Judging had not ended when time ran out. Raise timeoutMs."] : []
  return [...reasons, ...late, ...regressions, ...gaps, ...describeUnmeasured(account)]
}

async function readTraces(
  api: BitfabApi,
  experimentId: string,
  items: ReplayItem[],
): Promise<Map<string, ExperimentTraceDetail>> {
  const traces = new Map<string, ExperimentTraceDetail>()
  // The readers share one iterator, so each id is read once.
  const ids = new Set(items.map((item) => item.originalTraceId)).values()
  async function read(): Promise<void> {
    for (const id of ids) traces.set(id, await api.experiments.getTrace(experimentId, id))
  }
  await Promise.all(Array.from({ length: TRACES_READ_AT_ONCE }, read))
  return traces
}

function withVerdicts<TReturn>(
  item: ReplayItem<TReturn>,
  trace: ExperimentTraceDetail | undefined,
): GatedItem<TReturn> {
  const attempt = trace?.attempts.find((each) => each.attempt === item.attempt)
  if (!attempt) {
    const notComparedReason = trace?.notCompared[0]?.reason ?? null
    return { ...item, comparison: "not-compared", notComparedReason, verdicts: [] }
  }
  const { result: comparison, notComparedReason, criteria: verdicts } = attempt
  return { ...item, comparison, notComparedReason, verdicts }
}

/**
 * Waits for a replay's verdicts, and gives the server's gate decision with each item's verdicts.
 * The outcome is "ok" only when nothing that the experiment set out to check went unchecked.
 */
export async function gate<TReturn>(
  client: Tracer,
  { experimentId, experimentUrl, items }: ReplayResult<TReturn>,
  { mode = "strict", timeoutMs = GATE_TIMEOUT_MS }: GateOptions = {},
): Promise<GateResult<TReturn>> {
  if (!experimentId) {
    throw new BitfabError("gate() needs the awaited result of a replay that was not a dry run.")
  }
  if (mode !== "strict" && mode !== "significant") {
    throw new BitfabError(`A gate's mode is "strict" or "significant", not "${mode}".`)
  }
  const api = new BitfabApi({ connection: client.connection })
  const summary = await api.experiments.getGateSummary(experimentId, { timeoutMs })
  const traces = await readTraces(api, experimentId, items)
  const decision = summary.account.gates[mode]
  return {
    ...decision,
    message: [...explain(decision, summary), experimentUrl].join("\n"),
    account: summary.account,
    items: items.map((item) => withVerdicts(item, traces.get(item.originalTraceId))),
  }
}
