import { fieldAt, recallState, recordState, refuseState } from "@bitfab/core/integration"
import type { Scope } from "./scope"

const RESUME = { name: "resume" }

const REASON =
  "This query continues a session that only the executable holds, and that has moved on since " +
  "the original. Set mockModelsOnReplay to answer it from the recording. A live replay needs " +
  "resume with resumeSessionAt, and then runs in a fork of the session."

export function isResuming(options: unknown): boolean {
  return Boolean(fieldAt(options, "resume") || fieldAt(options, "continue"))
}

/** A replay resumes a session only if that is allowed, and never writes to it. */
export function guardResume<TOptions>(scope: Scope, options: TOptions): TOptions {
  if (!isResuming(options)) return options
  refuseState(scope, RESUME.name, REASON)
  return { ...options, forkSession: true }
}

/** Marks the active span's query as resumed. */
export function recordResume(scope: Scope): void {
  recordState(scope, RESUME, { output: true })
}

/** Stops a replay that would start afresh where the original had a session's history. */
export function guardFreshStart(scope: Scope): void {
  if (recallState(scope, RESUME)) refuseState(scope, RESUME.name, REASON)
}
