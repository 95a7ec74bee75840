import { randomBytes } from "node:crypto"
import { z } from "zod"
import { readSettings, serviceUrl } from "../../base/lib/read-settings"
import type { Services } from "../../base/scope"

const PREFIX = "BITFAB_WEBHOOK_"
const SECRET_PREFIX = "whsec_"
/** The least that Standard Webhooks allows. */
const MIN_KEY_BYTES = 24
const NEEDS_SECRET = `must be "${SECRET_PREFIX}" and at least ${MIN_KEY_BYTES} bytes in base64, as \`bitfab webhook secret\` prints`

export interface WebhookSettings {
  url: string
  key: Buffer
  /** Where people reach the web app, with no slash at its end. */
  appUrl: string
}

const fields = {
  URL: serviceUrl(`${PREFIX}SECRET`),
  SECRET: z
    .string(NEEDS_SECRET)
    .startsWith(SECRET_PREFIX, NEEDS_SECRET)
    .transform((secret) => secret.slice(SECRET_PREFIX.length))
    .pipe(z.base64(NEEDS_SECRET))
    .transform((encoded) => Buffer.from(encoded, "base64"))
    .refine((key) => key.length >= MIN_KEY_BYTES, NEEDS_SECRET),
  APP_URL: z.url({
    protocol: /^https?$/,
    error: "must be the http or https address at which people reach this server",
  }),
}

export function newWebhookSecret(): string {
  return SECRET_PREFIX + randomBytes(32).toString("base64")
}

/** Undefined when no `BITFAB_WEBHOOK_*` variable is set. Throws when those that are set do not work. */
export function readWebhookSettings(env: Services["env"]): WebhookSettings | undefined {
  const refuse = (name: string, fault: string): Error => new Error(`${PREFIX}${name} ${fault}.`)
  const data = readSettings(env, PREFIX, fields, refuse)
  return data && { url: data.URL, key: data.SECRET, appUrl: data.APP_URL.replace(/\/$/, "") }
}
