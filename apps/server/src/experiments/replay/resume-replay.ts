import type { ParsedInput } from "@bitfab/api/contract"
import { now } from "../../base/db/columns"
import type { ExperimentRow } from "../../base/db/tables/experiments"
import { badRequest } from "../../base/http/errors"
import { inTransaction, type Scope } from "../../base/scope"
import { releaseLeases } from "../db-branches/release-leases"
import { getExperimentRow, updateExperimentRows } from "../queries"
import { discardPartialConversations, discardUnfinishedReplays } from "./discard-unfinished"
import { codeDifference, endedRefusal, identityDifference, stillRunningRefusal } from "./refusals"
import type { Resumed } from "./remaining-work"
import { describeRemainingWork } from "./remaining-work"
import { loadSelection } from "./selection"

type ResumeRequest = ParsedInput<"POST /replay/resume">

function mismatchRefusal(experiment: ExperimentRow, request: ResumeRequest): string | null {
  const { id, traceFunctionKey, mock } = experiment
  if (request.traceFunctionKey !== traceFunctionKey) {
    return `Experiment ${id} replays "${traceFunctionKey}", not "${request.traceFunctionKey}".`
  }
  if (mock && request.mock && request.mock !== mock) {
    return `Experiment ${id} ran with the mock strategy "${mock}", not "${request.mock}". Resume it with mock "${mock}", so that all its items are comparable.`
  }
  // Changed code is the one difference that force accepts, so it is refused separately.
  const difference = identityDifference(experiment, request.runIdentity, ["code"])
  return difference && `${difference} Resume it as it was started, or start a new replay.`
}

function refusalUnlessForced(experiment: ExperimentRow, request: ResumeRequest): string | null {
  const difference =
    codeDifference(experiment, request) ?? identityDifference(experiment, request.runIdentity)
  if (difference) return `${difference} Return to that code and resume again, or resume with force.`
  return stillRunningRefusal(experiment)
}

async function resumable(scope: Scope, request: ResumeRequest): Promise<ExperimentRow> {
  const experiment = await getExperimentRow(scope, request.experimentId)
  const refusal =
    endedRefusal(experiment) ??
    mismatchRefusal(experiment, request) ??
    (request.force ? null : refusalUnlessForced(experiment, request))
  if (refusal) throw badRequest(refusal)
  return experiment
}

export async function resumeReplay(outer: Scope, request: ResumeRequest): Promise<Resumed> {
  const { experimentId } = request
  // A refused resume must leave the branches alone, and a failed release must change nothing else.
  await resumable(outer, request)
  await releaseLeases(outer, { experimentId })
  return inTransaction(outer, async (scope) => {
    const experiment = await resumable(scope, request)
    const selection = await loadSelection(scope, experimentId)
    await discardPartialConversations(scope, experimentId, selection)
    await discardUnfinishedReplays(scope, experimentId)
    await updateExperimentRows(scope, [experimentId], { status: "pending", lastActivityAt: now() })
    return describeRemainingWork(scope, experiment, selection)
  })
}
