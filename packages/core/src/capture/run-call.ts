import { BitfabError } from "../errors/bitfab-error"
import type { Answer, Interception } from "../types/interceptor"
import type { ResultKind, UserFunction } from "../types/span"
import { mockedResult } from "./mocked-result"
import { endWithError, observeResult, type ResultSteps } from "./observe-result"
import { declaredKind } from "./result-shape"
import type { Span } from "./span"

/** The result is in a box, so that a promise of it does not wait for a result that is a promise. */
type PendingCall = Promise<{ result: unknown }>

/** The ways in which one kind of call differs from the call of a plain function. */
export interface CallSteps extends ResultSteps {
  /** The real work. */
  run(): unknown
  /** Builds the result from the interceptor's answer, in place of `mockedResult`. */
  answer?(answer: Answer): unknown
  /** Follows the result until the span can end, in place of `observeResult`. */
  observe?(result: unknown): unknown
  /** What the caller gets while the interceptor decides, in place of a promise. */
  defer?(pending: PendingCall): unknown
}

/** `runCall`, for a function that is recorded as it is. */
export function runFunction(
  span: Span,
  fn: UserFunction,
  receiver: unknown,
  args: unknown[],
): unknown {
  return runCall(span, { declared: declaredKind(fn), run: () => Reflect.apply(fn, receiver, args) })
}

/**
 * The path of every recorded call. It offers the call to the interceptor, runs it unless that
 * answers, and ends the span once the result is complete. Returns and throws as the call does.
 */
export function runCall(span: Span, call: CallSteps): unknown {
  let interception: Interception
  try {
    interception = span.intercept(call.declared)
  } catch (error) {
    // An async function never throws at its caller, so neither does one that a replay stops.
    if (call.declared !== "promise") throw error
    interception = Promise.reject(error)
  }
  if (!(interception instanceof Promise)) return proceed(span, call, interception)
  const pending = interception.then((answer) => ({ result: proceed(span, call, answer) }))
  return call.defer ? call.defer(pending) : defer(span, call.declared, pending)
}

function proceed(span: Span, call: CallSteps, answer: Answer | undefined): unknown {
  let result: unknown
  try {
    if (!answer) result = span.run(call.run)
    else result = call.answer ? call.answer(answer) : mockedResult(answer, call.declared)
  } catch (error) {
    endWithError(span, call, error, "value")
    throw error
  }
  return call.observe ? call.observe(result) : observeResult(span, call, result)
}

function defer(span: Span, declared: ResultKind, pending: PendingCall): unknown {
  const promise = pending.then(({ result }) => result)
  if (declared !== "generator" && declared !== "async_generator") return promise
  // A failure reaches the caller through the generator, if it is ever read.
  promise.catch(() => {})
  if (declared === "async_generator") return delegateTo(promise as Promise<AsyncGenerator>)
  const error = new BitfabError(
    `"${span.name}" is a synchronous generator, so its mock cannot come from an async function.`,
  )
  span.end({ error, kind: "value" })
  throw error
}

async function* delegateTo(generator: Promise<AsyncGenerator>): AsyncGenerator {
  return yield* await generator
}
