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
import { badRequest } from "../../base/http/errors"
import { readCursor, toPage } from "../../base/http/paging"
import { editedText } from "../../base/lib/edited-text"
import { inTransaction, type Scope } from "../../base/scope"
import { getDataset, getDatasetRow, toDatasets } from "./queries"

/** Kysely leaves a column alone when its value is undefined. */
function changedColumns({ name, description, golden }: UpdateDatasetParams): Partial<DatasetRow> {
  return {
    name,
    description: editedText(description),
    golden: golden === undefined ? undefined : toFlag(golden),
    updatedAt: now(),
  }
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
    .onConflict((conflict) =>
      conflict
        .columns(["organizationId", "traceFunctionKey", "name"])
        .doUpdateSet(changedColumns(params)),
    )
    .returning("id")
    .executeTakeFirstOrThrow()
  return { dataset: await getDataset(scope, saved.id), created: saved.id === id }
}

async function refuseTakenName(scope: Scope, dataset: DatasetRow, name: string): Promise<void> {
  const other = await selectOwn(scope, "datasets", {
    traceFunctionKey: dataset.traceFunctionKey,
    name,
  })
    .select("id")
    .where("id", "!=", dataset.id)
    .executeTakeFirst()
  if (!other) return
  throw badRequest(
    `Dataset ${other.id} of "${dataset.traceFunctionKey}" is already named "${name}". Choose another name.`,
  )
}

export async function updateDataset(
  outer: Scope,
  id: string,
  changes: UpdateDatasetParams,
): Promise<Dataset> {
  if (Object.values(changes).every((value) => value === undefined)) {
    throw badRequest("Nothing to update. Send at least one of name, description and golden.")
  }
  return inTransaction(outer, async (scope) => {
    const dataset = await getDatasetRow(scope, id)
    if (changes.name) await refuseTakenName(scope, dataset, changes.name)
    await updateOwn(scope, "datasets", { id }).set(changedColumns(changes)).execute()
    return getDataset(scope, id)
  })
}

export async function listDatasets(
  scope: Scope,
  { traceFunctionKey, limit, cursor }: ParsedInput<"GET /datasets">,
): Promise<RouteOutput<"GET /datasets">> {
  let query = selectOwn(scope, "datasets")
    .selectAll()
    .orderBy("golden", "desc")
    .orderBy("id", "desc")
  if (traceFunctionKey) query = query.where("traceFunctionKey", "=", traceFunctionKey)
  const after = readCursor(cursor, "number", "string")
  if (after) {
    const golden: Flag = toFlag(after[0] === 1)
    query = query.where((eb) => eb(eb.refTuple("golden", "id"), "<", eb.tuple(golden, after[1])))
  }
  if (limit) query = query.limit(limit + 1)
  const page = toPage(await query.execute(), limit ?? Infinity, (row) => [row.golden, row.id])
  return { datasets: await toDatasets(scope, page.rows), nextCursor: page.nextCursor }
}
