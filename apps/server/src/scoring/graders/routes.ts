import type { graderContract } from "@bitfab/api/contract"
import type { Handlers } from "../../base/http/handlers"
import { readLiveStatus } from "../live/live-status"
import { previewRule } from "../rules/preview-rule"
import { cancelRerun } from "./cancel-rerun"
import { saveGraderVerdicts } from "./grader-verdicts"
import { overruleGrader, undoOverrule } from "./overrule-grader"
import { getGraderRow, listGraders, toGrader } from "./queries"
import { getGraderVerdicts } from "./read-grader-verdicts"
import { saveGrader } from "./save-grader"

export const graderRoutes: Handlers<typeof graderContract> = {
  "POST /graders": saveGrader,
  "GET /graders": listGraders,
  "GET /graders/:graderId": async (caller, { graderId }) => ({
    grader: toGrader(await getGraderRow(caller, graderId)),
  }),
  "POST /graders/preview": previewRule,
  "GET /graders/:graderId/live": readLiveStatus,
  "GET /graderVerdicts": getGraderVerdicts,
  "POST /graderVerdicts/human": async (caller, input) => ({
    verdict: await overruleGrader(caller, input),
  }),
  "POST /graderVerdicts/human/undo": async (caller, input) => ({
    verdict: await undoOverrule(caller, input),
  }),
  "POST /graderReruns/:runId/cancel": async (caller, { runId }) => ({
    cancelledTraces: await cancelRerun(caller, runId),
  }),
  "POST /graderVerdicts": async (caller, { verdicts }) => ({
    verdicts: await saveGraderVerdicts(caller, verdicts),
  }),
}
