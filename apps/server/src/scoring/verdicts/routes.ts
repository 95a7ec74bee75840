import type { SomeHandlers } from "../../base/http/handlers"
import { readJudgeAgreement } from "../judge/agreement"
import { proposeEvidence } from "../judge/propose-evidence"
import { saveHumanVerdicts, undoHumanVerdict } from "./human-verdicts"
import { readVerdicts } from "./read-verdicts"

export const verdictRoutes = {
  "POST /traces/verdicts/human": async (caller, { verdicts }) => ({
    verdicts: await saveHumanVerdicts(caller, verdicts),
  }),
  "POST /traces/verdicts/human/undo": async (caller, input) => {
    await undoHumanVerdict(caller, input)
    return {}
  },
  "GET /traces/verdicts": async (caller, { traceIds }) => ({
    verdicts: await readVerdicts(caller, traceIds),
  }),
  "GET /traces/:traceId/assertions/:assertionId/evidence": async (caller, input) => ({
    evidence: await proposeEvidence(caller, input),
  }),
  "GET /judgeAgreement": async (caller) => ({ models: await readJudgeAgreement(caller) }),
} satisfies SomeHandlers
