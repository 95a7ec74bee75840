import type { AssertionCheck, Grader, GraderVerdict, LiveStatus } from "@bitfab/api"
import { anyObject, contract, traceFunctionKey } from "@bitfab/api/contract"
import { describePreview } from "@bitfab/api/internal"
import { z } from "zod"
import { showPage } from "../render/bounds"
import { showRulings } from "../render/rulings"
import {
  count,
  DATA_NOTICE,
  facts,
  indented,
  labelled,
  labelledJson,
  lines,
  quoteName,
} from "../render/text"
import { defineTool, inParts } from "../tool"

const MAX_CHECK_CHARS = 2000

function showLive({ live }: Grader, status: LiveStatus | undefined): string | null {
  if (!live) return null
  const { today, dataset, webhook } = status ?? {}
  return facts(
    `live, sampleRate ${live.sampleRate}`,
    live.datasetId && `failures join dataset ${live.datasetId}`,
    dataset?.stopped && `which takes no more: ${dataset.stopped}`,
    today && `today ${today.sent} sent to the judge, ${today.overCap} over the cap of ${today.cap}`,
    Boolean(today?.errors) && `no verdict on ${today?.errors}`,
    labelled("last error", today?.lastError),
    webhook && `${count(webhook.undelivered, "failure")} waiting for the webhook`,
  )
}

function showGrader(grader: Grader, status?: LiveStatus): string {
  const judge = grader.model
    ? `judged by ${quoteName(grader.model)}`
    : "judged by the default model"
  const criteria = indented(
    labelled("focus", grader.evaluationFocus),
    labelledJson("check", grader.check, MAX_CHECK_CHARS),
    showLive(grader, status),
    labelled("passes if", grader.passCriteria),
    labelled("fails if", grader.failCriteria),
    `version ${grader.version}`,
  )
  const kind = grader.external ? "external" : grader.check ? "rule" : judge
  return lines(facts(grader.id, quoteName(grader.name), grader.status, kind), criteria)
}

function showGraderVerdict(verdict: GraderVerdict): string {
  const line = facts(
    verdict.verdict ?? "no verdict",
    `trace ${verdict.traceId}`,
    verdict.traceKind,
    `grader ${verdict.graderId} ${quoteName(verdict.graderName)}`,
    `source ${verdict.source}`,
    verdict.confidence && `confidence ${verdict.confidence}`,
    labelled("reason", verdict.reason),
    labelled("diagnostic", verdict.failureDiagnostic),
    verdict.outdated && "from before the grader's last edit",
    verdict.isWaiting && "being graded again",
    labelled("from before a rerun that gave none", verdict.rerunFailure),
    `version ${verdict.version}`,
  )
  return lines(line, showRulings(verdict))
}

const saveGrader = defineTool({
  name: "save_grader",
  description:
    'Create or edit a grader: one pass/fail question asked of every trace of a function. Edit by graderId, or upsert by traceFunctionKey and name; creating needs a check or an evaluationFocus. A check makes it a rule, which code decides in every experiment of the function; a check passes where its "when", another check, does not hold, and "never B before A" is an order with firstCalls. live also scores production traces, and adds failures to its datasetId. Otherwise a model judges it (model: one that the server has configured), unless external: true, which is fixed at creation: you then post its verdicts with save_grader_verdicts. "" clears criteria. Saving without status restores an archived grader.',
  effect: "overwrites",
  input: contract["POST /graders"].input,
  async run(input, call) {
    const { grader, created } = await call.request("POST /graders", input)
    return `${created ? "Created" : "Updated"} grader ${showGrader(grader)}`
  },
})

const previewRule = defineTool({
  name: "get_rule_preview",
  description: "Try a check on a function's last 100 traces, before saving it as a rule.",
  effect: "reads",
  input: z.object({ traceFunctionKey, check: anyObject.describe("As in save_grader"), ...inParts }),
  async run({ traceFunctionKey, check }, call) {
    const input = { traceFunctionKey, check: check as AssertionCheck }
    const preview = await call.request("POST /graders/preview", input)
    const rows = preview.traces
      .filter(({ outcome }) => outcome === "fail" || outcome === "undecided")
      .map(({ outcome, traceId, reason }) =>
        facts(outcome, `trace ${traceId}`, labelled("reason", reason)),
      )
    return lines(`${describePreview(preview)} ${DATA_NOTICE}`, ...rows)
  },
})

const listGraders = defineTool({
  name: "list_graders",
  description: "List a function's graders, newest first. searchQuery matches names.",
  effect: "reads",
  input: contract["GET /graders"].input.extend({ traceFunctionKey }),
  run: (input, call) =>
    showPage(input, call.maxBytes, async (query) => {
      const { graders, nextCursor } = await call.request("GET /graders", query)
      const rows = await Promise.all(
        graders.map(async (grader) => {
          const target = { graderId: grader.id }
          const status = grader.live && (await call.request("GET /graders/:graderId/live", target))
          return showGrader(grader, status ?? undefined)
        }),
      )
      return {
        heading: count(graders.length, "grader"),
        rows,
        nextCursor,
      }
    }),
})

const getGraderVerdicts = defineTool({
  name: "get_grader_verdicts",
  description:
    "Read grader verdicts by traceIds, graderId or both, newest first. limit applies only without traceIds.",
  effect: "reads",
  input: contract["GET /graderVerdicts"].input.extend(inParts),
  async run(input, call) {
    const { verdicts, nextCursor } = await call.request("GET /graderVerdicts", input)
    return lines(
      count(verdicts.length, "grader verdict"),
      nextCursor && `More: repeat this call with cursor: "${nextCursor}"`,
      ...verdicts.map(showGraderVerdict),
    )
  },
})

const saveGraderVerdicts = defineTool({
  name: "save_grader_verdicts",
  description:
    "Post verdicts for external graders, replacing earlier ones. One bad entry rejects all.",
  effect: "overwrites",
  input: contract["POST /graderVerdicts"].input,
  async run(input, call) {
    const { verdicts } = await call.request("POST /graderVerdicts", input)
    const rows = verdicts.map(({ verdict, traceId, graderId }) =>
      facts(`set ${verdict}`, `trace ${traceId}`, `grader ${graderId}`),
    )
    return lines(...rows)
  },
})

const overruleGrader = defineTool({
  name: "overrule_grader",
  description:
    "Save a person's verdict over a grader's on one trace. Send only what a person decided.",
  effect: "overwrites",
  input: contract["POST /graderVerdicts/human"].input,
  async run(input, call) {
    return showGraderVerdict((await call.request("POST /graderVerdicts/human", input)).verdict)
  },
})

export const graderTools = [
  saveGrader,
  previewRule,
  listGraders,
  getGraderVerdicts,
  saveGraderVerdicts,
  overruleGrader,
]
