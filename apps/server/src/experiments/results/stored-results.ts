import { type Expression, type SelectQueryBuilder, type SqlBool, sql } from "kysely"
import type { Tables } from "../../base/db/database"
import { selectOwn } from "../../base/db/own-rows"
import type { Scope } from "../../base/scope"
import type { StoredResult, Tag } from "./findings"

type ResultQuery = SelectQueryBuilder<Tables, "experimentResults", object>

export function hasTag(tag: Tag): Expression<SqlBool> {
  return sql`tags like ${`% ${tag} %`}`
}

/** An experiment's results in the order of its list. */
export function listedResults(scope: Scope, experimentId: string): ResultQuery {
  return selectOwn(scope, "experimentResults", { experimentId }).orderBy("rank").orderBy("traceId")
}

export async function readResults(query: ResultQuery): Promise<StoredResult[]> {
  const rows = await query.select("result").execute()
  return rows.map((row) => JSON.parse(row.result))
}

/** By trace id: those of some traces, or of all. */
export async function resultsById(
  scope: Scope,
  experimentId: string,
  traceIds?: string[],
): Promise<Map<string, StoredResult>> {
  const match = { experimentId, ...(traceIds && { traceId: traceIds }) }
  const results = await readResults(selectOwn(scope, "experimentResults", match))
  return new Map(results.map((result) => [result.traceId, result]))
}
