import { BitfabError } from "../errors/bitfab-error"
import { MixedTracingError } from "../errors/mixed-tracing-error"
import type { SpanOptions, UserFunction } from "../types/span"
import type { SpanMethodDecorator } from "../types/tracer"
import { getContext, runUnrecordedRoot } from "./context"
import { checkMockSetting } from "./mock-policy"
import type { Recorder } from "./recorder"
import { runFunction } from "./run-call"
import { Span } from "./span"
import { defineSpan, spanNameFor } from "./span-definition"

const WRAPPED_KEY = Symbol.for("bitfab.wrapped.traceFunctionKey")

/** The trace function key of a function that any copy of this package wrapped. */
export function getWrappedKey(fn: unknown): string | undefined {
  return typeof fn === "function" ? Reflect.get(fn, WRAPPED_KEY) : undefined
}

/** Makes `wrapper` pass for `fn`, and brands it with its key. */
export function markWrapper<F extends UserFunction>(wrapper: F, fn: UserFunction, key: string): F {
  return Object.defineProperty(imitate(wrapper, fn), WRAPPED_KEY, {
    value: key,
    configurable: true,
  })
}

/** Makes `wrapper` pass for `fn`. */
export function imitate<F extends UserFunction>(wrapper: F, fn: UserFunction): F {
  return Object.defineProperties(wrapper, {
    name: { value: fn.name, configurable: true },
    length: { value: fn.length, configurable: true },
    // So that a wrapper around this one still knows an async function or a generator.
    [Symbol.toStringTag]: { value: Reflect.get(fn, Symbol.toStringTag), configurable: true },
  })
}

export function spanDecorator(
  recorder: Recorder,
  traceFunctionKey: string,
  options: SpanOptions,
): SpanMethodDecorator {
  return (method, context) => {
    if (context?.kind !== "method") {
      throw new BitfabError(
        "span() decorates methods, with standard decorators. Turn off experimentalDecorators, or use withSpan().",
      )
    }
    const name = typeof context.name === "string" ? context.name : method.name
    return wrapInSpan(recorder, traceFunctionKey, options, method, name)
  }
}

export function wrapInSpan<F extends UserFunction>(
  recorder: Recorder,
  traceFunctionKey: string,
  options: SpanOptions,
  fn: F | undefined,
  functionName = fn?.name,
): F {
  if (typeof fn !== "function") {
    throw new BitfabError("withSpan needs a function to wrap: withSpan(key, [options], fn).")
  }
  checkMockSetting(options.mockOnReplay)
  const definition = defineSpan(traceFunctionKey, options, functionName)
  const body = fn

  function traced(this: unknown, ...args: unknown[]): unknown {
    const parent = recorder.parentContext(getContext(definition.isMarked))
    // A run counts as a parent. Otherwise a child would become its root, which is never mocked.
    if (definition.nestedOnly && !parent) return Reflect.apply(body, this, args)
    if (!recorder.isRecording(parent))
      return runUnrecordedRoot(() => Reflect.apply(body, this, args))
    if (parent?.surface === "opt-out") {
      throw new MixedTracingError(
        `"${spanNameFor(definition, this)}" uses withSpan() beneath withTrace(). Configure a call inside a subtree trace with withNode() or node() instead.`,
      )
    }
    const span = new Span(recorder, definition, { parent, args, receiver: this, surface: "opt-in" })
    return runFunction(span, body, this, args)
  }
  return markWrapper(traced as F, fn, traceFunctionKey)
}
