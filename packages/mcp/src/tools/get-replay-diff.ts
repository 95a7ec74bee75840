import { BitfabError, type ExperimentTraceDetail } from "@bitfab/api"
import { id } from "@bitfab/api/contract"
import { describeTurn } from "@bitfab/api/internal"
import { z } from "zod"
import { showEvidence } from "../render/assertions"
import { showCallDiff } from "../render/call-diff"
import { showFidelity } from "../render/departures"
import {
  showAttempt,
  showCriterionChange,
  showReason,
  showResult,
} from "../render/experiment-traces"
import { showUsage } from "../render/figures"
import { showConfirmation, showFirstDifference } from "../render/findings"
import {
  DATA_NOTICE,
  facts,
  indented,
  labelled,
  lines,
  NOTE_CHARS,
  quoteName,
} from "../render/text"
import { defineTool, inParts, type ToolCall } from "../tool"

const DETAIL_CHARS = 1000

type Attempt = ExperimentTraceDetail["attempts"][number]

async function experimentOf(call: ToolCall, traceId: string): Promise<string> {
  const { trace } = await call.request("GET /traces/:traceId", { traceId })
  if (trace.experimentId) return trace.experimentId
  throw new BitfabError(
    `Trace ${traceId} is not a replay. Send a replay's id, or this id with an experimentId.`,
  )
}

function chooseAttempt(trace: ExperimentTraceDetail, traceId: string, number?: number): Attempt {
  const { attempts } = trace
  const chosen =
    number === undefined
      ? (attempts.find((each) => each.traceId === traceId) ??
        attempts.find((each) => each.result === trace.result) ??
        attempts[0])
      : attempts.find((each) => each.attempt === number)
  if (chosen) return chosen
  const known = attempts.map((each) => each.attempt).join(", ") || "none yet"
  const gaps = attempts.length === 0 ? trace.notCompared.map(showReason) : []
  throw new BitfabError(
    [`This trace has no such attempt. Its attempts are: ${known}.`, ...gaps].join(" "),
  )
}

function showVerdicts({ criteria }: Attempt): string {
  const notable = criteria.filter((criterion) => criterion.result !== "still-passing")
  const isChange = (each: Attempt["criteria"][number]): boolean =>
    each.result === "regressed" || each.result === "fixed"
  const changed = notable.filter(isChange)
  const rows = [...changed, ...notable.filter((each) => !isChange(each))].map((criterion) => {
    const reasons = indented(
      labelled("before", criterion.before.reason, NOTE_CHARS),
      labelled("after", criterion.after.reason, DETAIL_CHARS),
      showEvidence("evidence", criterion.after.evidence?.slice(0, 3) ?? null, NOTE_CHARS),
    )
    return lines(showCriterionChange(criterion, NOTE_CHARS), reasons)
  })
  const stillPassing = criteria.length - notable.length
  return lines(
    `Verdicts: ${changed.length} changed, ${stillPassing} still passing`,
    indented(...rows),
  )
}

export const getReplayDiff = defineTool({
  name: "get_replay_diff",
  description:
    "Show one replay beside its original: which verdicts changed and why, where it left the recording, and how its output and calls differ. Send a replay's traceId, or an original's with experimentId (and attempt; by default one that shows the trace's result).",
  effect: "reads",
  input: z.object({
    traceId: id,
    experimentId: id.optional(),
    attempt: z.int().min(0).optional(),
    ...inParts,
  }),
  async run({ traceId, ...input }, call) {
    const experimentId = input.experimentId ?? (await experimentOf(call, traceId))
    const pair = { experimentId, traceId }
    const { trace } = await call.request("GET /experiments/:experimentId/traces/:traceId", pair)
    const attempt = chooseAttempt(trace, traceId, input.attempt)
    const { original, attempts } = trace
    const others = attempts.map((each) => `${each.attempt} ${showResult(each)}`)
    const turn = trace.turn && describeTurn(trace.turn, quoteName)
    const replayId = original && attempt.traceId
    const diff =
      replayId && (await call.request("GET /traces/:traceId/diff", { traceId: replayId }))
    return lines(
      `${facts(showResult(attempt), quoteName(trace.name), turn, `experiment ${experimentId}`)}. ${DATA_NOTICE}`,
      original
        ? facts(`original ${trace.traceId}`, original.verdict ?? "no verdict", showUsage(original))
        : "Its original is gone.",
      trace.confirmation && showConfirmation(trace.confirmation),
      trace.firstDifference && showFirstDifference(trace.firstDifference),
      showAttempt(attempt, DETAIL_CHARS),
      attempts.length > 1 && `Over all attempts it is ${trace.result}: ${others.join(", ")}`,
      ...trace.notCompared.map((gap) => `Not compared ${showReason(gap)}`),
      showVerdicts(attempt),
      showFidelity(attempt.fidelity),
      diff && showCallDiff(diff.calls),
    )
  },
})
