import { sql } from "kysely"
import { selectOwn } from "../../base/db/own-rows"
import type { Scope } from "../../base/scope"
import { today } from "./daily-cap"

/** The production traces that a model grader tried today, and has no verdict on. */
export async function readJudgeErrors(
  scope: Scope,
  graderId: string,
): Promise<{ errors: number; lastError: string | null }> {
  const productionTrace = selectOwn(scope, "traces")
    .select("id")
    .where("traces.id", "=", sql.ref<string>("graderVerdicts.traceId"))
    .where("experimentId", "is", null)
    .where("ingestionType", "<>", "seeded")
  const latest = await selectOwn(scope, "graderVerdicts", { graderId })
    .select(["reason", sql<number>`count(*) over ()`.as("errors")])
    .where("evaluatedAt", ">=", today())
    .where("verdict", "is", null)
    .where(({ exists }) => exists(productionTrace))
    .orderBy("evaluatedAt", "desc")
    .limit(1)
    .executeTakeFirst()
  return { errors: latest?.errors ?? 0, lastError: latest?.reason ?? null }
}
