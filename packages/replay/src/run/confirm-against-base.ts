import type { AgainstBase, ReplaySource, RouteInput } from "@bitfab/api"
import { BitfabError } from "@bitfab/core"
import type { ItemRunner } from "../item/item-runner"
import { sleep } from "../timing"
import type { Pair } from "./plan"
import type { ReplayContext } from "./run-items"

const DEFAULT_TIMEOUT_MS = 600_000
const FIRST_POLL_MS = 50
const MAX_POLL_MS = 2000

/** The code that an experiment's changes are confirmed against. */
export interface BaseSide extends AgainstBase {
  runner: ItemRunner
  /** How long to wait for the verdicts of one round of runs. */
  timeoutMs?: number
}

/** The runs that the server wants next, once it has the verdicts on the last. None ends the run. */
export async function nextRuns(
  { http, plan }: ReplayContext,
  run: RouteInput<"POST /replay/nextRuns">,
  { runner, timeoutMs = DEFAULT_TIMEOUT_MS }: BaseSide,
): Promise<Pair[]> {
  const sources = new Map(plan.sources.map((source) => [source.originalTraceId, source]))
  const deadlineMs = performance.now() + timeoutMs
  for (let waitMs = FIRST_POLL_MS; ; waitMs = Math.min(waitMs * 2, MAX_POLL_MS)) {
    const { runs, judging } = await http.request("POST /replay/nextRuns", run, { retries: 3 })
    if (!judging) {
      return runs.map(({ originalTraceId, attempt, side }) => ({
        source: sources.get(originalTraceId) as ReplaySource,
        attempt,
        runner: side === "base" ? runner : undefined,
      }))
    }
    if (performance.now() >= deadlineMs) {
      throw new BitfabError(
        "The verdicts that decide the next runs have not come. Check the judge, or raise --gate-timeout.",
      )
    }
    await sleep(waitMs)
  }
}
