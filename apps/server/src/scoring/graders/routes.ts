import type { graderContract } from "@bitfab/api/contract"
import type { Handlers } from "../../base/http/handlers"
import { getGraderVerdicts, saveGraderVerdicts } from "./grader-verdicts"
import { getGraderRow, listGraders, toGrader } from "./queries"
import { saveGrader } from "./save-grader"

export const graderRoutes: Handlers<typeof graderContract> = {
  "POST /graders": saveGrader,
  "GET /graders": listGraders,
  "GET /graders/:graderId": async (caller, { graderId }) => ({
    grader: toGrader(await getGraderRow(caller, graderId)),
  }),
  "GET /graderVerdicts": async (caller, input) => ({
    verdicts: await getGraderVerdicts(caller, input),
  }),
  "POST /graderVerdicts": async (caller, { verdicts }) => ({
    verdicts: await saveGraderVerdicts(caller, verdicts),
  }),
}
