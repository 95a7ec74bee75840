import { hasInterceptor } from "../capture/intercept"
import { runCall } from "../capture/run-call"
import type { Span } from "../capture/span"
import { activeTraceFunctionKey } from "../integration/agent-span"
import { fieldAt } from "../integration/fields"
import { guardHostedWork, hostedWorkOf } from "../integration/hosted-tools"
import {
  brandModelWrapper,
  type ModelWrapperOptions,
  methodName,
  modelSpanOptions,
} from "../integration/model-wrapper"
import { openCall, recordedSpan } from "../integration/open-call"
import type { IntegrationOptions } from "../integration/policy"
import type { UserFunction, UserValue } from "../types/span"
import type { StartSpanOptions, Tracer } from "../types/tracer"
import { DIALECTS, type Dialect } from "./dialects"
import { type ModelCall, mockedReply, observeModelReply, untracedReply } from "./model-call"
import type { ProviderWrappers } from "./options"
import { deferredReply, type ReplyPromise } from "./reply-promise"

interface WrapOptions extends ModelWrapperOptions, IntegrationOptions {
  onResponse?: UserFunction
  onReply?: UserFunction
}

const REQUEST_BODY_KEYS = ["model", "messages", "input", "questions"]

/** Returns the `wrap*` method of one provider. */
export function providerWrapper<TName extends keyof ProviderWrappers>(
  tracer: Tracer,
  name: TName,
): ProviderWrappers[TName] {
  return (method: UserFunction, options: WrapOptions = {}): UserValue =>
    wrapMethod(tracer, name, method, options)
}

function wrapMethod(
  tracer: Tracer,
  wrapperName: keyof ProviderWrappers,
  method: UserFunction,
  options: WrapOptions,
): UserFunction {
  const dialect = DIALECTS[wrapperName]
  const hint = `Bind the client's own: ${dialect.boundMethod}.`
  const name = methodName(method, wrapperName, hint)
  const spanOptions = { ...modelSpanOptions(name, options), finalize: options.finalize }
  const observer = options.onResponse ?? options.onReply

  function wrapper(this: unknown, ...args: unknown[]): ReplyPromise {
    const send = (): unknown => method.apply(this, args)
    if (options.capture === false) return untracedReply(send(), observer)
    const request = requestOf(dialect, args)
    const span = recordedSpan(tracer.startSpan(undefined, { ...spanOptions, ...request }))
    if (!span) return untracedReply(send(), observer)
    const model = { dialect, call: openCall(span), args, observer }
    return tracedReply(span, model, send, () => guardLiveCall(tracer, options, args[0]))
  }

  return brandModelWrapper(wrapper, name, (more) =>
    wrapMethod(tracer, wrapperName, method, { ...options, ...more }),
  )
}

/** A client's second argument holds headers and keys. The user's own function is recorded whole. */
function requestOf(dialect: Dialect, args: unknown[]): StartSpanOptions {
  const [body] = args
  const isBody = REQUEST_BODY_KEYS.some((key) => fieldAt(body, key) !== undefined)
  if (!isBody) return { input: args }
  return { input: [dialect.recordBody?.(body as object) ?? body], modelRequest: (sent) => sent }
}

/** Nothing, unless a replay has to decide whether this request may be sent. */
function guardLiveCall(
  tracer: Tracer,
  options: IntegrationOptions,
  body: unknown,
): Promise<void> | undefined {
  if (!hasInterceptor()) return undefined
  const work = hostedWorkOf(body)
  if (!work.conversation && !work.tools.some(Boolean)) return undefined
  const traceFunctionKey = activeTraceFunctionKey() ?? ""
  return guardHostedWork({ tracer, traceFunctionKey, options }, work)
}

function tracedReply(
  span: Span,
  model: ModelCall,
  send: () => unknown,
  guard: () => Promise<void> | undefined,
): ReplyPromise {
  return runCall(span, {
    declared: "promise",
    run() {
      const allowed = guard()?.then(() => ({ result: send() }))
      return allowed ? deferredReply(allowed) : send()
    },
    answer: (answer) => mockedReply(model, answer),
    observe: (reply) => observeModelReply(model, reply),
    defer: deferredReply,
  }) as ReplyPromise
}
