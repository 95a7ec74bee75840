import type { SpanView } from "../../traces/spans/span-view"
import type { Citation } from "./wording"

/** What a replay's mocked calls did when they were recorded. */
export interface MockedWork {
  /** The calls that the original made inside the mocked ones, which the replay could not repeat. */
  hidden: SpanView[]
  savedTokens: number
  savedMs: number
}

/** The part of a trace that a check looks at. */
export interface CheckedSpans extends MockedWork {
  /** The root, or the span that the assertion targets. */
  top: SpanView
  /** `top` and what is beneath it, in start order. */
  spans: SpanView[]
  /** Why there may have been more calls than `spans` shows. */
  gap: string | null
  /** `spans` lacks nothing that came before its end, so any gap is after it. */
  isWholeSoFar: boolean
  /** An output that is absent was not recorded, as opposed to not returned. */
  imported: boolean
}

export interface Finding {
  /** "unknown": the capture does not show enough. "mocked": what it is about did not run. */
  result: "pass" | "fail" | "unknown" | "mocked"
  /** Completes "Expected …". */
  expected: string
  /** What happened, as a clause that can open a sentence. */
  found: string
  evidence: Citation[]
}
