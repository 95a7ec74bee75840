import { sql } from "kysely"
import { now } from "../../base/db/columns"
import { selectOwn } from "../../base/db/own-rows"
import { readSettings, wholeNumber } from "../../base/lib/read-settings"
import type { Scope, Services } from "../../base/scope"

const PREFIX = "BITFAB_LIVE_"
const DEFAULT_CAP = 500

/** How many of a day's traces one model grader may send to the judge. Throws if it is malformed. */
export function readDailyCap(env: Services["env"]): number {
  const fields = { DAILY_CAP: wholeNumber(0, 1_000_000, DEFAULT_CAP) }
  const refuse = (name: string, fault: string): Error => new Error(`${PREFIX}${name} ${fault}.`)
  return readSettings(env, PREFIX, fields, refuse)?.DAILY_CAP ?? DEFAULT_CAP
}

export function today(): string {
  return now().slice(0, "YYYY-MM-DD".length)
}

/**
 * Counts sampled traces against today's cap, and says how many of them fit. It is one statement, so
 * servers share the cap exactly. One whose clock is still on yesterday counts towards today.
 */
export async function takeFromCap(scope: Scope, graderId: string, wanted: number): Promise<number> {
  const { db, organizationId, env } = scope
  const isNewDay = sql`excluded.day > "liveUsage".day`
  const { sampled } = await db
    .insertInto("liveUsage")
    .values({ organizationId, graderId, day: today(), sampled: wanted })
    .onConflict((conflict) =>
      conflict.columns(["organizationId", "graderId"]).doUpdateSet({
        day: sql`case when ${isNewDay} then excluded.day else "liveUsage".day end`,
        sampled: sql`excluded.sampled + case when ${isNewDay} then 0 else "liveUsage".sampled end`,
      }),
    )
    .returning("sampled")
    .executeTakeFirstOrThrow()
  return Math.max(0, Math.min(wanted, readDailyCap(env) - (sampled - wanted)))
}

export async function readUsage(
  scope: Scope,
  graderId: string,
): Promise<{ cap: number; sent: number; overCap: number }> {
  const cap = readDailyCap(scope.env)
  const usage = await selectOwn(scope, "liveUsage", { graderId, day: today() })
    .select("sampled")
    .executeTakeFirst()
  const sampled = usage?.sampled ?? 0
  return { cap, sent: Math.min(sampled, cap), overCap: Math.max(0, sampled - cap) }
}
