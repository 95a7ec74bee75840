import type { verdictContract } from "@bitfab/api/contract"
import type { Handlers } from "../../base/http/handlers"
import { proposeEvidence } from "../judge/propose-evidence"
import { readVerdicts } from "./read-verdicts"
import { saveAgentVerdicts, saveHumanVerdicts } from "./save-verdicts"

export const verdictRoutes: Handlers<typeof verdictContract> = {
  "POST /traces/verdicts": async (caller, input) => ({
    verdicts: await saveAgentVerdicts(caller, input),
  }),
  "POST /traces/verdicts/human": async (caller, { verdicts }) => ({
    verdicts: await saveHumanVerdicts(caller, verdicts),
  }),
  "GET /traces/verdicts": async (caller, { traceIds }) => ({
    verdicts: await readVerdicts(caller, traceIds),
  }),
  "GET /traces/:traceId/assertions/:assertionId/evidence": async (caller, input) => ({
    evidence: await proposeEvidence(caller, input),
  }),
}
