import type {
  ExperimentGroupBucket,
  ExperimentSummary,
  ParsedInput,
  RouteOutput,
} from "@bitfab/api/contract"
import { sql } from "kysely"
import { isOneOf } from "../base/db/dialect"
import type { ExperimentRow } from "../base/db/tables/experiments"
import { readCursor, toPage } from "../base/http/paging"
import { groupBy } from "../base/lib/group-by"
import type { Scope } from "../base/scope"
import { getGroup } from "./groups"
import { type ExperimentSearch, listExperimentRows, matchingExperiments } from "./list-experiments"
import { groupsById } from "./queries"
import { loadTotals } from "./results/load-totals"
import { summariesOf } from "./results/overview"

/** A group's id, or "" for the experiments that have none. */
const bucketId = sql<string>`coalesce(${sql.ref("experimentGroupId")}, '')`

async function summarize(scope: Scope, rows: ExperimentRow[]): Promise<ExperimentSummary[]> {
  return summariesOf(scope, await loadTotals(scope, rows))
}

export async function listSummaries(
  scope: Scope,
  input: ParsedInput<"GET /experiments/summaries">,
): Promise<RouteOutput<"GET /experiments/summaries">> {
  const { rows, ...page } = await listExperimentRows(scope, { ...input, byDatasetTraces: true })
  return { experiments: await summarize(scope, rows), ...page }
}

function latestOfEachBucket(
  scope: Scope,
  search: ExperimentSearch,
  { bucketIds, each }: { bucketIds: string[]; each: number },
): Promise<ExperimentRow[]> {
  const ranked = matchingExperiments(scope, search)
    .selectAll()
    .select(bucketId.as("bucketId"))
    .select(({ fn }) =>
      fn
        .agg<number>("row_number")
        .over((over) =>
          over.partitionBy("experimentGroupId").orderBy("createdAt", "desc").orderBy("id", "desc"),
        )
        .as("place"),
    )
  return scope.db
    .selectFrom(ranked.as("ranked"))
    .selectAll()
    .where(isOneOf(scope.db, "bucketId", bucketIds))
    .where("place", "<=", each)
    .orderBy("place")
    .execute()
}

export async function listGroups(
  scope: Scope,
  input: ParsedInput<"GET /experimentGroups">,
): Promise<RouteOutput<"GET /experimentGroups">> {
  const { includeUngrouped, experimentsPerGroup: each, limit, cursor, ...filters } = input
  const search = {
    ...filters,
    byDatasetTraces: true,
    ungrouped: includeUngrouped ? undefined : false,
  }
  const buckets = matchingExperiments(scope, search)
    .select(({ fn }) => [
      bucketId.as("id"),
      fn.max("createdAt").as("latestRunAt"),
      fn.countAll<number>().as("experimentCount"),
    ])
    .groupBy("experimentGroupId")
  let query = scope.db.selectFrom(buckets.as("buckets")).selectAll()
  const after = readCursor(cursor, "string", "string")
  if (after)
    query = query.where((eb) => eb(eb.refTuple("latestRunAt", "id"), "<", eb.tuple(...after)))
  const found = await query
    .orderBy("latestRunAt", "desc")
    .orderBy("id", "desc")
    .limit(limit + 1)
    .execute()
  const { rows, ...page } = toPage(found, limit, (row) => [row.latestRunAt, row.id])

  const bucketIds = rows.map((row) => row.id)
  const groups = await groupsById(scope, bucketIds)
  const latest = await summarize(
    scope,
    await latestOfEachBucket(scope, search, { bucketIds, each }),
  )
  const members = groupBy(latest, ({ experiment }) => experiment.experimentGroupId ?? "")
  const toBucket = ({ id, ...counts }: (typeof rows)[number]): ExperimentGroupBucket => ({
    ...counts,
    group: groups.get(id) ?? null,
    experiments: members.get(id) ?? [],
  })
  return { groups: rows.map(toBucket), ...page }
}

export async function readGroup(
  scope: Scope,
  { experimentGroupId, limit }: ParsedInput<"GET /experimentGroups/:experimentGroupId">,
): Promise<RouteOutput<"GET /experimentGroups/:experimentGroupId">> {
  const group = await getGroup(scope, experimentGroupId)
  const { rows } = await listExperimentRows(scope, { experimentGroupId, limit })
  const { experimentCount } = await matchingExperiments(scope, { experimentGroupId })
    .select(({ fn }) => fn.countAll<number>().as("experimentCount"))
    .executeTakeFirstOrThrow()
  return { group, experimentCount, experiments: await summarize(scope, rows) }
}
