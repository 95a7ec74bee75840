import type { HttpClient, Recording } from "@bitfab/api"
import { BitfabError } from "@bitfab/core"
import type { Pair } from "./plan"

export interface Job extends Pair {
  /** Its place in the plan. */
  position: number
  /** How many jobs were fetched with it: the fewer, the larger their recordings. */
  batchSize: number
  /** The error is why there is none. */
  recording: Recording | Error
}

/** Small, so that work starts at once and the size of the recordings is known before the next. */
const FIRST_BATCH = 25
const MAX_BATCH = 250
const BATCH_CHARACTERS = 2_000_000

/** The recordings of as many of these pairs, from the first, as fit in the server's answer. */
async function fetchRecordings(
  http: HttpClient,
  pairs: Pair[],
  rootOnly: boolean,
): Promise<Job["recording"][]> {
  if (pairs.length === 0) return []
  const ids = pairs.map(({ source }) => source.originalTraceId)
  try {
    const input = { traceIds: [...new Set(ids)], rootOnly, shared: true }
    const answer = await http.request("POST /traces/recordings", input, { retries: 3 })
    const found = new Map(answer.recordings.map((recording) => [recording.traceId, recording]))
    const remaining = new Set(answer.remainingTraceIds)
    const end = ids.findIndex((id) => remaining.has(id))
    return ids
      .slice(0, end === -1 ? undefined : end)
      .map((id) => found.get(id) ?? new BitfabError("The original trace has been deleted."))
  } catch (error) {
    return ids.map(() => error as Error)
  }
}

/** A guess from one recording. A wrong one is harmless, since the server bounds its answers too. */
function nextBatchSize([sample]: Job["recording"][]): number {
  return Math.min(Math.ceil(BATCH_CHARACTERS / JSON.stringify(sample).length), MAX_BATCH)
}

/** The plan's pairs with their recordings. It holds the batch in use and the next, and no more. */
export async function* feedRecordings(
  http: HttpClient,
  pairs: Pair[],
  rootOnly: boolean,
): AsyncGenerator<Job, void> {
  let position = 0
  let next = fetchRecordings(http, pairs.slice(0, FIRST_BATCH), rootOnly)
  while (position < pairs.length) {
    const batch = await next
    const batchSize = batch.length
    const end = position + batchSize
    next = fetchRecordings(http, pairs.slice(end, end + nextBatchSize(batch)), rootOnly)
    for (let recording = batch.shift(); recording; recording = batch.shift()) {
      yield { ...(pairs[position] as Pair), position: position++, batchSize, recording }
    }
  }
}
