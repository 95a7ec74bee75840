import { createHmac } from "node:crypto"
import type { WebhookSettings } from "./settings"

const TIMEOUT_MS = 15_000

export interface Message {
  id: string
  type: string
  timestamp: string
  data: object
}

/**
 * Posts a message, signed as standardwebhooks.com specifies. Gives why it was not accepted, if it
 * was not. That never quotes the address, whose path is often a secret.
 */
export async function postMessage(
  { url, key }: WebhookSettings,
  { id, ...event }: Message,
  signal?: AbortSignal,
): Promise<string | undefined> {
  const body = JSON.stringify(event)
  const sentAt = String(Math.floor(Date.now() / 1000))
  const signature = createHmac("sha256", key).update(`${id}.${sentAt}.${body}`).digest("base64")
  const timeout = AbortSignal.timeout(TIMEOUT_MS)
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: {
        "content-type": "application/json",
        "webhook-id": id,
        "webhook-timestamp": sentAt,
        "webhook-signature": `v1,${signature}`,
      },
      body,
      redirect: "manual",
      signal: AbortSignal.any(signal ? [signal, timeout] : [timeout]),
    })
    await response.body?.cancel()
    return response.ok ? undefined : `it answered ${response.status}`
  } catch (error) {
    if (timeout.aborted) return `it gave no answer in ${TIMEOUT_MS / 1000} seconds`
    const { code = "no connection" } = ((error as Error).cause ?? {}) as { code?: string }
    return `it could not be reached (${code})`
  }
}
