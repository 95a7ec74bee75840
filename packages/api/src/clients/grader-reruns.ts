import { BitfabError } from "@bitfab/core"
import { brandError } from "@bitfab/core/integration"
import type { GraderRerun, RerunGradersResult } from "../contract/grader-reruns"
import { poll } from "./poll"

const DEFAULT_TIMEOUT_MS = 90_000

export interface RerunGradersOptions {
  /** Defaults to every assigned grader. */
  graderIds?: string[]
  /** How long to wait for the run. Defaults to 90,000. */
  timeoutMs?: number
}

export class GraderRerunError extends BitfabError {
  static {
    brandError(GraderRerunError, "GraderRerunError")
  }

  constructor(readonly run: GraderRerun) {
    super(`Grader rerun ${run.id} errored: ${run.error}`)
  }
}

/** The run goes on in the server; `run` is its last known state. */
export class GraderRerunTimeoutError extends BitfabError {
  static {
    brandError(GraderRerunTimeoutError, "GraderRerunTimeoutError")
  }

  constructor(
    readonly run: GraderRerun,
    readonly timeoutMs: number,
  ) {
    super(
      `Grader rerun ${run.id} is still going after ${timeoutMs} ms. It has not been stopped: read it later with getGraderRerun, or raise timeoutMs.`,
    )
  }
}

export async function waitForRerun(
  { run, joinedExisting }: RerunGradersResult,
  read: (runId: string) => Promise<GraderRerun | null>,
  timeoutMs = DEFAULT_TIMEOUT_MS,
): Promise<RerunGradersResult> {
  const latest = await poll({
    first: run,
    read: async (previous) => (await read(run.id)) ?? previous,
    isSettled: ({ status }) => status === "completed" || status === "errored",
    timeoutMs,
  })
  if (latest.status === "errored") throw new GraderRerunError(latest)
  if (latest.status !== "completed") throw new GraderRerunTimeoutError(latest, timeoutMs)
  return { run: latest, joinedExisting }
}
