import type { Experiment, UpdateExperimentParams } from "@bitfab/api/contract"
import type { ExperimentRow } from "../base/db/tables/experiments"
import { badRequest } from "../base/http/errors"
import { editedText } from "../base/lib/edited-text"
import { inTransaction, type Scope } from "../base/scope"
import { ensureGroup } from "./groups"
import { completeExperiment, completeOrFail, moveExperiment } from "./lifecycle"
import { getExperiment, getExperimentRow, updateExperimentRows } from "./queries"

async function markInterrupted(scope: Scope, { id, status }: ExperimentRow): Promise<void> {
  if (status === "completed" || status === "failed") {
    throw badRequest(`Experiment ${id} is ${status}. Only a pending one can be marked interrupted.`)
  }
  await moveExperiment(scope, id, ["pending"], "interrupted")
}

export async function updateExperiment(
  outer: Scope,
  id: string,
  { name, notes, experimentGroupId, status }: UpdateExperimentParams,
): Promise<Experiment> {
  const edits = { name: editedText(name), notes: editedText(notes), experimentGroupId }
  const hasEdits = Object.values(edits).some((value) => value !== undefined)
  if (!hasEdits && !status) {
    throw badRequest("Nothing to update. Send name, notes, experimentGroupId or status.")
  }
  const update = async (scope: Scope): Promise<Experiment> => {
    const experiment = await getExperimentRow(scope, id)
    if (experimentGroupId) await ensureGroup(scope, experimentGroupId)
    if (hasEdits) await updateExperimentRows(scope, [id], edits)
    if (status === "completed") await completeExperiment(scope, experiment)
    if (status === "interrupted") await markInterrupted(scope, experiment)
    return getExperiment(scope, id)
  }
  return status === "completed" ? completeOrFail(outer, id, update) : inTransaction(outer, update)
}
