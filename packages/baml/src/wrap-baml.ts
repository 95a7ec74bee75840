import {
  getCurrentSpan,
  type ModelWrapperOptions,
  type SpanHandle,
  type Tracer,
  type UserFunction,
} from "@bitfab/core"
import {
  brandModelWrapper,
  type CallOutcome,
  hasInterceptor,
  isWithinSubtree,
  methodName,
  modelSpanOptions,
  notify,
  recordedSpan,
  type TracedCall,
  traceCall,
  warnOnce,
} from "@bitfab/core/integration"
import { pendingStream, reviveStream, type Source, tapStream } from "./baml-stream"
import { readCollector, sentDigest } from "./collected-call"
import { CANNOT_LOAD, loadBaml } from "./load-baml"
import { requestDigest } from "./request-digest"
import {
  type BamlFunction,
  buildRequest,
  callFunction,
  isStreamMethod,
  parseReply,
  splitArguments,
} from "./tracked-client"
import type { BamlCollector, WrapBAMLOptions } from "./types"

export interface Scope {
  tracer: Tracer
  /** If there is no key, calls are recorded only inside a trace. */
  traceFunctionKey: string | undefined
}

type Options = WrapBAMLOptions & ModelWrapperOptions

export function wrapBaml(
  scope: Scope,
  client: unknown,
  method: UserFunction,
  options: Options,
): UserFunction {
  const name = methodName(method, "wrapBAML", "Pass the generated client's own, as in b.Classify.")
  const fn = { client, name, method, streams: isStreamMethod(client, name, method) }

  const invoke = async (args: unknown[]): Promise<unknown> => {
    // The arguments say nothing of the prompt or the model, so a replay compares the request too.
    const digest = hasInterceptor() ? requestDigest(await buildRequest(fn, args)) : undefined
    return traceCall(scope.tracer, scope.traceFunctionKey, {
      ...modelSpanOptions(name, options),
      ...(digest && { modelRequest: (...inputs) => inputs, requestDigest: digest }),
      captureWhen: scope.traceFunctionKey ? "always" : "nested",
      instrumentation: "baml",
      input: splitArguments(fn, args).inputs,
      finalize: options.finalize,
      ...collectingHooks(fn, args, (collector) => {
        wrapper.collector = collector
        notify(options.onCollector, collector)
      }),
    })
  }
  const call = (...args: unknown[]): unknown => {
    if (options.capture === false) return callFunction(fn, args)
    return fn.streams ? pendingStream(invoke(args) as Promise<Source>) : invoke(args)
  }
  const wrapper = Object.assign(call, { collector: null as BamlCollector | null })
  return brandModelWrapper(wrapper, name, (more) =>
    wrapBaml(scope, client, method, { ...options, ...more }),
  )
}

function collectingHooks(
  fn: BamlFunction,
  args: unknown[],
  onCollector: (collector: BamlCollector) => void,
): TracedCall<unknown> {
  // Under `withSpan`, the enclosing span is documented to carry the prompt and the usage as well.
  const enclosing = isWithinSubtree() ? undefined : getCurrentSpan()
  let collect = (): CallOutcome => ({})
  let collected: CallOutcome = {}

  async function run(span: SpanHandle): Promise<unknown> {
    const baml = await loadBaml()
    if (!baml) {
      warnOnce("baml-missing", `${CANNOT_LOAD} Calls run without their prompt and token counts.`)
      return callFunction(fn, args)
    }
    const collector = new baml.Collector("bitfab")
    collect = () => {
      onCollector(collector)
      const { prompt, rawResponse, usage } = readCollector(collector)
      recordedSpan(span)?.setData("request_digest", sentDigest(collector))
      for (const annotated of [span, enclosing]) if (prompt) annotated?.setPrompt(prompt)
      enclosing?.addContext({ ...usage, countedOnSpanId: span.id })
      return { usage, content: rawResponse }
    }
    if (fn.streams) return callFunction(fn, args, collector)
    try {
      return await callFunction(fn, args, collector)
    } finally {
      collected = collect()
    }
  }

  // A reused reply is parsed again: the types and assertions may have changed under the same request.
  if (!fn.streams) {
    return {
      run,
      revive(answer) {
        if ("error" in answer) throw answer.error
        return answer.replyText === undefined
          ? answer.value
          : parseReply(fn, args, answer.replyText)
      },
      record: () => collected,
      recordError: (error) => ({ ...collected, error }),
    }
  }
  return {
    run,
    revive(answer) {
      if (answer.replyText === undefined) return reviveStream(answer)
      const final = parseReply(fn, args, answer.replyText)
      return reviveStream({ ...answer, value: { ...Object(answer.value), final } })
    },
    tap: (stream, call) => tapStream(stream as Source, call, () => collect()),
  }
}
