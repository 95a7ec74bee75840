import { type SelectQueryBuilder, type SqlBool, sql } from "kysely"
import type { Tables } from "../../base/db/database"
import { isOneOf } from "../../base/db/dialect"
import { selectOwn } from "../../base/db/own-rows"
import { groupBy } from "../../base/lib/group-by"
import { distinct } from "../../base/lib/id-lists"
import type { Scope } from "../../base/scope"
import { gradersById } from "./queries"

/** Of a row of `graderVerdicts`: its grader has not been reworded since. */
const IS_PRESENT_WORDING = sql<SqlBool>`"graderVerdicts".revision = (select revision from graders
  where graders."organizationId" = "graderVerdicts"."organizationId"
    and graders.id = "graderVerdicts"."graderId")`

/** Written as the partial index has it, or neither database would use that. */
export const IS_FAILED = sql<SqlBool>`coalesce("humanVerdict", verdict) = 'fail'`

/** The failures that stand: those of one grader, or else of all the active ones. */
export function failingGrades(
  scope: Scope,
  graderId?: string,
): SelectQueryBuilder<Tables, "graderVerdicts", object> {
  const active = selectOwn(scope, "graders", { status: "active" }).select("id")
  return selectOwn(scope, "graderVerdicts")
    .where("graderVerdicts.graderId", "in", graderId ? [graderId] : active)
    .where(IS_FAILED)
    .where(IS_PRESENT_WORDING)
}

/** The active graders that each trace fails, oldest first. */
export async function failedGradersOf(
  scope: Scope,
  traceIds: string[],
): Promise<Map<string, { id: string; name: string }[]>> {
  const failures = await failingGrades(scope)
    .select(["traceId", "graderId"])
    .where(isOneOf(scope.db, "traceId", traceIds))
    .execute()
  const graders = await gradersById(scope, distinct(failures.map((row) => row.graderId)))
  return new Map(
    [...groupBy(failures, (row) => row.traceId)].map(([traceId, own]) => [
      traceId,
      own
        .map((row) => row.graderId)
        .sort()
        .map((id) => ({ id, name: graders.get(id)?.name ?? "" })),
    ]),
  )
}
