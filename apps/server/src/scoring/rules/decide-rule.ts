import type { AssertionCheck } from "@bitfab/api/contract"
import { logFailure } from "../../base/log"
import type { CheckedRun } from "../checks/checked-runs"
import { decideCheck } from "../checks/decide-check"
import type { Judgement } from "../verdicts/judgement"

const FAILED: Judgement = {
  outcome: "error",
  annotation: "The server failed to decide this rule. Its log has the cause.",
}

/** Never throws, since one odd trace must not cost the others in its batch their verdicts. */
export function decideRule(check: AssertionCheck, run: CheckedRun): Judgement {
  try {
    return decideCheck({ check, target: null }, run)
  } catch (error) {
    logFailure("deciding a rule failed", error, { traceId: run.trace.id })
    return FAILED
  }
}
