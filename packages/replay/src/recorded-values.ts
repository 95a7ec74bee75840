import type { RecordedSpan } from "@bitfab/api"
import type { EncodedValue, ValueCodec } from "@bitfab/core"

/** The arguments in an input that decodes to `value`. Some clients record a lone argument bare. */
export function asArguments(input: EncodedValue, value: unknown): unknown[] {
  if (input.json == null) return []
  return Array.isArray(value) ? value : [value]
}

export function recordedArguments(
  codec: ValueCodec,
  span: Pick<RecordedSpan, "input" | "inputMeta">,
): unknown[] {
  const input = { json: span.input, meta: span.inputMeta }
  return asArguments(input, codec.decode(input))
}

/** A fresh copy on every call. */
export function recordedOutput(codec: ValueCodec, span: RecordedSpan): unknown {
  if (span.output === undefined) return undefined
  return codec.decode({ json: span.output, meta: span.outputMeta })
}
