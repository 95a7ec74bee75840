import type { TraceRow } from "../base/db/tables/traces"
import { parseExactly } from "../base/lib/exact-json"
import { asObject, type JsonObject } from "../base/lib/json-values"

/** Later clients renamed the key. */
export function rawTraceOf(payload: unknown): unknown {
  const { externalTrace, rawTrace } = asObject(payload)
  return externalTrace ?? rawTrace
}

/** The trace as its sender described it. Empty until one of its own records has arrived. */
export function storedRawTrace(
  { payload }: Pick<TraceRow, "payload">,
  parse: (json: string) => unknown = parseExactly,
): JsonObject {
  return asObject(rawTraceOf(parse(payload ?? "{}")))
}
