import { isRecord } from "@bitfab/core/integration"
import { stringifyExactly } from "./exact-json"

const CHARS_PER_CHUNK = 64_000

function* partsOf(value: unknown, levels: number): Generator<string> {
  const isList = Array.isArray(value)
  if (levels === 0 || !(isList || isRecord(value))) {
    yield stringifyExactly(value ?? null)
    return
  }
  const entries = Object.entries(value).filter(([, each]) => isList || each !== undefined)
  yield isList ? "[" : "{"
  for (const [at, [key, each]] of entries.entries()) {
    yield (at > 0 ? "," : "") + (isList ? "" : `${JSON.stringify(key)}:`)
    yield* partsOf(each, levels - 1)
  }
  yield isList ? "]" : "}"
}

/** Plain data as `stringifyExactly` writes it. Only what lies `levels` deep is ever one string. */
export function jsonStream(value: unknown, levels: number): ReadableStream<Uint8Array> {
  const parts = partsOf(value, levels)
  return new ReadableStream({
    pull(controller) {
      let text = ""
      let isDone = false
      while (!isDone && text.length < CHARS_PER_CHUNK) {
        const part = parts.next()
        if (part.done) isDone = true
        else text += part.value
      }
      controller.enqueue(Buffer.from(text))
      if (isDone) controller.close()
    },
  })
}
