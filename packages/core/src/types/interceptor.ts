import type { EncodedValue } from "./codec"
import type { MockPolicy, ResultKind, SpanType } from "./span"
import type { SpanHandle } from "./tracer"

/** A child call that is about to run. A root is never offered. */
export interface InterceptedCall {
  /** Absent when the call has no span of its own. */
  span?: SpanHandle
  traceFunctionKey: string
  name: string
  type: SpanType
  /** The names of its ancestors below the root, outermost first. */
  parentPath: readonly string[]
  /** The live arguments. */
  args: readonly unknown[]
  /** The same arguments as they are recorded: masked, with stubs and placeholders. */
  input: EncodedValue
  mockOnReplay: boolean | MockPolicy | undefined
  /**
   * Set when the caller can only let the call through or stop it. It says how to make the call
   * mockable, or how to allow it to run live.
   */
  unanswerable?: string
  /**
   * Set when this is no call, but asks for the state that an agent started from. That is input,
   * so the answer is synchronous and ignores overrides. `unanswerable` is then a reason to stop.
   */
  state?: { pairsInOrder: boolean }
}

export type Answer = {
  source: "recorded" | "override"
  /**
   * The form to hand the outcome back in. Absent: as the function's own declaration suggests.
   * A generator's value is `{ yielded, return }`; a stream's is the array of its chunks.
   */
  kind?: ResultKind
} & ({ value: unknown } | { error: unknown; value?: unknown })

/** Nothing means "run the body". A promise only comes from a user's own async callback. */
export type Interception = Answer | undefined | Promise<Answer | undefined>

/** May answer a call in place of its body. If it throws, the call throws and does not run. */
export type Interceptor = (call: InterceptedCall) => Interception
