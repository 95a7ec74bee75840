// LangSmith's SDKs send a run in parts: a "post" when it starts, and a "patch" when it ends. They may
// be far apart in a file, and so in different requests, so they are joined while the file is read.

import { parseJson } from "../../base/http/parse-json"
import { parseExactly, stringifyExactly } from "../../base/lib/exact-json"
import { asObject, type JsonObject } from "../../base/lib/json-values"
import type { Piece } from "../import/files/cut-json"

const MAX_WAITING_CHARS = 200_000_000
const OPERATION = /"operation"\s*:\s*"(post|patch)"/

/** Undefined for any other document. The server says what is wrong with one that is not JSON. */
function readPart({ text }: Piece): JsonObject | undefined {
  if (!OPERATION.test(text)) return undefined
  try {
    const part = asObject(parseExactly(text, parseJson(text, "This")))
    const isPart = part.operation === "post" || part.operation === "patch"
    return isPart && typeof part.id === "string" ? part : undefined
  } catch {
    return undefined
  }
}

/** A patch writes null for a field that it does not change. */
function join(earlier: JsonObject, later: JsonObject): JsonObject {
  const [under, over] = later.operation === "post" ? [later, earlier] : [earlier, later]
  const changes = Object.entries(over).filter(([, value]) => value !== null)
  return { ...under, ...Object.fromEntries(changes), operation: under.operation }
}

/** Gives each run as one piece, at the position of its first part. Other pieces pass as they are. */
export async function* joinPatches<Other extends { problem: string }>(
  pieces: AsyncIterable<Piece | Other>,
): AsyncGenerator<Piece | Other> {
  const waiting = new Map<unknown, Piece>()
  let waitingChars = 0
  for await (const piece of pieces) {
    const part = "problem" in piece ? undefined : readPart(piece)
    if (!part || "problem" in piece) {
      yield piece
      continue
    }
    const earlier = waiting.get(part.id)
    const run = earlier ? join(asObject(parseExactly(earlier.text)), part) : part
    const joined = earlier ? { ...earlier, text: stringifyExactly(run) } : piece
    waiting.delete(part.id)
    waitingChars -= earlier?.text.length ?? 0
    if (run.operation === "post" && run.end_time) {
      yield joined
      continue
    }
    waiting.set(part.id, joined)
    waitingChars += joined.text.length
    if (waitingChars > MAX_WAITING_CHARS) {
      throw new Error('Over 200 MB of runs wait for their "patch". Sort the lines by trace_id.')
    }
  }
  yield* waiting.values()
}
