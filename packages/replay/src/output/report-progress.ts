import type { ReplayItemStartProgress, ReplayProgress } from "../types/results"
import { toJson } from "./to-json"

export const BITFAB_PROGRESS_PREFIX = "@@bitfab:progress "

type ProgressEvent = ReplayProgress | ReplayItemStartProgress

/** The fields of an item that hold no text from its trace. */
const SUMMARY_FIELDS = [
  "originalTraceId",
  "originalSpanId",
  "attempt",
  "traceId",
  "errorKind",
  "durationMs",
  "carriedOver",
]

/** Writes one line to stderr for tools that follow a run. Pass it as a progress callback. */
export function reportReplayProgress(event: ProgressEvent): void {
  writeProgressLine(event)
}

/** `reportReplayProgress` for a log, which should not hold inputs, results or error messages. */
export function reportProgressSummary(event: ProgressEvent): void {
  const fields = Object.entries(event.item ?? {}).filter(([key]) => SUMMARY_FIELDS.includes(key))
  writeProgressLine({ ...event, item: Object.fromEntries(fields) })
}

function writeProgressLine(event: object): void {
  try {
    process.stderr.write(`${BITFAB_PROGRESS_PREFIX}${toJson(event)}\n`)
  } catch {
    // A closed pipe, or a runtime with no stderr, is no reason to stop the run.
  }
}
