import { RECORDS_CHUNKS } from "../finalizers"
import type { ResultKind } from "../types/span"
import { isBarePromise } from "./context"
import { type CallOutcome, endCall, endDescribed } from "./end-call"
import { observeGenerator } from "./observe-generator"
import { observeStream } from "./observe-stream"
import { observeThenable, type Settlers } from "./observe-thenable"
import { shapeOf } from "./result-shape"
import type { Span } from "./span"

export interface ResultSteps {
  /** What the call is declared to return. A call declared as "value" may return anything. */
  declared: ResultKind
  /** What to store for a result. By default, the result itself. */
  record?(result: unknown): CallOutcome
  /** What to store for a throw. By default, the error. */
  recordError?(error: unknown): CallOutcome
  /** Returns what the caller gets if it takes over the result, and then ends the span itself. */
  tap?(result: unknown): unknown
}

/** Ends the span once `result` is complete. Returns what the caller is to receive. */
export function observeResult(span: Span, steps: ResultSteps, result: unknown): unknown {
  if (shapeOf(result) !== "thenable") return complete(span, steps, result, "value")
  const settlers: Settlers = {
    fulfilled: (value) => complete(span, steps, value, "promise"),
    rejected(error) {
      endWithError(span, steps, error, "promise")
      throw error
    },
  }
  // `await` never calls a native promise's `then`, so one of those cannot be observed in place.
  const isNative = result instanceof Promise && result.constructor === Promise
  if (!isNative || Object.hasOwn(result, "then")) {
    observeThenable(span, result as PromiseLike<unknown>, settlers)
    return result
  }
  // The caller gets a derived promise, so a rejection that it ignores is still unhandled.
  const derived = result.then(settlers.fulfilled, settlers.rejected)
  if (steps.declared !== "promise" && !isBarePromise(result)) forwardHelpers(result, derived)
  return derived
}

export function endWithError(
  span: Span,
  { recordError }: ResultSteps,
  error: unknown,
  kind: ResultKind,
): void {
  const outcome = { kind, error }
  if (recordError) endDescribed(span, () => ({ kind, ...recordError(error) }), outcome)
  else span.end(outcome)
}

/** A promise may have helpers attached, such as `abort`. They keep acting on the original. */
function forwardHelpers(original: Promise<unknown>, derived: Promise<unknown>): void {
  for (const name of Object.getOwnPropertyNames(original)) {
    Object.defineProperty(derived, name, {
      get: () => Reflect.get(original, name),
      set: (value) => Reflect.set(original, name, value),
      enumerable: Object.prototype.propertyIsEnumerable.call(original, name),
      configurable: true,
    })
  }
}

/** Records a result that is no longer pending. */
function complete(
  span: Span,
  { declared, record, tap }: ResultSteps,
  result: unknown,
  kind: "value" | "promise",
): unknown {
  const tapped = tap?.(result)
  if (tapped !== undefined) return tapped
  const shape = shapeOf(result)
  if (shape === "value" || shape === "thenable") {
    const outcome = { kind, output: result }
    if (record) endDescribed(span, () => ({ ...outcome, ...record(result) }), outcome)
    else endCall(span, outcome)
    return result
  }
  const lazyKind =
    kind === "promise" && declared !== "promise" ? (`promised_${shape}` as const) : shape
  const { finalize } = span
  if (shape !== "stream") observeGenerator(span, result as object, lazyKind)
  else if (finalize && !(RECORDS_CHUNKS in finalize))
    endCall(span, { kind: lazyKind, output: result })
  else return observeStream(span, result as ReadableStream, lazyKind)
  return result
}
