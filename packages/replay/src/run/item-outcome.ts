import type { ItemOutcome } from "@bitfab/api"
import { MASK, type ValueCodec } from "@bitfab/core"
import { MAX_LISTED } from "../mocking/fidelity-log"
import { shorten } from "../output/preview"
import type { FidelityCall, ReplayGraderResult, ReplayItem } from "../types/results"

// The outcome travels in the trace's closing record, which must stay far below the size limit.
const MAX_DETAIL_CHARACTERS = 100_000
const WITHOUT_DETAIL = { input: undefined, cause: undefined, message: undefined }

/** Masks text as the tracer masks the message of an error, before it leaves the process. */
function scrub(codec: ValueCodec, text: string): string {
  const { message } = Object(codec.encode(new Error(shorten(text))).json)
  return typeof message === "string" ? message : MASK
}

/** Past the budget, a call is listed without its input and its words. */
function bounded<Call extends FidelityCall>(calls: Call[]): (Call | { name: string })[] {
  let characters = 0
  return calls.slice(0, MAX_LISTED).map((call) => {
    if (characters <= MAX_DETAIL_CHARACTERS) characters += JSON.stringify(call).length
    return characters <= MAX_DETAIL_CHARACTERS ? call : { ...call, ...WITHOUT_DETAIL }
  })
}

/** What the server keeps of an item, beside its trace. */
export function toOutcome(item: ReplayItem, codec: ValueCodec): ItemOutcome {
  const { error, errorKind, durationMs, fidelity } = item
  const scrubbed = (side: ReplayGraderResult["replay"]): ReplayGraderResult["replay"] =>
    side?.reason ? { ...side, reason: scrub(codec, side.reason) } : side
  const misses = fidelity.misses.map((miss) => ({
    ...miss,
    cause: scrub(codec, miss.cause),
    message: scrub(codec, miss.message),
  }))
  const ran = durationMs !== null
  return {
    error: error && scrub(codec, error),
    errorKind,
    durationMs,
    fidelity: ran
      ? {
          ...fidelity,
          misses: bounded(misses),
          unused: bounded(fidelity.unused),
          newActions: bounded(fidelity.newActions),
          unrecorded: bounded(fidelity.unrecorded),
          masked: fidelity.masked.slice(0, MAX_LISTED),
        }
      : null,
    graderResults: item.graderResults.map(({ name, original, replay }) => ({
      name,
      original: scrubbed(original),
      replay: scrubbed(replay),
    })),
  }
}
