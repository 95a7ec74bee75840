import type { Answer, StartSpanOptions } from "@bitfab/core"
import {
  guardHostedWork,
  hasInterceptor,
  listAt,
  modelPolicy,
  replayChunks,
  tapReadableStream,
  textAt,
  toReadableStream,
  traceCall,
} from "@bitfab/core/integration"
import { checkUnheardApprovals } from "./approvals"
import {
  isType,
  recordGenerated,
  recordStreamed,
  reviveChunks,
  reviveGenerated,
} from "./model-output"
import { describeProviderOptions, describeTool, hostedWork } from "./request"
import { watchStreamFailure } from "./run"
import { INSTRUMENTATION, type Scope } from "./scope"
import { guardToolCall } from "./tools"
import type {
  BitfabLanguageModelMiddleware,
  Part,
  VercelCall,
  VercelGenerateResult,
  VercelStreamResult,
} from "./types"

export function createMiddleware(scope: Scope): BitfabLanguageModelMiddleware {
  return {
    specificationVersion: "v3",
    wrapGenerate: (call) => generate(scope, call, call.doGenerate).catch(rethrowAsSdkError),
    wrapStream(call) {
      const fail = watchStreamFailure(call.params.abortSignal)
      return stream(scope, call, call.doStream, fail).catch((error) => {
        fail(error)
        return rethrowAsSdkError(error)
      })
    },
  }
}

async function generate<TResult extends VercelGenerateResult>(
  scope: Scope,
  call: VercelCall,
  run: () => PromiseLike<TResult>,
): Promise<TResult> {
  if (hasInterceptor()) await checkUnheardApprovals(scope, call.params)
  const result = await traceCall<TResult>(scope.tracer, scope.traceFunctionKey, {
    ...modelSpan(scope, call),
    run: () => callLive(scope, call, run),
    record: (generated) => recordGenerated(generated, call),
    revive(answer) {
      if ("error" in answer) throw answer.error
      return reviveGenerated(answer.value) as TResult
    },
  })
  if (hasInterceptor()) {
    for (const part of listAt(result, "content")) {
      await guardToolCall(scope, call.params, part as Part)
    }
  }
  return result
}

async function stream<TResult extends VercelStreamResult>(
  scope: Scope,
  call: VercelCall,
  run: () => PromiseLike<TResult>,
  fail: (error: unknown) => void,
): Promise<TResult> {
  if (hasInterceptor()) await checkUnheardApprovals(scope, call.params)
  const result = await traceCall<TResult>(scope.tracer, scope.traceFunctionKey, {
    ...modelSpan(scope, call),
    run: () => callLive(scope, call, run),
    tap(streamed, open) {
      const tap = open.streamTap<Part>((end) => {
        const outcome = recordStreamed(end.chunks, call)
        if ("error" in outcome || "error" in end) fail(outcome.error ?? end.error)
        return outcome
      }, call.params.abortSignal)
      return { ...streamed, stream: tapReadableStream(streamed.stream, tap) }
    },
    revive: (answer) => ({ stream: reviveStream(answer) }) as TResult,
  })
  if (!hasInterceptor()) return result
  const guard = new TransformStream<Part, Part>({
    async transform(part, controller) {
      await guardToolCall(scope, call.params, part)
      controller.enqueue(part)
    },
  })
  return { ...result, stream: result.stream.pipeThrough(guard) }
}

function callLive<T>(scope: Scope, call: VercelCall, run: () => PromiseLike<T>): PromiseLike<T> {
  return hasInterceptor() ? guardHostedWork(scope, hostedWork(call.params)).then(run) : run()
}

function reviveStream(answer: Answer): ReadableStream<Part> {
  const value = reviveChunks(answer.value)
  // A failure that came as a part of the stream is played as that part, and not thrown as well.
  const played = value.some(isType("error")) ? { source: answer.source } : answer
  return toReadableStream(replayChunks<Part>({ ...played, value }))
}

function modelSpan({ options }: Scope, { params, model }: VercelCall): StartSpanOptions {
  const { headers, abortSignal, tools, providerOptions, ...request } = params
  return {
    name: "languageModel",
    type: "llm",
    instrumentation: INSTRUMENTATION,
    mockOnReplay: modelPolicy(options.mockModelsOnReplay),
    modelRequest: isWrappedModel(model) ? undefined : (sent) => sent,
    input: [
      {
        model: { provider: model.provider, modelId: model.modelId },
        ...request,
        ...(providerOptions && { providerOptions: describeProviderOptions(providerOptions) }),
        ...(tools && { tools: tools.map(describeTool) }),
      },
    ],
  }
}

/** Middleware that is listed after ours may change the request. It makes a plain object of a model. */
function isWrappedModel(model: object): boolean {
  return Object.getPrototypeOf(model) === Object.prototype
}

/**
 * The SDK retries only errors that carry its marker symbols. A recording loses those, so they are
 * restored.
 */
function rethrowAsSdkError(error: unknown): never {
  const name = textAt(error, "name")
  if (name?.startsWith("AI_")) {
    for (const marker of ["vercel.ai.error", `vercel.ai.error.${name}`]) {
      Reflect.set(error as object, Symbol.for(marker), true)
    }
  }
  throw error
}
