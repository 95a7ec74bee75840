import { hasInterceptor } from "../capture/intercept"
import { runCall } from "../capture/run-call"
import type { Span } from "../capture/span"
import { activeTraceFunctionKey } from "../integration/agent-span"
import { checkOptions } from "../integration/check-options"
import { fieldAt } from "../integration/fields"
import {
  guardHostedWork,
  type HostedWork,
  hasEditablePrompt,
  isHosted,
  withoutServerCredentials,
} from "../integration/hosted-tools"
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
import { DIALECTS } from "./dialects"
import { type ModelCall, mockedReply, observeModelReply, untracedReply } from "./model-call"
import type { ProviderWrappers } from "./options"
import { trackHostedWork } from "./own-state"
import { deferredReply, type ReplyPromise } from "./reply-promise"

interface WrapOptions extends ModelWrapperOptions, IntegrationOptions {
  onResponse?: UserFunction
  onReply?: UserFunction
}

const REQUEST_BODY_KEYS = ["model", "messages", "input", "questions"]
const CLIENT_METHODS = ["create", "parse", "systemOne"]
const OPTIONS = ["name", "mockOnReplay", "mockModelsOnReplay", "mockToolsOnReplay"]

/** Returns the `wrap*` method of one provider. */
export function providerWrapper<TName extends keyof ProviderWrappers>(
  tracer: Tracer,
  name: TName,
): ProviderWrappers[TName] {
  return (method: UserFunction, options: WrapOptions = {}): UserValue => {
    checkOptions(name, options, [...OPTIONS, name === "wrapJev" ? "onReply" : "onResponse"])
    return wrapMethod(tracer, name, method, options)
  }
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
    const request = requestOf(name, args)
    const span = recordedSpan(tracer.startSpan(undefined, { ...spanOptions, ...request }))
    if (!span) return untracedReply(send(), observer)
    const hosted = hasInterceptor() ? trackHostedWork(args[0]) : undefined
    const onReceive = (reply: unknown): void => hosted?.noteReply(reply, !span.mockSource)
    const model = { dialect, call: openCall(span), args, observer, onReceive }
    return tracedReply(span, model, send, () => guardLiveCall(tracer, options, hosted?.work))
  }

  return brandModelWrapper(wrapper, name, (more) =>
    wrapMethod(tracer, wrapperName, method, { ...options, ...more }),
  )
}

/** A client's second argument holds headers and keys. The user's own function is recorded whole. */
function requestOf(methodName: string, args: unknown[]): StartSpanOptions {
  const [body] = args
  const isBody = REQUEST_BODY_KEYS.some((key) => fieldAt(body, key) !== undefined)
  if (!isBody) return { input: args }
  // The user's own function may add to the body.
  const isWhole = CLIENT_METHODS.includes(methodName) && !hasEditablePrompt(body)
  return { input: [withoutServerCredentials(body)], modelRequest: isWhole ? sentBody : undefined }
}

/** The tools of Anthropic's tool runner come with their code, which is not sent. */
function sentBody(body: { tools?: Record<string, unknown>[] }): object {
  return { ...body, tools: body.tools?.map(({ run, parse, ...definition }) => definition) }
}

/** Nothing, unless a replay has to decide whether this request may be sent. */
function guardLiveCall(
  tracer: Tracer,
  options: IntegrationOptions,
  work: HostedWork | undefined,
): Promise<void> | undefined {
  if (!work || !isHosted(work)) return undefined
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
