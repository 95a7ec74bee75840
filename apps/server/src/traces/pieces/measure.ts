import { reference, referencesIn } from "@bitfab/core/shared"
import type { PieceSize } from "../../base/db/tables/pieces"
import { measureJson, TRACE_JSON_LIMITS } from "../../base/http/parse-json"

/** An object or array counts for this many values, so that one limit on nodes keeps both. */
const NODES_PER_CONTAINER = TRACE_JSON_LIMITS.values / TRACE_JSON_LIMITS.containers

function escapedBytes(text: string): number {
  return Buffer.byteLength(JSON.stringify(text)) - 2
}

/** How large `text` is once it is expanded, worked out without expanding it. */
export function measure(text: string, sizeOf: (id: string) => PieceSize): PieceSize {
  const { depth, containers, values } = measureJson(text)
  const nodes = values + containers * NODES_PER_CONTAINER
  const size = { chars: text.length, bytes: escapedBytes(text), nodes, depth: Math.max(depth, 1) }
  let deepest = 0
  for (const { kind, name } of referencesIn(text)) {
    const piece = sizeOf(name)
    const written = reference(kind, name)
    const brackets = kind === "value" ? 0 : 2
    size.chars += piece.chars - brackets - written.length
    size.bytes += piece.bytes - brackets - escapedBytes(written)
    size.nodes += piece.nodes
    deepest = Math.max(deepest, piece.depth)
  }
  size.depth += deepest
  return size
}
