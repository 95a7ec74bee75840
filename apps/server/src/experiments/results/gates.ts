import type { ExperimentAccount, ExperimentStatus, GateDecision } from "@bitfab/api/contract"
import { counted } from "@bitfab/api/internal"

type Account = Omit<ExperimentAccount, "gates">
type Finding = string | false | null

const NOTHING_SELECTED =
  "No traces were selected. Record or seed some under this function's key, or check the dataset and the option to take only traces with assertions."
const NOTHING_COMPARED =
  "Nothing to compare: no assertion or grader has a verdict on both an original and its replay."
const NO_BASE = "The experiment was not run against a base."
const FELL = "The pass rate fell by more than chance."

function decide(failures: Finding[], doubts: Finding[]): GateDecision {
  const found = (findings: Finding[]): string[] =>
    findings.filter((each) => typeof each === "string")
  const reasons = found([...failures, ...doubts])
  if (found(failures).length > 0) return { outcome: "failed", reasons }
  return { outcome: reasons.length > 0 ? "couldNotTell" : "ok", reasons }
}

function sharedDoubts(account: Account, status: ExperimentStatus): Finding[] {
  const { attempts, cutShort, judging, notCompared } = account
  return [
    status !== "completed" && `The experiment is ${status}, not completed.`,
    cutShort &&
      `It was cut short: ${attempts.finished} of ${counted(attempts.planned, "item")} finished.`,
    ...notCompared.map(
      ({ traces, label }) => `Not compared: ${counted(traces, "trace")} ${label}.`,
    ),
    judging && "Judging has not ended.",
  ]
}

/** A gate passes only a finished experiment in which everything was compared, and something was. */
export function decideGates(
  account: Account,
  status: ExperimentStatus,
  baselineDoubt: string | null,
  mayHaveRegressed = 0,
): ExperimentAccount["gates"] {
  const { traces, pairs, notCompared, conclusion, inconclusiveReason, against } = account
  if (traces.total === 0) {
    const decision = decide([], [NOTHING_SELECTED])
    return { strict: decision, significant: decision, confirmed: decision }
  }
  const doubts = [...sharedDoubts(account, status), baselineDoubt]
  const isWhole = notCompared.length === 0 && !baselineDoubt
  const isWorse = conclusion === "worse"
  const hasCrashed = notCompared.some(({ reason }) => reason === "crashed")
  const comparesNothing = isWhole && pairs.total === pairs["no-baseline"] && NOTHING_COMPARED
  const regressed = against?.findings.regressed ?? 0
  return {
    confirmed: against
      ? decide(
          [
            regressed > 0 &&
              `${counted(regressed, "trace")} regressed, confirmed against the base.`,
            isWorse && FELL,
          ],
          [
            ...doubts,
            comparesNothing,
            mayHaveRegressed > 0 &&
              `${counted(mayHaveRegressed, "trace")} may have regressed, and the further runs did not decide. Allow more attempts, or see why the base's runs have no verdict.`,
          ],
        )
      : decide([], [NO_BASE]),
    strict: decide(
      [
        pairs.regressed > 0 && `${counted(pairs.regressed, "verdict")} regressed.`,
        // Different criteria failed in different attempts, each too seldom to regress alone.
        pairs.regressed === 0 &&
          traces.regressed > 0 &&
          `${counted(traces.regressed, "trace")} regressed.`,
        // The 75% rule, or a baseline that beat the originals, can hide a real fall from the lines
        // above. One that crashes explain is a doubt instead.
        isWorse && !hasCrashed && FELL,
      ],
      [...doubts, comparesNothing],
    ),
    significant: decide(
      [isWorse && FELL],
      [
        ...doubts,
        isWhole && inconclusiveReason && `The comparison is inconclusive. ${inconclusiveReason}`,
      ],
    ),
  }
}
