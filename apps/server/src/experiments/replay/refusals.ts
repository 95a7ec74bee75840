import type { ParsedInput } from "@bitfab/api/contract"
import { fromJson } from "../../base/db/columns"
import type { ExperimentRow } from "../../base/db/tables/experiments"
import { codeChangeHash } from "../code-change"
import { isResumable } from "../is-resumable"

type Code = Pick<ParsedInput<"POST /replay/resume">, "git" | "codeChangeFiles">

export function endedRefusal({ id, status }: ExperimentRow): string | null {
  if (status !== "completed" && status !== "failed") return null
  return `Experiment ${id} is already ${status}, so it cannot be resumed. Start a new replay.`
}

export function stillRunningRefusal(experiment: ExperimentRow): string | null {
  const { id, status, lastActivityAt } = experiment
  if (status !== "pending" || isResumable(experiment)) return null
  return `Experiment ${id} was active in the last two minutes (at ${lastActivityAt}), so its replay may still be running. Wait, or resume with force if it has stopped.`
}

/** How the code differs from what the experiment started from, as far as both sides reported it. */
export function codeDifference(experiment: ExperimentRow, code: Code): string | null {
  const { id, commitSha, experimentSha } = experiment
  const tree = code.git?.experimentSha
  if (tree && experimentSha && tree !== experimentSha) {
    return `The working tree differs from the one that experiment ${id} started from: commit ${commitSha}, tree ${experimentSha} (which includes any uncommitted changes it ran with).`
  }
  const hash = codeChangeHash(code.codeChangeFiles)
  if (!hash || hash === experiment.codeChangeHash) return null
  // The same tree, started with the capture of code changes switched off.
  if (!experiment.codeChangeHash && tree && tree === experimentSha) return null
  return `The code change files differ from those that experiment ${id} started with.`
}

/** Names the hashes that differ from those the experiment started with, if both sides sent any. */
export function identityDifference(
  experiment: ExperimentRow,
  sent: Record<string, string> | undefined,
  waived: string[] = [],
): string | null {
  const started = fromJson<Record<string, string>>(experiment.runIdentity)
  if (!started || !sent) return null
  const names = Object.keys({ ...started, ...sent }).filter(
    (name) => started[name] !== sent[name] && !waived.includes(name),
  )
  if (names.length === 0) return null
  return `This is not the run that experiment ${experiment.id} started as. It differs in: ${names.join(", ")}.`
}
