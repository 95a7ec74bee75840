import type { AddGradersResult, RemoveGradersResult } from "@bitfab/api/contract"
import { toFlag } from "../base/db/columns"
import { deleteOwn } from "../base/db/own-rows"
import type { ExperimentRow } from "../base/db/tables/experiments"
import { splitIds } from "../base/lib/id-lists"
import type { Scope } from "../base/scope"
import { gradersById, splitAttachable } from "../scoring/graders/queries"
import { linkGraders } from "./link-graders"
import { markAllResults } from "./results/store-results"

/** Call it in the transaction that read `experiment`, so that it cannot complete meanwhile. */
export async function attachGraders(
  scope: Scope,
  { id: experimentId, traceFunctionKey, status }: ExperimentRow,
  graderIds: string[],
): Promise<AddGradersResult> {
  const [accepted, skippedGraderIds] = await splitAttachable(scope, graderIds, traceFunctionKey)
  const expected = toFlag(status !== "completed")
  const links = [...(await gradersById(scope, accepted)).values()].map(({ id, revision }) => ({
    graderId: id,
    revision,
    expected,
    ownBaseline: 0 as const,
  }))
  const inserted = await linkGraders(scope, experimentId, links)
  const [added, assigned] = splitIds(
    accepted,
    inserted.map((link) => link.graderId),
  )
  return { addedGraderIds: added, alreadyAssignedGraderIds: assigned, skippedGraderIds }
}

export async function detachGraders(
  scope: Scope,
  experiment: ExperimentRow,
  graderIds: string[],
): Promise<RemoveGradersResult> {
  const deleted = await deleteOwn(scope, "experimentGraders", {
    experimentId: experiment.id,
    graderId: graderIds,
  })
    .returning("graderId")
    .execute()
  if (deleted.length > 0) await markAllResults(scope, experiment.id)
  const [removed, absent] = splitIds(
    graderIds,
    deleted.map((link) => link.graderId),
  )
  return { removedGraderIds: removed, notAssignedGraderIds: absent }
}
