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
  isWithinSubtree,
  methodName,
  modelSpanOptions,
  notify,
  type TracedCall,
  traceCall,
  warnOnce,
} from "@bitfab/core/integration"
import { pendingStream, reviveStream, type Source, tapStream } from "./baml-stream"
import { readCollector } from "./collected-call"
import { CANNOT_LOAD, loadBaml } from "./load-baml"
import { type BamlFunction, callFunction, isStreamMethod, splitArguments } from "./tracked-client"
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

  const invoke = async (args: unknown[]): Promise<unknown> =>
    traceCall(scope.tracer, scope.traceFunctionKey, {
      ...modelSpanOptions(name, options),
      captureWhen: scope.traceFunctionKey ? "always" : "nested",
      instrumentation: "baml",
      input: splitArguments(fn, args).inputs,
      finalize: options.finalize,
      ...collectingHooks(fn, args, (collector) => {
        wrapper.collector = collector
        notify(options.onCollector, collector)
      }),
    })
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

  if (!fn.streams)
    return { run, record: () => collected, recordError: (error) => ({ ...collected, error }) }
  return {
    run,
    revive: reviveStream,
    tap: (stream, call) => tapStream(stream as Source, call, () => collect()),
  }
}
