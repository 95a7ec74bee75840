import { MASK } from "@bitfab/core"
import { type Expression, type SelectQueryBuilder, type SqlBool, sql } from "kysely"
import type { Tables } from "../../base/db/database"
import { selectOwn } from "../../base/db/own-rows"
import { notFound } from "../../base/http/errors"
import type { Scope } from "../../base/scope"
import { activeRules } from "../../scoring/graders/queries"
import { onlyTurns } from "../../traces/conversation/read-session"

export interface Selection {
  /** Which rows of a table an export holds. Undefined leaves the table out. */
  rowsOf(table: string): Expression<SqlBool> | undefined
  /** For each session that it holds only a part of, how many turns there are in all. */
  partialSessions?: Map<unknown, number>
}

const ALL = sql<SqlBool>`1 = 1`

export const everything: Selection = { rowsOf: () => ALL }

type TraceIds = SelectQueryBuilder<Tables, "datasetTraces", { traceId: string }>

/** The turns of the sessions that these traces belong to. A masked id names no one session. */
function turnsBeside(
  scope: Scope,
  traceFunctionKey: string,
  traceIds: TraceIds,
): SelectQueryBuilder<Tables, "traces", object> {
  const sessionIds = selectOwn(scope, "traces").select("sessionId").where("id", "in", traceIds)
  return onlyTurns(selectOwn(scope, "traces", { traceFunctionKey }))
    .where("sessionId", "in", sessionIds)
    .where("sessionId", "not like", `%${MASK}%`)
}

async function countPartialSessions(
  turns: SelectQueryBuilder<Tables, "traces", object>,
  traceIds: TraceIds,
): Promise<Selection["partialSessions"]> {
  const rows = await turns
    .select(["sessionId", sql<number>`count(*)`.as("total")])
    .groupBy("sessionId")
    .having(sql<SqlBool>`count(*) > count(case when id in ${traceIds} then 1 end)`)
    .execute()
  return new Map(rows.map(({ sessionId, total }) => [sessionId, total]))
}

/** What it takes to replay and score a dataset. Nothing in it changes when an experiment runs. */
export async function selectDataset(
  scope: Scope,
  datasetId: string,
  conversations: boolean,
): Promise<Selection> {
  const dataset = await selectOwn(scope, "datasets", { id: datasetId })
    .select("traceFunctionKey")
    .executeTakeFirst()
  if (!dataset) throw notFound("Dataset", datasetId)
  const members = selectOwn(scope, "datasetTraces", { datasetId }).select("traceId")
  const turns = turnsBeside(scope, dataset.traceFunctionKey, members)
  const traceIds = conversations ? members.union(turns.select("id as traceId")) : members
  const graderIds = selectOwn(scope, "datasetGraders", { datasetId }).select("graderId")
  const ruleIds = activeRules(scope, dataset.traceFunctionKey).select("id")
  const assertions = selectOwn(scope, "assertions").where("traceId", "in", traceIds)
  const holdingMember = sql<string>`'%' || members.id || '%'`
  const ruledOn = (table: "verdicts" | "graderVerdicts"): Expression<unknown> =>
    selectOwn(scope, table)
      .select("traceId")
      .where("traceId", "in", traceIds)
      .where("rulings", "like", holdingMember)
  const conditions = new Map<string, Expression<SqlBool>>([
    [
      "members",
      sql`(id in ${assertions.select("approvedById")} or id in ${assertions.select("assigneeId")}
        or exists ${assertions.select("id").where("earlierDecisions", "like", holdingMember)}
        or exists ${ruledOn("verdicts")} or exists ${ruledOn("graderVerdicts")})`,
    ],
    ["traceFunctions", sql`"key" = ${dataset.traceFunctionKey}`],
    ["categories", sql`id in ${assertions.select("categoryId")}`],
    ["graders", sql`(id in ${graderIds} or id in ${ruleIds})`],
    ["traces", sql`id in ${traceIds}`],
    ["spans", ALL],
    ["assertions", ALL],
    ["verdicts", ALL],
    [
      "graderVerdicts",
      // Each experiment decides rules on its originals, so only what people said of those is needed.
      sql`(case when "graderId" in ${ruleIds} then rulings is not null else "graderId" in ${graderIds} end)`,
    ],
    ["datasets", sql`id = ${datasetId}`],
    ["datasetTraces", ALL],
    ["datasetGraders", ALL],
  ])
  return {
    rowsOf: (table) => conditions.get(table),
    partialSessions: conversations ? undefined : await countPartialSessions(turns, members),
  }
}
