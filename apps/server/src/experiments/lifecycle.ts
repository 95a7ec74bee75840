import type { ExperimentStatus } from "@bitfab/api/contract"
import { now } from "../base/db/columns"
import { isUnavailable } from "../base/db/failures"
import { selectOwn, updateOwn } from "../base/db/own-rows"
import type { ExperimentRow } from "../base/db/tables/experiments"
import { HttpError } from "../base/http/errors"
import { logFailure } from "../base/log"
import { inTransaction, type Scope } from "../base/scope"
import { endLeases } from "./db-branches/leases"
import { queueMissingGrades } from "./grade-experiment"
import { freezeGraderSet } from "./link-graders"
import { updateExperimentRows } from "./queries"
import { resultsOfReplays } from "./results/follow-changes"
import { markResults } from "./results/store-results"

const FAILURE_REASON =
  "The server could not complete this run; its log has the cause. The replays are kept: mark the run finished to try again."

/** Freezes the graders and queues their work. Call it in the transaction that read `experiment`. */
export async function completeExperiment(scope: Scope, experiment: ExperimentRow): Promise<void> {
  if (experiment.status === "completed") return
  const experimentId = experiment.id
  await freezeGraderSet(scope, experimentId)
  await queueMissingGrades(scope, experimentId)
  // Until now, these could be taken to be on their way.
  const unfinished = await selectOwn(scope, "traces", { experimentId, status: "pending" })
    .select(["id", "experimentId", "originalTraceId"])
    .execute()
  await markResults(scope, [{ experimentId }, ...resultsOfReplays(unfinished)])
  await endLeases(scope, { experimentId })
  await updateExperimentRows(scope, [experimentId], {
    status: "completed",
    completedAt: now(),
    failureReason: null,
  })
}

/** Moves an experiment to `status` if it is in one of the states `from`. */
export async function moveExperiment(
  scope: Scope,
  experimentId: string,
  from: ExperimentStatus[],
  status: Exclude<ExperimentStatus, "completed">,
): Promise<void> {
  await updateOwn(scope, "experiments", { id: experimentId })
    .set({ status, failureReason: status === "failed" ? FAILURE_REASON : null })
    .where("status", "in", from)
    .execute()
}

/**
 * Runs a transaction that completes an experiment. If it breaks, the experiment is marked failed,
 * so that it never sits pending with nothing left to run. Completing it again may still succeed.
 */
export async function completeOrFail<Result>(
  scope: Scope,
  experimentId: string,
  complete: (scope: Scope) => Promise<Result>,
): Promise<Result> {
  try {
    return await inTransaction(scope, complete)
  } catch (error) {
    if (!(error instanceof HttpError) && !isUnavailable(error)) {
      await moveExperiment(scope, experimentId, ["pending", "interrupted"], "failed").catch(
        (cause: unknown) => logFailure("marking an experiment as failed", cause),
      )
    }
    throw error
  }
}
