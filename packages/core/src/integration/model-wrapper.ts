import { getContext } from "../capture/context"
import { checkMockSetting } from "../capture/mock-policy"
import { BitfabError } from "../errors/bitfab-error"
import type { MockSetting, SpanOptions, UserFunction } from "../types/span"
import type { StartSpanOptions } from "../types/tracer"
import { definedFields } from "./fields"
import { modelPolicy } from "./policy"

/** The options of a wrapper that records each call of a client's method as one `llm` span. */
export interface ModelWrapperOptions extends Omit<SpanOptions, "captureWhen"> {
  /** The same as `mockOnReplay`, under the name that the framework integrations use. */
  mockModelsOnReplay?: MockSetting
  /** False leaves the call unrecorded. */
  capture?: boolean
}

/** A model wrapper keeps a function under this key, which returns a copy of it with more options. */
export const CONFIGURE_SPAN = Symbol.for("bitfab.configureSpan")

/** A method's own name. `hint` says what to pass instead of an anonymous function. */
export function methodName(method: UserFunction, wrapperName: string, hint: string): string {
  const name = typeof method === "function" ? method.name.replace(/^(bound )+/, "") : ""
  if (!name) throw new BitfabError(`${wrapperName} needs a named method. ${hint}`)
  return name
}

/** Outside a trace, a span with these options records nothing. */
export function modelSpanOptions(name: string, options: ModelWrapperOptions): StartSpanOptions {
  const mocking = options.mockOnReplay ?? options.mockModelsOnReplay
  checkMockSetting(mocking)
  return {
    name: options.name ?? name,
    type: options.type ?? "llm",
    captureWhen: "nested",
    experimentId: options.experimentId,
    testRunId: options.testRunId,
    mockOnReplay: mocking === undefined ? undefined : modelPolicy(mocking),
  }
}

/** Names a wrapper after its method, and lets `withNode` configure its span. */
export function brandModelWrapper<TWrapper extends UserFunction>(
  wrapper: TWrapper,
  name: string,
  configure: (options: ModelWrapperOptions) => UserFunction,
): TWrapper {
  const configureWithDefined = (options: ModelWrapperOptions): UserFunction =>
    configure(definedFields(options))
  return Object.defineProperties(wrapper, {
    name: { value: name },
    [CONFIGURE_SPAN]: { value: configureWithDefined },
  })
}

/** Calls a user's observer. Nothing it throws or rejects with reaches the app. */
export function notify<T>(observer: ((value: T) => unknown) | undefined, value: T): void {
  if (observer) new Promise((resolve) => resolve(observer(value))).catch(() => {})
}

/** Whether this code runs beneath `withTrace`, as opposed to `withSpan` or no trace. */
export function isWithinSubtree(): boolean {
  return getContext()?.surface === "opt-out"
}
