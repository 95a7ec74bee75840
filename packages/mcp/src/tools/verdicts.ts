import { type AssertionVerdict, BitfabError, type TraceVerdicts } from "@bitfab/api"
import { contract, id } from "@bitfab/api/contract"
import { showEvidence } from "../render/assertions"
import { showPercent } from "../render/figures"
import { showRulings } from "../render/rulings"
import {
  count,
  DATA_NOTICE,
  facts,
  indented,
  labelled,
  lines,
  NOTE_CHARS,
  quote,
  quoteName,
  tally,
} from "../render/text"
import { showUnknownTraces } from "../render/traces"
import { defineTool, inParts } from "../tool"

const saveAgentVerdicts = defineTool({
  name: "save_agent_verdicts",
  description:
    "Save your verdicts on assertions, all or nothing; they count at once. Each entry names a traceId, or an originalTraceId and attempt (default 0) with experimentId; the assertionId it scores; and one of verdict, skip: true, archive: true. pass and fail need an annotation. abstained, for when you found no evidence, counts as a fail but is shown apart. Only an archive may omit assertionId.",
  effect: "overwrites",
  input: contract["POST /traces/verdicts"].input.extend({
    verdicts: contract["POST /traces/verdicts"].input.shape.verdicts.min(1),
  }),
  async run(input, call) {
    const { verdicts } = await call.request("POST /traces/verdicts", input)
    const rows = verdicts.map(({ action, traceId }, index) => {
      const { verdict, assertionId } = input.verdicts[index] ?? {}
      const done = action === "set" ? `set ${verdict}` : action
      return facts(done, `trace ${traceId}`, assertionId && `assertion ${assertionId}`)
    })
    return lines(...rows)
  },
})

const saveHumanVerdicts = defineTool({
  name: "save_human_verdicts",
  description:
    "Save a person's pass or fail verdicts on approved assertions, all or nothing. They are validated at once and outrank an agent's, so send only what a person decided.",
  effect: "overwrites",
  input: contract["POST /traces/verdicts/human"].input.extend({
    verdicts: contract["POST /traces/verdicts/human"].input.shape.verdicts.min(1),
  }),
  async run(input, call) {
    const { verdicts } = await call.request("POST /traces/verdicts/human", input)
    const rows = verdicts.map(({ verdict, traceId, assertionId }) =>
      facts(`set ${verdict}`, `trace ${traceId}`, `assertion ${assertionId}`),
    )
    return lines(...rows)
  },
})

const undoHumanVerdict = defineTool({
  name: "undo_human_verdict",
  description: "Take back the key's owner's verdict on an assertion or a grader.",
  effect: "overwrites",
  input: contract["POST /graderVerdicts/human/undo"].input.extend({
    graderId: id.optional(),
    assertionId: id.optional(),
  }),
  async run({ assertionId, graderId, ...target }, call) {
    if (assertionId && !graderId) {
      await call.request("POST /traces/verdicts/human/undo", { ...target, assertionId })
    } else if (graderId && !assertionId) {
      await call.request("POST /graderVerdicts/human/undo", { ...target, graderId })
    } else {
      throw new BitfabError("Send either assertionId or graderId.")
    }
    return "Undone. The verdict that it overruled counts again."
  },
})

function showAssertionVerdict(verdict: AssertionVerdict): string {
  const line = facts(
    verdict.verdict ?? verdict.verdictStatus,
    verdict.assertionId,
    verdict.assertion && quote(verdict.assertion, NOTE_CHARS),
    verdict.verdictStatus !== "not-judged" && `by ${verdict.source}`,
    verdict.confidence && `confidence ${verdict.confidence}`,
    verdict.outdated && "outdated: the assertion has changed since",
    labelled("why", verdict.annotation),
    labelled("awaiting", verdict.awaitingReason),
    `version ${verdict.version}`,
  )
  return lines(
    line,
    indented(showEvidence("evidence", verdict.evidence, NOTE_CHARS)),
    showRulings(verdict),
  )
}

function showTraceVerdicts(trace: TraceVerdicts): string {
  const { passed, failed, abstained, assertions } = trace
  const heading = facts(
    `Trace ${trace.traceId}: ${trace.verdict ?? trace.verdictStatus}`,
    trace.approved && "validated by a person",
    tally({ passed, failed, "of them by abstention": abstained }),
    trace.verdictStatus === "skipped" && labelled("why", trace.annotation),
    assertions.length === 0 && "it has no approved assertions",
  )
  return lines(heading, indented(...assertions.map(showAssertionVerdict)))
}

const getTraceVerdicts = defineTool({
  name: "get_trace_verdicts",
  description:
    "Read each trace's overall verdict, then each assertion's, or why it is still awaiting one.",
  effect: "reads",
  input: contract["GET /traces/verdicts"].input.extend(inParts),
  async run({ traceIds }, call) {
    const { verdicts } = await call.request("GET /traces/verdicts", { traceIds })
    const foundIds = verdicts.map(({ traceId }) => traceId)
    return lines(showUnknownTraces(traceIds, foundIds), ...verdicts.map(showTraceVerdicts))
  },
})

const generateVerdictEvidence = defineTool({
  name: "generate_verdict_evidence",
  description: "Have a model suggest spans and quotes to cite for an assertion. Saves nothing.",
  effect: "reads",
  input: contract["GET /traces/:traceId/assertions/:assertionId/evidence"].input,
  async run(input, call) {
    const { evidence } = await call.whileWaiting(
      "Looking for evidence",
      call.request("GET /traces/:traceId/assertions/:assertionId/evidence", input),
    )
    const rows = evidence.map(({ spanId, spanName, isMocked, sourceField, text }) =>
      facts(
        `span ${spanId} ${quoteName(spanName)}`,
        isMocked && "mocked",
        labelled(sourceField, text),
      ),
    )
    return lines(`${count(rows.length, "suggestion")}; nothing was saved. ${DATA_NOTICE}`, ...rows)
  },
})

const getJudgeAgreement = defineTool({
  name: "get_judge_agreement",
  description:
    "Read how often each judge model agreed with people. Only runs that a person also gave a verdict count, so it reads low if people only correct the judge.",
  effect: "reads",
  input: contract["GET /judgeAgreement"].input,
  async run(input, call) {
    const { models } = await call.request("GET /judgeAgreement", input)
    if (models.length === 0) return "No verdict of the judge has a person's to compare with yet."
    const rows = models.map(({ model, compared, agreed, falsePasses, falseFails }) =>
      facts(
        `${quoteName(model)} agreed on ${agreed} of ${compared} (${showPercent(agreed / compared)})`,
        `passed ${falsePasses} that people failed`,
        `failed ${falseFails} that people passed`,
      ),
    )
    return lines(...rows)
  },
})

export const verdictTools = [
  saveAgentVerdicts,
  saveHumanVerdicts,
  undoHumanVerdict,
  getTraceVerdicts,
  generateVerdictEvidence,
  getJudgeAgreement,
]
