import { nodeBuiltin } from "../runtime/node-builtin"
import { shared } from "../runtime/shared"
import type { CaptureSurface } from "../types/span"
import type { Span } from "./span"
import type { Trace } from "./trace"

/**
 * Where a call stands. Its objects may come from another copy of the package, so they are used
 * through their public members and never tested with `instanceof`.
 */
export interface ActiveContext {
  readonly trace: Trace
  /** Absent inside a run whose root has not started. */
  readonly span: Span | undefined
  /** The API that opened the nearest span. Absent while only integrations have opened any. */
  readonly surface: CaptureSurface | undefined
  /** Belongs to `withTrace`, and is inherited by the spans beneath it. */
  readonly subtree: unknown
}

/** Null is deliberately outside any span. Undefined has never had a context, or has lost it. */
type Stored = ActiveContext | null | undefined

interface ContextStorage {
  getStore(): Stored
  run<T>(context: Stored, fn: () => T): T
}

/**
 * For browsers, which cannot follow a context across `await`. A context stays on top until its
 * promise settles: right for calls in sequence, but concurrent calls may see each other's.
 */
class ContextStack implements ContextStorage {
  private readonly entries: { context: Stored }[] = []

  getStore(): Stored {
    return this.entries.at(-1)?.context
  }

  run<T>(context: Stored, fn: () => T): T {
    const entry = { context }
    const leave = (): void => void this.entries.splice(this.entries.lastIndexOf(entry), 1)
    this.entries.push(entry)
    let result: T | undefined
    try {
      result = fn()
      return isBarePromise(result) ? (result.finally(leave) as T) : result
    } finally {
      if (!isBarePromise(result)) leave()
    }
  }
}

/** A native promise with nothing added, so that one derived from it is as good. */
export function isBarePromise(value: unknown): value is Promise<unknown> {
  return (
    value instanceof Promise &&
    value.constructor === Promise &&
    Object.getOwnPropertyNames(value).length === 0
  )
}

const storage = shared<ContextStorage>("context", () => {
  // Edge runtimes offer the class as a global.
  const Storage =
    nodeBuiltin("node:async_hooks")?.AsyncLocalStorage ??
    (globalThis as { AsyncLocalStorage?: new () => ContextStorage }).AsyncLocalStorage
  return Storage ? (new Storage() as ContextStorage) : new ContextStack()
})

/** A run that takes in the calls which have no context. */
interface Adopter {
  calls: "all" | "marked"
  context: ActiveContext
}

/** The newest one counts. */
const adopters = shared<Adopter[]>("adopters", () => [])

/** The context of a call that is made now. */
export function getContext(isMarked = false): ActiveContext | undefined {
  const stored = storage.getStore()
  if (stored !== undefined || adopters.length === 0) return stored ?? undefined
  const { calls, context } = adopters.at(-1) as Adopter
  return isMarked || calls === "all" ? context : undefined
}

export function addAdopter(adopter: Adopter): () => void {
  adopters.push(adopter)
  return () => void adopters.splice(0, Infinity, ...adopters.filter((other) => other !== adopter))
}

export function runInContext<T>(context: ActiveContext, fn: () => T): T {
  return storage.run(context, fn)
}

/** No run adopts the calls that `fn` makes. */
export function outsideAnySpan<T>(fn: () => T): T {
  return storage.run(null, fn)
}

/** Runs a root that is not recorded. The calls beneath it are still its own, and no adopter's. */
export function runUnrecordedRoot<T>(fn: () => T): T {
  return adopters.length > 0 ? outsideAnySpan(fn) : fn()
}
