import { newId, now } from "../base/db/columns"
import { postMessage } from "../scoring/webhook/post-message"
import { newWebhookSecret, readWebhookSettings } from "../scoring/webhook/settings"

export function printSecret(): void {
  console.log(newWebhookSecret())
}

export async function sendTest(): Promise<void> {
  const settings = readWebhookSettings(process.env)
  if (!settings) {
    throw new Error(
      "No webhook is set. Set BITFAB_WEBHOOK_URL, BITFAB_WEBHOOK_SECRET and BITFAB_WEBHOOK_APP_URL as the server has them.",
    )
  }
  const message = { id: newId(), type: "webhook.test", timestamp: now(), data: {} }
  const refusal = await postMessage(settings, message)
  if (refusal) throw new Error(`The webhook did not accept the message: ${refusal}.`)
  console.log("The webhook accepted the message.")
}
