import type {
  Dataset,
  ParsedInput,
  RouteOutput,
  SaveDatasetParams,
  SaveDatasetResult,
  UpdateDatasetParams,
} from "@bitfab/api/contract"
import { type Flag, newId, now, toFlag } from "../../base/db/columns"
import { selectOwn, updateOwn } from "../../base/db/own-rows"
import type { DatasetRow } from "../../base/db/tables/graders"
import { badRequest, type HttpError } from "../../base/http/errors"
import { readCursor, toPage } from "../../base/http/paging"
import { changedSinceRead, isOutdated } from "../../base/http/versions"
import { editedText } from "../../base/lib/edited-text"
import { excerpt } from "../../base/lib/text-window"
import { inTransaction, type Scope } from "../../base/scope"
import { getDataset, toDatasets } from "./queries"

/** Kysely leaves a column alone when its value is undefined. */
function changedColumns(changes: UpdateDatasetParams): Partial<DatasetRow> {
  const { name, description, golden, archived } = changes
  return {
    name,
    description: editedText(description),
    golden: golden === undefined ? undefined : toFlag(golden),
    ...(archived !== undefined && { archivedAt: archived ? now() : null }),
    updatedAt: now(),
  }
}

function nameIsTaken({
  traceFunctionKey,
  name,
}: Pick<Dataset, "traceFunctionKey" | "name">): HttpError {
  return badRequest(
    `Another dataset of "${traceFunctionKey}" is already named "${name}". It may be archived. Choose another name.`,
  )
}

export async function saveDataset(
  scope: Scope,
  params: SaveDatasetParams,
): Promise<SaveDatasetResult> {
  const { db, organizationId } = scope
  const id = newId()
  const createdAt = now()
  const saved = await db
    .insertInto("datasets")
    .values({
      organizationId,
      id,
      traceFunctionKey: params.traceFunctionKey,
      name: params.name,
      description: params.description || null,
      golden: toFlag(params.golden),
      createdAt,
      updatedAt: createdAt,
    })
    .onConflict((conflict) => {
      const onName = conflict.columns(["organizationId", "traceFunctionKey", "name"])
      if (params.createOnly) return onName.doNothing()
      return onName.doUpdateSet(changedColumns({ ...params, archived: false }))
    })
    .returning("id")
    .executeTakeFirst()
  if (!saved) throw nameIsTaken(params)
  return { dataset: await getDataset(scope, saved.id), created: saved.id === id }
}

async function refuseTakenName(scope: Scope, dataset: Dataset, name: string): Promise<void> {
  const wanted = { traceFunctionKey: dataset.traceFunctionKey, name }
  const other = await selectOwn(scope, "datasets", wanted)
    .select("id")
    .where("id", "!=", dataset.id)
    .executeTakeFirst()
  if (other) throw nameIsTaken(wanted)
}

export async function updateDataset(
  outer: Scope,
  id: string,
  { expectedVersion, ...changes }: UpdateDatasetParams,
): Promise<Dataset> {
  if (Object.values(changes).every((value) => value === undefined)) {
    throw badRequest(
      "Nothing to update. Send at least one of name, description, golden and archived.",
    )
  }
  return inTransaction(outer, async (scope) => {
    const dataset = await getDataset(scope, id)
    if (isOutdated(expectedVersion, dataset.version)) {
      const description = excerpt(dataset.description ?? "", 1000)
      const present = `It is now "${dataset.name}", described as "${description}".`
      throw changedSinceRead("This dataset", present)
    }
    if (changes.name) await refuseTakenName(scope, dataset, changes.name)
    await updateOwn(scope, "datasets", { id }).set(changedColumns(changes)).execute()
    return getDataset(scope, id)
  })
}

export async function listDatasets(
  scope: Scope,
  { traceFunctionKey, includeArchived, limit, cursor }: ParsedInput<"GET /datasets">,
): Promise<RouteOutput<"GET /datasets">> {
  let query = selectOwn(scope, "datasets")
    .selectAll()
    .orderBy("golden", "desc")
    .orderBy("id", "desc")
  if (traceFunctionKey) query = query.where("traceFunctionKey", "=", traceFunctionKey)
  if (!includeArchived) query = query.where("archivedAt", "is", null)
  const after = readCursor(cursor, "number", "string")
  if (after) {
    const golden: Flag = toFlag(after[0] === 1)
    query = query.where((eb) => eb(eb.refTuple("golden", "id"), "<", eb.tuple(golden, after[1])))
  }
  if (limit) query = query.limit(limit + 1)
  const page = toPage(await query.execute(), limit ?? Infinity, (row) => [row.golden, row.id])
  return { datasets: await toDatasets(scope, page.rows), nextCursor: page.nextCursor }
}
