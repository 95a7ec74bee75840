import { type Expression, type SqlBool, sql } from "kysely"
import { selectOwn } from "../../base/db/own-rows"
import { notFound } from "../../base/http/errors"
import type { Scope } from "../../base/scope"
import { activeRules } from "../../scoring/graders/queries"

/** Which rows of a table an export holds. Undefined leaves the table out. */
export type Selection = (table: string) => Expression<SqlBool> | undefined

const ALL = sql<SqlBool>`1 = 1`

export const everything: Selection = () => ALL

/** What it takes to replay and score a dataset. Nothing in it changes when an experiment runs. */
export async function selectDataset(scope: Scope, datasetId: string): Promise<Selection> {
  const dataset = await selectOwn(scope, "datasets", { id: datasetId })
    .select("traceFunctionKey")
    .executeTakeFirst()
  if (!dataset) throw notFound("Dataset", datasetId)
  const traceIds = selectOwn(scope, "datasetTraces", { datasetId }).select("traceId")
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
  return (table) => conditions.get(table)
}
