import assert from "node:assert/strict"
import { randomBytes } from "node:crypto"
import { MASK } from "@bitfab/core"
import { latinText } from "../tracing/text"
import type { Trial } from "./trial"

export function newSecret(): string {
  return `sk-proj-${randomBytes(24).toString("hex")}`
}

/** Whether `value` held what `newSecret` makes, and now holds only masks in its place. */
export function isMasked(value: unknown): boolean {
  const json = JSON.stringify(value)
  return json.includes(MASK) && !/sk-proj-\w/.test(json)
}

/** About 2 KB, with a credential in its text and another under a key. */
function toolResult(): object {
  return { page: `${latinText(1800)} ${newSecret()} `, password: newSecret() }
}

function otlpSpan(results: number): { traceId: string } & Record<string, unknown> {
  const stringValue = JSON.stringify(Array.from({ length: results }, toolResult))
  return {
    traceId: randomBytes(16).toString("hex"),
    spanId: randomBytes(8).toString("hex"),
    name: "fetchPages",
    startTimeUnixNano: `${Date.now()}000000`,
    attributes: [{ key: "output.value", value: { stringValue } }],
  }
}

export async function timeMasking(trial: Trial): Promise<void> {
  const { api, scale } = trial
  const shapes = {
    "500 spans of 2 KB": () => Array.from({ length: 500 * scale }, () => otlpSpan(1)),
    "one span of 1 MB": () => [otlpSpan(500 * scale)],
  }
  const ways: Record<string, (body: string) => Promise<unknown>> = {
    OTLP: (body) =>
      api.http.send("/v1/traces", {
        method: "POST",
        body,
        headers: { "content-type": "application/json" },
      }),
    "bitfab import": (body) => {
      trial.write("spans.json", body)
      return trial.command("bitfab", ["import", "spans.json"])
    },
  }
  for (const [shape, build] of Object.entries(shapes)) {
    for (const [way, send] of Object.entries(ways)) {
      const spans = build()
      const body = JSON.stringify({ resourceSpans: [{ scopeSpans: [{ spans }] }] })
      await trial.once(`Masking and storing ${shape}: ${way}`, () => send(body))
      const [trace] = (await api.traces.list({ traceIds: [spans.at(-1)?.traceId ?? ""] })).traces
      assert(isMasked(await api.spans.list(trace?.id ?? "", { fields: ["output"] })))
    }
  }
}
