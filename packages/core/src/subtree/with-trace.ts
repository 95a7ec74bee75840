import { type ActiveContext, runUnrecordedRoot } from "../capture/context"
import type { Recorder } from "../capture/recorder"
import { runFunction } from "../capture/run-call"
import { Span } from "../capture/span"
import { defineSpan, spanNameFor } from "../capture/span-definition"
import { markWrapper } from "../capture/wrap"
import { BitfabError } from "../errors/bitfab-error"
import { MixedTracingError } from "../errors/mixed-tracing-error"
import { warnOnce } from "../runtime/warn"
import type { UserFunction } from "../types/span"
import { methodDecorator } from "./decorator"
import { discover } from "./discover"
import { type Frame, frameOf } from "./frame"
import { hook } from "./hook"
import { nestIn } from "./nested-trace"
import { RootSettings } from "./root-settings"
import { entryNameOf, sourceNameOf } from "./site"
import { Subtree } from "./subtree"
import type { TraceMethodDecorator, TraceOptions } from "./types"

const UNTRANSFORMED =
  "withTrace() is running in code that was not transformed, so it records only its root and declared nodes. " +
  'To discover the other calls, start Node with "--import @bitfab/sdk/transform/register", add the ' +
  'adapter from "@bitfab/sdk/transform" to your bundler, or pass --transform to bitfab-replay.'

export function traceDecorator(
  recorder: Recorder,
  traceFunctionKey: string,
  options: TraceOptions,
): TraceMethodDecorator {
  return methodDecorator("trace", (method, name) =>
    wrapInTrace(recorder, traceFunctionKey, options, method, name),
  )
}

export function wrapInTrace<F extends UserFunction>(
  recorder: Recorder,
  traceFunctionKey: string,
  options: TraceOptions,
  fn: F | undefined,
  methodName?: string,
): F {
  if (typeof fn !== "function") {
    throw new BitfabError("withTrace needs a function to wrap: withTrace(key, [options], fn).")
  }
  const body = fn
  const functionName = methodName ?? sourceNameOf(fn)
  const { name, type } = options
  const definition = defineSpan(
    traceFunctionKey,
    { name, type, instrumentation: "trace" },
    functionName,
  )
  const settings = new RootSettings(recorder, traceFunctionKey, options)
  const awaited = entryNameOf(functionName)

  function traced(this: unknown, ...args: unknown[]): unknown {
    const outer = recorder.parentContext()
    if (!recorder.isRecording(outer))
      return runUnrecordedRoot(() => Reflect.apply(body, this, args))
    if (outer?.surface === "opt-in") {
      throw new MixedTracingError(
        `"${spanNameFor(definition, this)}" uses withTrace() beneath withSpan(). Make the outer call a withTrace() root too, or wrap this one in withSpan().`,
      )
    }
    if (!hook.files) warnOnce("untransformed", UNTRANSFORMED)
    const subtree = new Subtree(recorder, settings, discover, frameOf(outer)?.subtree)
    const root = new Span(recorder, definition, {
      // A replay or a seed is one trace, whatever roots it passes through.
      parent: outer?.trace.run ? outer : undefined,
      args,
      receiver: this,
      surface: "opt-out",
      subtree: { subtree, depth: 0, awaited } satisfies Frame,
    })
    if (root.trace.run) joinRun(subtree, root, outer)
    else openTrace(subtree, root, outer)
    return runFunction(root, body, this, args)
  }
  return markWrapper(traced as F, fn, traceFunctionKey)
}

function joinRun(subtree: Subtree, { trace }: Span, outer: ActiveContext | undefined): void {
  // A replay must see every call, even from a timer that outlives the root.
  subtree.linger()
  if (!frameOf(outer)) trace.onIdle = () => subtree.rest(trace)
}

function openTrace(subtree: Subtree, root: Span, outer: ActiveContext | undefined): void {
  const { trace } = root
  const copy = outer && nestIn(outer, root)
  subtree.wake()
  trace.onIdle = () => subtree.rest(trace)
  trace.onRecord = (record) => {
    // A result that cannot be recorded, such as a streaming Response, may have code left to run.
    if (!record.parentId && record.output?.stub) subtree.linger()
    copy?.(record)
  }
}
