import { BitfabError, type TraceRun } from "@bitfab/core"
import { GRACE_MS, nextTurn, settlesWithin } from "../timing"

async function quietens(run: TraceRun, spanCount: () => number): Promise<void> {
  let before: number
  do {
    await run.ended()
    before = spanCount()
    // The end of one call is often what starts the next.
    await nextTurn()
    await run.ended()
  } while (spanCount() !== before)
}

/**
 * Waits for the calls that a root started and did not wait for. Past the limit it ends their
 * spans, and resolves to false. `spanCount` says how many spans have ended so far.
 */
export async function endRun(
  run: TraceRun,
  spanCount: () => number,
  limitMs = GRACE_MS,
): Promise<boolean> {
  const ended = await settlesWithin(quietens(run, spanCount), Math.min(limitMs, GRACE_MS))
  if (!ended) run.abandon(new BitfabError("The call was still running when its run ended."))
  return ended
}
