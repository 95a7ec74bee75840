import { getContext } from "../capture/context"
import { declaredKind } from "../capture/result-shape"
import type { Span } from "../capture/span"
import { override } from "../capture/unread"
import { markWrapper } from "../capture/wrap"
import type { UserFunction } from "../types/span"
import type { SpanHandle, SpanOutcome, StartSpanOptions, Tracer } from "../types/tracer"
import { recordedSpan } from "./open-call"
import { overrideMethods } from "./override-methods"
import { isAsyncIterable } from "./stream-tap"
import { type TracedCall, traceInSpan } from "./trace-call"

/** The innermost active span, as the same object that started it. */
export function activeSpan(): SpanHandle | undefined {
  return getContext()?.span
}

export function activeTraceFunctionKey(): string | undefined {
  return getContext()?.span?.definition.traceFunctionKey
}

/** What `values` holds for the active span, or else for its nearest ancestor that has an entry. */
export function nearestInSpan<T>(values: WeakMap<SpanHandle, T>): T | undefined {
  let span = getContext()?.span
  while (span && !values.has(span)) span = span.parent
  return span && values.get(span)
}

/** Whether a replay or a seeding runs this code, so that its input may be in recorded form. */
export function isWithinRun(): boolean {
  return getContext()?.trace.run !== undefined
}

/** Corrects an open span, for a framework that reports a call only after it began. */
export function amendSpan(
  span: SpanHandle,
  changes: { input?: readonly unknown[]; startedMsAgo?: number },
): void {
  recordedSpan(span)?.amend(changes)
}

const joinedRoots = new WeakSet<Span>()

/** Gives the root that a replay or a seeding opened for a plain function to the first agent that it runs. */
function claimPlainRoot(traceFunctionKey: string): Span | undefined {
  const span = getContext()?.span
  if (!span?.trace.run || span !== span.trace.root || span.surface) return undefined
  const { instrumentation, traceFunctionKey: rootKey } = span.definition
  if (instrumentation !== "span" || rootKey !== traceFunctionKey) return undefined
  if (joinedRoots.has(span)) return undefined
  joinedRoots.add(span)
  return span
}

/**
 * Starts the span of an agent's run. It is never mocked: the calls beneath it are. Directly inside
 * `replay(key, (input) => agent.run(input))` it is the root that the replay has already opened,
 * and ending it only calls what `onJoin` returned.
 */
export function startAgentSpan(
  tracer: Tracer,
  traceFunctionKey: string,
  options: StartSpanOptions,
  onJoin: (root: SpanHandle) => SpanHandle["end"] = () => () => {},
): SpanHandle {
  const root = options.parent ? undefined : claimPlainRoot(traceFunctionKey)
  const span = root ?? tracer.startSpan(traceFunctionKey, { type: "agent", ...options })
  if (!span.recording) return span
  const joined = root && { end: onJoin(root) }
  return overrideMethods(span, { intercept: () => undefined, ...joined })
}

/** If the replayed function just returns the agent's result, the root records the agent's own outcome. */
function adoptOutcome(root: SpanHandle, agent: { result?: unknown }): SpanHandle["end"] {
  const end = root.end.bind(root)
  let agentOutcome: SpanOutcome | undefined
  let isWaiting = false
  override(root, "end", (own: SpanOutcome = {}) => {
    if (!("output" in own && "result" in agent)) return end(own)
    const isRead = isAsyncIterable(agent.result) && Array.isArray(own.output)
    if (own.output !== agent.result) return end(isRead ? (agentOutcome ?? own) : own)
    // A result that streams is returned before its run is over.
    isWaiting = !agentOutcome
    if (agentOutcome) end(agentOutcome)
  })
  return (outcome = {}) => {
    agentOutcome ??= outcome
    if (isWaiting) end(outcome)
  }
}

/** Runs an agent in a span from `startAgentSpan`. */
export function traceAgent<TResult>(
  tracer: Tracer,
  traceFunctionKey: string,
  traced: TracedCall<TResult>,
): TResult | Promise<TResult> {
  const agent: { result?: unknown } = {}
  const span = startAgentSpan(tracer, traceFunctionKey, traced, (root) => adoptOutcome(root, agent))
  return traceInSpan(span, {
    ...traced,
    tap(result, call) {
      agent.result = result
      return traced.tap?.(result, call)
    },
  })
}

export interface TracedRoot extends Omit<TracedCall<unknown>, "run" | "input" | "kind"> {
  /** The arguments to record. By default, all of them. */
  inputOf?(args: unknown[]): unknown[]
}

/** Wraps the entry point of an agent in `traceAgent`, for `replay` to call. */
export function traceRoot<TRun extends UserFunction>(
  tracer: Tracer,
  traceFunctionKey: string,
  run: TRun,
  root: TracedRoot = {},
): TRun {
  function traced(this: unknown, ...args: unknown[]): unknown {
    return traceAgent(tracer, traceFunctionKey, {
      ...root,
      name: root.name ?? run.name,
      input: root.inputOf?.(args) ?? args,
      kind: declaredKind(run),
      run: () => run.apply(this, args),
    })
  }
  return markWrapper(traced as TRun, run, traceFunctionKey)
}
