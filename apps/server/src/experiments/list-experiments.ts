import type { ExperimentFilters } from "@bitfab/api/contract"
import {
  type Expression,
  type ExpressionBuilder,
  type SelectQueryBuilder,
  type SqlBool,
  sql,
} from "kysely"
import type { Tables } from "../base/db/database"
import type { ExperimentRow } from "../base/db/tables/experiments"
import { type Page, readCursor, toPage } from "../base/http/paging"
import type { Scope } from "../base/scope"

export interface ExperimentSearch extends ExperimentFilters {
  ungrouped?: boolean
  /** `datasetId` also matches the experiments that replayed any of that dataset's traces. */
  byDatasetTraces?: boolean
}

type Builder = ExpressionBuilder<Tables, "experiments">

/** Stored times stop at the millisecond, so a finer bound is rounded up to keep its meaning. */
function toStoredTime(time: string): string {
  const isFiner = /\.\d{3}\d*[1-9]/.test(time)
  return new Date(Date.parse(time) + (isFiner ? 1 : 0)).toISOString()
}

function ranDataset(eb: Builder, datasetId: string): Expression<SqlBool> {
  return eb.exists(
    eb
      .selectFrom("experimentDatasets as link")
      .select("link.datasetId")
      .whereRef("link.organizationId", "=", "experiments.organizationId")
      .whereRef("link.experimentId", "=", "experiments.id")
      .where("link.datasetId", "=", datasetId),
  )
}

function ranTraceOf(eb: Builder, datasetId: string): Expression<SqlBool> {
  return eb.exists(
    eb
      .selectFrom("experimentSelections as selected")
      .innerJoin("datasetTraces as member", "member.traceId", "selected.traceId")
      .select("member.traceId")
      .whereRef("selected.organizationId", "=", "experiments.organizationId")
      .whereRef("selected.experimentId", "=", "experiments.id")
      .whereRef("member.organizationId", "=", "experiments.organizationId")
      .where("member.datasetId", "=", datasetId),
  )
}

function hasPair(eb: Builder, [key, value]: [string, string]): Expression<SqlBool> {
  return eb.exists(
    eb
      .selectFrom("experimentMetadata as pair")
      .select("pair.key")
      .whereRef("pair.organizationId", "=", "experiments.organizationId")
      .whereRef("pair.experimentId", "=", "experiments.id")
      .where("pair.key", "=", key)
      .where("pair.value", "=", value),
  )
}

function mentions(eb: Builder, text: string): Expression<SqlBool> {
  const pattern = `%${text.replace(/[!%_]/g, "!$&")}%`
  const columns = ["name", "gitBranch", "commitSha", "id"] as const
  return eb.or(
    columns.map((name) => sql<SqlBool>`lower(${eb.ref(name)}) like lower(${pattern}) escape '!'`),
  )
}

export function matchingExperiments(
  { db, organizationId }: Scope,
  search: ExperimentSearch,
): SelectQueryBuilder<Tables, "experiments", object> {
  const { traceFunctionKey, gitBranch, experimentGroupId, status, datasetId } = search
  const { createdAfter, createdBefore, search: text, metadata = {} } = search
  let query = db
    .selectFrom("experiments")
    .where((eb) =>
      eb.and({ organizationId, traceFunctionKey, gitBranch, experimentGroupId, status }),
    )
  if (search.ungrouped !== undefined) {
    query = query.where("experimentGroupId", search.ungrouped ? "is" : "is not", null)
  }
  if (text) query = query.where((eb) => mentions(eb, text))
  if (createdAfter) query = query.where("createdAt", ">=", toStoredTime(createdAfter))
  if (createdBefore) query = query.where("createdAt", "<", toStoredTime(createdBefore))
  if (datasetId) {
    const tests = search.byDatasetTraces ? [ranDataset, ranTraceOf] : [ranDataset]
    query = query.where((eb) => eb.or(tests.map((test) => test(eb, datasetId))))
  }
  for (const pair of Object.entries(metadata)) query = query.where((eb) => hasPair(eb, pair))
  return query
}

export async function listExperimentRows(
  scope: Scope,
  { cursor, limit, ...search }: ExperimentSearch & { cursor?: string | null; limit: number },
): Promise<Page<ExperimentRow>> {
  let query = matchingExperiments(scope, search)
  const after = readCursor(cursor, "string", "string")
  if (after)
    query = query.where((eb) => eb(eb.refTuple("createdAt", "id"), "<", eb.tuple(...after)))
  const rows = await query
    .selectAll()
    .orderBy("createdAt", "desc")
    .orderBy("id", "desc")
    .limit(limit + 1)
    .execute()
  return toPage(rows, limit, (row) => [row.createdAt, row.id])
}
