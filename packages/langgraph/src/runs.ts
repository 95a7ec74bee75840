import type { SpanHandle } from "@bitfab/core"
import { activeSpan, fieldAt, textAt } from "@bitfab/core/integration"

/** What a wrapper asks of the callbacks of the run that starts next inside its span. */
export interface Listener {
  /** Collects a model's streamed text. */
  deltas?: string[]
  onEnd?(output: unknown): void
  onError?(error: unknown): void
}

/** One of LangChain's runs, between its first callback and its last. */
export interface Run extends Listener {
  /** The span for its children. Absent: the active one. */
  span: SpanHandle | undefined
  /** The span that was active when it started. */
  ambient: SpanHandle | undefined
  /** The handler that records it. Any other leaves it alone. */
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

/** Makes the active span the host of the run that starts next. */
export function host(listener: Listener): void {
  const span = activeSpan()
  if (span) hosts.set(span, listener)
}

/** The active span's listener, for one run only. */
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

/** The same, for a call that is about to be made with this config. */
export function parentOfConfig(config: unknown): SpanHandle | undefined {
  const callbacks = fieldAt(config, "callbacks") ?? fieldAt(inheritedConfig(), "callbacks")
  return parentWithin(textAt(callbacks, "_parentRunId"))
}

/** The config that LangChain gives to a call made without one. Its copies share it by symbols. */
function inheritedConfig(): unknown {
  const storage = Reflect.get(globalThis, Symbol.for("ls:tracing_async_local_storage"))
  return storage?.getStore()?.extra?.[Symbol.for("lc:child_config")]
}
