import protobuf from "protobufjs"
import { overLimit } from "../../base/http/errors"
import { MAX_SPANS } from "../import/span-limits"

const LENGTH_DELIMITED = 2
/** An attribute is two messages. Spans are decoded one at a time, and all the rest at once. */
const MAX_MESSAGES_AT_ONCE = 500_000
const MAX_MESSAGES = 4_000_000

/**
 * Refuses a request that holds too much, without decoding it. An empty message is two bytes on the
 * wire and hundreds in memory.
 */
export function measureRequest(bytes: Uint8Array, request: protobuf.Type): void {
  const span = request.lookupType("Span")
  const spansField = request.lookupType("ScopeSpans").fields.spans
  const reader = protobuf.Reader.create(bytes)
  let spans = 0
  let messages = 0

  const walk = (type: protobuf.Type, end: number, depth: number, part: { size: number }): void => {
    if (depth > protobuf.Reader.recursionLimit) throw new Error("it is nested too deeply")
    if (++messages > MAX_MESSAGES) throw overLimit("The request", "messages", MAX_MESSAGES)
    if (++part.size > MAX_MESSAGES_AT_ONCE) {
      throw overLimit("A span, or what surrounds the spans,", "messages", MAX_MESSAGES_AT_ONCE)
    }
    while (reader.pos < end) {
      const tag = reader.uint32()
      const field = type.fieldsById[tag >>> 3]
      const inner = field === spansField ? span : field?.resolvedType
      if ((tag & 7) !== LENGTH_DELIMITED || !(inner instanceof protobuf.Type)) {
        reader.skipType(tag & 7)
        continue
      }
      if (inner === span && ++spans > MAX_SPANS) throw overLimit("The request", "spans", MAX_SPANS)
      walk(inner, reader.uint32() + reader.pos, depth + 1, inner === span ? { size: 0 } : part)
    }
    if (reader.pos > end) throw new Error("a field runs past the end of its message")
  }
  walk(request, bytes.length, 0, { size: 0 })
}
