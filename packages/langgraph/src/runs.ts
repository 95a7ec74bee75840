import type { SpanHandle } from "@bitfab/core"
import { activeSpan, fieldAt, textAt } from "@bitfab/core/integration"

/** Lets a wrapper follow the LangChain run that starts next inside its span. */
export interface Listener {
  /** Collects a model's streamed text. */
  deltas?: string[]
  onEnd?(output: unknown): void
  onError?(error: unknown): void
}

/** One of LangChain's runs, between its first callback and its last. */
export interface Run extends Listener {
  /** The parent span of its children. If it is absent, they use the active span. */
  span: SpanHandle | undefined
  /** The span that was active when it started. */
  ambient: SpanHandle | undefined
  /** The handler that records the run. Other handlers ignore it. */
  owner: object
  isTool?: boolean
}

/** Shared by all handlers, so that two of them on one graph record each run once. */
export const runs = new Map<string, Run>()

/** Forgets a run, and reports its end. */
export function endRun(runId: string, report: (run: Run) => void): void {
  const run = runs.get(runId)
  runs.delete(runId)
  if (run) report(run)
}

/** Spans that a wrapper opened around a run, which callbacks must not open a second time. */
const hosts = new WeakMap<SpanHandle, Listener>()

/** Records the next LangChain run in the active span, instead of in a span of its own. */
export function host(listener: Listener): void {
  const span = activeSpan()
  if (span) hosts.set(span, listener)
}

/** Takes the active span's listener. Only the first run that asks gets it. */
export function claimHost(): Listener | undefined {
  const span = activeSpan()
  const listener = span && hosts.get(span)
  if (span) hosts.delete(span)
  return listener
}

/**
 * Callbacks cannot make their spans active, so a child's parent is that of its parent run, unless
 * the code between the two has opened a span of its own.
 */
export function parentWithin(runId: string | undefined): SpanHandle | undefined {
  const run = runId === undefined ? undefined : runs.get(runId)
  const active = activeSpan()
  return run && (!active || run.ambient === active) ? run.span : undefined
}

/** The parent span for a call that is about to be made with this config. */
export function parentOfConfig(config: unknown): SpanHandle | undefined {
  const callbacks = fieldAt(config, "callbacks") ?? fieldAt(inheritedConfig(), "callbacks")
  return parentWithin(textAt(callbacks, "_parentRunId"))
}

/** The config that LangChain gives to a call made without one. It is kept under global symbols. */
function inheritedConfig(): unknown {
  const storage = Reflect.get(globalThis, Symbol.for("ls:tracing_async_local_storage"))
  return storage?.getStore()?.extra?.[Symbol.for("lc:child_config")]
}
