import type {
  ExperimentGroup,
  SaveExperimentGroupParams,
  SaveExperimentGroupResult,
} from "@bitfab/api/contract"
import { newId, now } from "../base/db/columns"
import { updateOwn } from "../base/db/own-rows"
import { badRequest, notFound } from "../base/http/errors"
import { editedText } from "../base/lib/edited-text"
import { distinct } from "../base/lib/id-lists"
import { inTransaction, type Scope } from "../base/scope"
import { getExperimentRows, groupsById, updateExperimentRows } from "./queries"

export async function getGroup(scope: Scope, id: string): Promise<ExperimentGroup> {
  const group = (await groupsById(scope, [id])).get(id)
  if (!group) throw notFound("Experiment group", id)
  return group
}

/** Callers pick a group's id, so its first use creates it. A name it already has is kept. */
export async function ensureGroup(
  { db, organizationId }: Scope,
  id: string,
  name: string | null = null,
): Promise<void> {
  const createdAt = now()
  await db
    .insertInto("experimentGroups")
    .values({ organizationId, id, name, notes: null, createdAt, updatedAt: createdAt })
    .onConflict((conflict) =>
      conflict.columns(["organizationId", "id"]).doUpdateSet(({ fn }) => ({
        name: fn.coalesce("experimentGroups.name", "excluded.name"),
      })),
    )
    .execute()
}

/** Puts the experiments in the group that some of them have, else in a new one. */
async function groupExperiments(
  scope: Scope,
  experimentIds: string[],
): Promise<{ id: string; created: boolean }> {
  const experiments = await getExperimentRows(scope, experimentIds)
  const groupIds = distinct(experiments.flatMap((row) => row.experimentGroupId ?? []))
  if (groupIds.length > 1) {
    throw badRequest(
      `These experiments are split across the groups ${groupIds.join(", ")}. Move or ungroup some of them first.`,
    )
  }
  const [id = newId()] = groupIds
  await ensureGroup(scope, id)
  await updateExperimentRows(scope, experimentIds, { experimentGroupId: id })
  return { id, created: groupIds.length === 0 }
}

export async function saveGroup(
  outer: Scope,
  { experimentGroupId, experimentIds, name, notes }: SaveExperimentGroupParams,
): Promise<SaveExperimentGroupResult> {
  if (!experimentGroupId === !experimentIds) {
    throw badRequest(
      "Send experimentIds to make a group or experimentGroupId to edit one, not both.",
    )
  }
  if (experimentGroupId && name === undefined && notes === undefined) {
    throw badRequest("Nothing to update. Send name or notes.")
  }
  return inTransaction(outer, async (scope) => {
    const { id, created } = experimentGroupId
      ? { id: experimentGroupId, created: false }
      : await groupExperiments(scope, experimentIds ?? [])
    await updateOwn(scope, "experimentGroups", { id })
      .set({ name: editedText(name), notes: editedText(notes), updatedAt: now() })
      .execute()
    return { group: await getGroup(scope, id), created }
  })
}
