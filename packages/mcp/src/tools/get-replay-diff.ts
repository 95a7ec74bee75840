import { BitfabError, type ExperimentTraceDetail, type Fidelity } from "@bitfab/api"
import { id } from "@bitfab/api/contract"
import { z } from "zod"
import { showEvidence } from "../render/assertions"
import { showCallDiff } from "../render/call-diff"
import { showAttempt, showCriterionChange } from "../render/experiment-traces"
import { showUsage } from "../render/figures"
import {
  count,
  DATA_NOTICE,
  facts,
  firstOf,
  indented,
  labelled,
  labelledJson,
  lines,
  NAME_CHARS,
  NOTE_CHARS,
  quoteName,
} from "../render/text"
import { defineTool, inParts, type ToolCall } from "../tool"

const DETAIL_CHARS = 1000
const MOST_LISTED = 10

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
        attempts.find((each) => each.class === trace.class) ??
        attempts[0])
      : attempts.find((each) => each.attempt === number)
  if (chosen) return chosen
  const known = attempts.map((each) => each.attempt).join(", ") || "none yet"
  throw new BitfabError(`This trace has no such attempt. Its attempts are: ${known}.`)
}

function showVerdicts({ criteria }: Attempt): string {
  const notable = criteria.filter((criterion) => criterion.class !== "still-passing")
  const isChange = (each: Attempt["criteria"][number]): boolean =>
    each.class === "regressed" || each.class === "fixed"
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

function showMiss({ name, input, spanId, message, option }: Fidelity["misses"][number]): string {
  const details = indented(
    labelledJson("input", input, NOTE_CHARS),
    labelled("why", message, DETAIL_CHARS),
    labelled("option that lets it through", option, NOTE_CHARS),
  )
  return lines(facts(`missed ${quoteName(name)}`, spanId && `span ${spanId}`), details)
}

function showFidelity(fidelity: Fidelity | null): string {
  if (!fidelity) return "Recording: this replay reported nothing about its mocks."
  const { mocked, live, misses, unused, masked } = fidelity
  const showUnused = ({ name, input }: Fidelity["unused"][number]): string =>
    facts(`unused ${quoteName(name)}`, labelledJson("input", input, NAME_CHARS))
  const departures = indented(
    misses.length > 0 && "A miss says nothing about the code, so its verdicts are skipped.",
    firstOf(misses, MOST_LISTED, showMiss, "get_traces on the replay"),
    firstOf(unused, MOST_LISTED, showUnused, "get_traces on the original"),
    labelled("replayed as their mask", masked.join(", "), DETAIL_CHARS),
  )
  return lines(
    `Recording: ${count(mocked, "call")} answered from it, ${live} ran live, ${misses.length} missed, ${unused.length} unused`,
    departures,
  )
}

export const getReplayDiff = defineTool({
  name: "get_replay_diff",
  description:
    "Show one replay beside its original: which verdicts changed and why, where it left the recording, and how its output and calls differ. Send a replay's traceId, or an original's with experimentId (and attempt; by default one that shows the trace's class).",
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
    const others = attempts.map((each) => `${each.attempt} ${each.verdict ?? each.class}`)
    const replayId = original && attempt.traceId
    const diff =
      replayId && (await call.request("GET /traces/:traceId/diff", { traceId: replayId }))
    return lines(
      `${facts(attempt.class, quoteName(trace.name), `experiment ${experimentId}`)}. ${DATA_NOTICE}`,
      original
        ? facts(`original ${trace.traceId}`, original.verdict ?? "no verdict", showUsage(original))
        : "It has no original.",
      showAttempt(attempt, DETAIL_CHARS),
      attempts.length > 1 && `Over all attempts it is ${trace.class}: ${others.join(", ")}`,
      showVerdicts(attempt),
      showFidelity(attempt.fidelity),
      diff && showCallDiff(diff.calls),
    )
  },
})
