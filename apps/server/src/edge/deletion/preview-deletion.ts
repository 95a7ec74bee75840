import type { DeletionPreview } from "@bitfab/api/contract"
import { sql } from "kysely"
import { selectOwn } from "../../base/db/own-rows"
import { distinct } from "../../base/lib/id-lists"
import type { Scope } from "../../base/scope"
import { replaysOf } from "./find-replays"

const COUNT = sql<number>`count(*)`.as("count")

async function datasetsHolding(scope: Scope, ids: string[]): Promise<DeletionPreview["datasets"]> {
  const members = await selectOwn(scope, "datasetTraces", { traceId: ids })
    .select(["datasetId", COUNT])
    .groupBy("datasetId")
    .execute()
  const counts = new Map(members.map(({ datasetId, count }) => [datasetId, count]))
  const datasets = await selectOwn(scope, "datasets", { id: [...counts.keys()] })
    .select(["id", "name", "golden"])
    .orderBy("name")
    .execute()
  return datasets.map(({ id, name, golden }) => ({
    id,
    name,
    golden: golden === 1,
    traceCount: counts.get(id) ?? 0,
  }))
}

export async function previewDeletion(
  scope: Scope,
  { traceIds }: { traceIds: string[] },
): Promise<DeletionPreview> {
  const named = distinct(traceIds)
  const all = distinct([...named, ...(await replaysOf(scope, named)).keys()])
  const assertions = await selectOwn(scope, "assertions", { traceId: all })
    .select(COUNT)
    .where("archivedAt", "is", null)
    .executeTakeFirstOrThrow()
  const scenarios = await selectOwn(scope, "scenarios", { traceId: all })
    .select(COUNT)
    .executeTakeFirstOrThrow()
  return {
    replays: all.length - named.length,
    assertions: assertions.count,
    scenarios: scenarios.count,
    datasets: await datasetsHolding(scope, all),
  }
}
