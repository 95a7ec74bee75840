import type { ResultKind } from "../types/span"
import { endCall } from "./end-call"
import type { Span } from "./span"
import { override, partialEnding, whenAbandoned } from "./unread"

type Step = IteratorResult<unknown>
type Method = "next" | "return" | "throw"
type AnyGenerator = Record<Method, (value?: unknown) => Step | Promise<Step>>

/** Runs each step of a generator inside its span, and ends the span with the iteration. */
export function observeGenerator(span: Span, generator: object, kind: ResultKind): void {
  const log = span.codec.chunkLog("generator")
  const isAsync = Symbol.asyncIterator in generator
  const yielded: unknown[] | undefined = span.finalize ? [] : undefined
  const stopWatching = whenAbandoned(span, generator, partialEnding(span, log, kind))
  let isDone = false

  const record = (step: Step, method: Method): Step => {
    if (isDone) return step
    if (!step.done) {
      log.add(step.value)
      yielded?.push(step.value)
      return step
    }
    isDone = true
    stopWatching()
    if (method === "return") span.setData("output_partial", true)
    if (yielded) endCall(span, { kind, output: yielded })
    else span.endWith(log.finish(step.value), { kind })
    return step
  }
  const fail = (error: unknown): never => {
    if (!isDone) span.endWith(log.finish(), { kind, error })
    isDone = true
    stopWatching()
    throw error
  }

  for (const method of ["next", "return", "throw"] as const) {
    const original = (generator as AnyGenerator)[method]
    override(generator, method, (value?: unknown) => {
      try {
        const step = span.run(() => original.call(generator, value))
        if (!isAsync) return record(step as Step, method)
        return Promise.resolve(step).then((settled) => record(settled, method), fail)
      } catch (error) {
        return fail(error)
      }
    })
  }
}
