export const SPAN_TYPES = ["llm", "agent", "function", "guardrail", "handoff", "custom"] as const

export type SpanType = (typeof SPAN_TYPES)[number]
export type CaptureWhen = "always" | "nested"
export type CaptureSurface = "opt-in" | "opt-out"

/** A value that belongs to the user's code, which their callbacks may type as they like. */
// biome-ignore lint/suspicious/noExplicitAny: `unknown` would reject every typed callback
export type UserValue = any
export type UserFunction<TReturn = unknown> = (...args: UserValue[]) => TReturn

/** What a call does to the world, which decides what a replay does when it has no recording. */
export type Effect = "pure" | "read" | "write"

/** An effect is short for `{ effect }`. False lets the call, and all beneath it, run for real. */
export type MockSetting = boolean | Effect | MockPolicy

/** How a replay pairs a call with its recording. */
export interface MockPolicy {
  effect?: Effect
  /** Key names left out of the comparison, at any depth. */
  ignore?: readonly string[]
  /** Returns the part of the arguments that must be equal. */
  matchOn?: UserFunction
  /** With no recording: fail the item (default), run the real body, or compute a stand-in. */
  onMiss?: "fail" | "live" | UserFunction
}

export interface SpanOptions {
  name?: string
  type?: SpanType
  captureWhen?: CaptureWhen
  experimentId?: string
  /** @deprecated Use `experimentId`. */
  testRunId?: string
  /** Records a serializable view of the result. The caller still gets the result itself. */
  finalize?: (result: UserValue) => unknown
  mockOnReplay?: MockSetting
}

/** What a call handed back, so that a recording can be handed back in the same form. */
export type ResultKind = "value" | "promise" | LazyKind | `promised_${LazyKind}`

/** The `promised_` forms are for a function that is not declared `async`, yet promised one. */
type LazyKind = "generator" | "async_generator" | "stream"

/** One model call's usage. `inputTokens` includes cache reads and writes; unknown is absent. */
export interface ModelUsage {
  model?: string
  provider?: string
  inputTokens?: number
  outputTokens?: number
  cachedInputTokens?: number
  cacheWriteTokens?: number
  /** This and the next four are parts of the counts above, with rates of their own. */
  cacheWrite1hTokens?: number
  audioInputTokens?: number
  audioOutputTokens?: number
  imageInputTokens?: number
  imageOutputTokens?: number
  webSearches?: number
  /** Such as "priority" or "flex". Absent at the standard rates. */
  serviceTier?: string
  /** The requests that the counts add up, where each is billed by its own size or model. */
  parts?: ModelUsage[]
  /** In a total whose parts are not known, the input of the largest request. It decides the rates. */
  largestInputTokens?: number
  durationMs?: number
}

export interface TokenUsage {
  input: number | null
  output: number | null
  cached: number | null
  total: number | null
}

export interface ActiveSpanContext {
  traceId: string
  spanId: string
}

export interface CurrentSpan {
  readonly id: string
  readonly traceId: string
  addContext(context: Record<string, unknown>): void
  setPrompt(prompt: string): void
}

export interface CurrentTrace {
  setSessionId(sessionId: string): void
  setName(name: string): void
  setMetadata(metadata: Record<string, unknown>): void
  addContext(context: Record<string, unknown>): void
  /** Stops recording this trace. The server erases what it already holds. */
  drop(): void
}
