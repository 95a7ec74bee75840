import { newId, now } from "../../base/db/columns"
import { insertRows } from "../../base/db/insert-rows"
import { selectOwn, updateOwn } from "../../base/db/own-rows"
import type { OutboxRow } from "../../base/db/tables/work"
import { inTransaction, type Scope } from "../../base/scope"
import { readWebhookSettings } from "./settings"

export const FAILURES_PER_MESSAGE = 200

export async function addToOutbox(
  scope: Scope,
  graderId: string,
  traceIds: string[],
): Promise<void> {
  if (!readWebhookSettings(scope.env)) return
  const { db, organizationId } = scope
  const shared = { organizationId, graderId, failedAt: now(), messageId: null }
  const rows = traceIds.map((traceId) => ({ ...shared, id: newId(), traceId }))
  await insertRows(db, "webhookOutbox", rows)
}

/** The failures of the message that has yet to be accepted, or else of a new one. Oldest first. */
export function nextMessage(outer: Scope): Promise<OutboxRow[]> {
  return inTransaction(outer, async (scope) => {
    const rows = selectOwn(scope, "webhookOutbox").orderBy("id").limit(FAILURES_PER_MESSAGE)
    const tried = rows.selectAll().where("messageId", "is not", null)
    const unaccepted = await tried.execute()
    if (unaccepted.length > 0) return unaccepted
    await updateOwn(scope, "webhookOutbox")
      .set({ messageId: newId() })
      .where("id", "in", rows.select("id"))
      .execute()
    return tried.execute()
  })
}

export async function countUndelivered(scope: Scope, graderId: string): Promise<number> {
  const { count } = await selectOwn(scope, "webhookOutbox", { graderId })
    .select(({ fn }) => fn.countAll<number>().as("count"))
    .executeTakeFirstOrThrow()
  return count
}
