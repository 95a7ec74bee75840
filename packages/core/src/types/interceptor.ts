import type { EncodedValue } from "./codec"
import type { MockSetting, ResultKind, SpanType, UserValue } from "./span"
import type { SpanHandle } from "./tracer"

/** What an integration knows about a call, for the interceptor's sake. */
export interface CallTraits {
  /**
   * Set when the caller can only let the call through or stop it. It says how to make the call
   * mockable, or how to allow it to run live.
   */
  unanswerable?: string
  /**
   * Set on a framework's tool, which `mockToolsOnReplay` configures. `standIn` is `{ ok: true }` in
   * the form that the framework takes, and is given where only the model reads the result.
   */
  tool?: { standIn?: () => unknown }
  /**
   * Set on a model call whose arguments hold its whole request. It gets them in their recorded
   * form, and returns that request without what never reaches the model.
   */
  modelRequest?: (...args: UserValue[]) => unknown
  /**
   * Beside `modelRequest`, where the arguments are only part of the request: a digest of the whole,
   * which the span also stores as `request_digest`.
   */
  requestDigest?: string
}

/** A child call that is about to run. A root is never offered. */
export interface InterceptedCall extends CallTraits {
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
  mockOnReplay: MockSetting | undefined
  /** What the function is declared to return. Absent when its caller awaits the interceptor. */
  declared?: ResultKind
  /**
   * Set on a request for the state that an agent started from. That state is part of the input,
   * so the answer is synchronous and ignores overrides. `unanswerable` is then a reason to stop.
   */
  state?: { pairsInOrder: boolean; carriesOver: boolean }
}

export type Answer = {
  source: "recorded" | "override"
  /**
   * The form to hand the outcome back in. Absent: as the function's own declaration suggests.
   * A generator's value is `{ yielded, return }`; a stream's is the array of its chunks.
   */
  kind?: ResultKind
  /** The text of the recorded reply, if the call has the `requestDigest` of its recording. */
  replyText?: string
} & ({ value: unknown } | { error: unknown; value?: unknown })

/** Nothing means "run the body". A promise makes the call return a promise. */
export type Interception = Answer | undefined | Promise<Answer | undefined>

/** May answer a call in place of its body. If it throws, the call throws and does not run. */
export type Interceptor = (call: InterceptedCall) => Interception
