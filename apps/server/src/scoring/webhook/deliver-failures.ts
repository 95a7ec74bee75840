import { type BackgroundTask, repeat } from "../../base/background"
import { deleteOwn } from "../../base/db/own-rows"
import type { OutboxRow } from "../../base/db/tables/work"
import { distinct } from "../../base/lib/id-lists"
import { log } from "../../base/log"
import type { Scope, Services } from "../../base/scope"
import { startLane } from "../../jobs/lane"
import { finishJobs, type Lease, releaseJobs, splitByOrganization } from "../../jobs/lease"
import { enqueueJobs } from "../../jobs/queue"
import { gradersById } from "../graders/queries"
import { FAILURES_PER_MESSAGE, nextMessage } from "./outbox"
import { type Message, postMessage } from "./post-message"
import { readWebhookSettings, type WebhookSettings } from "./settings"

/** Posts an organization's next message. It has at most one such job, so one server posts for it. */
const WEBHOOK_JOB = "postFailures"

const SWEEP_INTERVAL_MS = 1000
/** After a message that was not full, failures gather for this long. */
const GATHER_MS = 10_000
const FIRST_RETRY_MS = 1000
const LONGEST_RETRY_MS = 5 * 60_000

function queueDelivery(scope: Scope, delayMs = 0): Promise<void> {
  return enqueueJobs(scope, [{ kind: WEBHOOK_JOB, id: WEBHOOK_JOB, payload: {}, delayMs }])
}

/** It holds ids, links and what people named a grader. A verdict's reason may quote the trace. */
async function toMessage(
  scope: Scope,
  { appUrl }: WebhookSettings,
  rows: OutboxRow[],
): Promise<Message> {
  const graders = await gradersById(scope, distinct(rows.map((row) => row.graderId)))
  const failures = rows.map(({ traceId, graderId, failedAt }) => ({
    traceId,
    traceFunctionKey: graders.get(graderId)?.traceFunctionKey,
    graderId,
    graderName: graders.get(graderId)?.name,
    failedAt,
    url: `${appUrl}/traces/${traceId}`,
  }))
  const { messageId, failedAt } = rows.at(-1) as OutboxRow
  const data = { organizationId: scope.organizationId, failures }
  return { id: messageId as string, type: "traces.failed", timestamp: failedAt, data }
}

/** A message is never given up: it waits in the database until the webhook accepts it. */
async function deliver(
  scope: Scope,
  settings: WebhookSettings,
  lease: Lease,
  signal: AbortSignal,
): Promise<void> {
  const rows = await nextMessage(scope)
  if (rows.length === 0) return finishJobs(scope, lease, async () => {})
  const refusal = await postMessage(settings, await toMessage(scope, settings, rows), signal)
  if (refusal === undefined) {
    return finishJobs(scope, lease, async (scope) => {
      await deleteOwn(scope, "webhookOutbox", { id: rows.map(({ id }) => id) }).execute()
      await queueDelivery(scope, rows.length < FAILURES_PER_MESSAGE ? GATHER_MS : 0)
    })
  }
  if (signal.aborted) return releaseJobs(scope, lease, { delayMs: 0, countsAsAttempt: false })
  const attempts = lease.jobs[0]?.attempts ?? 1
  log("warn", "the webhook did not accept a message", { refusal, attempts })
  const delayMs = Math.min(FIRST_RETRY_MS * 2 ** (attempts - 1), LONGEST_RETRY_MS)
  await releaseJobs(scope, lease, { delayMs, countsAsAttempt: true })
}

/** Queuing a job with each failure could strand one that commits just as the last job ends. */
async function queueDeliveries(services: Services): Promise<void> {
  const waiting = await services.db
    .selectFrom("organizations")
    .select("id")
    .where(({ exists, selectFrom }) =>
      exists(
        selectFrom("webhookOutbox")
          .select("traceId")
          .whereRef("organizationId", "=", "organizations.id"),
      ),
    )
    .execute()
  for (const { id: organizationId } of waiting) await queueDelivery({ ...services, organizationId })
}

export function startWebhook(services: Services): BackgroundTask[] {
  const settings = readWebhookSettings(services.env)
  if (!settings) return []
  return [
    repeat("queuing the webhook's messages", SWEEP_INTERVAL_MS, () => queueDeliveries(services)),
    startLane(services, {
      kinds: [WEBHOOK_JOB],
      jobsPerLease: 1,
      concurrency: 1,
      async run(services, lease, { signal }) {
        for (const [scope] of splitByOrganization(services, lease))
          await deliver(scope, settings, lease, signal)
      },
    }),
  ]
}
