import type { Answer, UserValue } from "@bitfab/core"
import {
  guardHostedWork,
  hasInterceptor,
  modelPolicy,
  overrideMethods,
  pickFields,
  type TracedCall,
  tapAsyncIterable,
  traceCall,
} from "@bitfab/core/integration"
import {
  hostedWork,
  isWholeRequest,
  MODEL_SPAN_NAME,
  modelInput,
  recordFailedReply,
  recordReply,
  UNCOMPARED_KEYS,
} from "./model-record"
import { createReplayModel } from "./replay-model"
import { host, parentOfConfig } from "./runs"
import { INSTRUMENTATION, type Scope } from "./scope"

type Model = UserValue

const WRAPPED = Symbol.for("bitfab.langgraph.model")

/** These methods call the model through `this`, so `this` must be the wrapper. */
const COMPOSERS = [
  "batch",
  "pipe",
  "stream",
  "transform",
  "withFallbacks",
  "withRetry",
  "withStructuredOutput",
]

/** A view of a chat model whose calls are recorded, as are those of the models made from it. */
export function wrapModel(scope: Scope, model: Model): Model {
  if (typeof model?.invoke !== "function" || WRAPPED in model) return model
  const overrides: Record<string | symbol, unknown> = {
    [WRAPPED]: true,
    invoke: (prompt: unknown, config?: object) => invoke(scope, model, prompt, config),
    _streamIterator: (prompt: unknown, config?: object) => stream(scope, model, prompt, config),
  }
  const wrapped = overrideMethods(model, overrides)
  for (const name of COMPOSERS) {
    // A binding's own versions would go straight to the model that it binds.
    if (name in model) overrides[name] = composerOf(model, name).bind(wrapped)
  }
  for (const name of ["bindTools", "withConfig"]) {
    if (name in model)
      overrides[name] = (...args: unknown[]) => wrapModel(scope, model[name](...args))
  }
  if (model.bound) overrides.bound = wrapModel(scope, model.bound)
  return wrapped
}

function composerOf(model: Model, name: string): (...args: unknown[]) => unknown {
  return model.bound?.[name] ?? model[name]
}

interface Request {
  parameters?: unknown
  labels?: unknown
  name: string
}

/** The request parameters of the underlying model, with the settings of any bindings applied. */
async function describeRequest(model: Model, config: object | undefined): Promise<Request> {
  try {
    if (model._getModelInstance) {
      return await describeRequest(await model._getModelInstance(config), config)
    }
    if (model.bound) {
      return await describeRequest(model.bound, { ...model.config, ...model.kwargs, ...config })
    }
    const parameters = model.invocationParams(config)
    return { parameters, labels: model.getLsParams(config ?? {}), name: model.getName() }
  } catch {
    // The call itself reports what is wrong with the model. Its tools must still be guarded.
    return { name: MODEL_SPAN_NAME, parameters: pickFields(config, ["tools"]) }
  }
}

/** Describes the span of a call that `use` makes, on the real model or on one that gives a recorded reply. */
function modelCall<TResult>(
  scope: Scope,
  call: { model: Model; prompt: unknown; config: unknown; request: Request; deltas: string[] },
  use: (model: Model) => TResult,
): TracedCall<TResult> {
  const { model, request, deltas } = call
  return {
    name: MODEL_SPAN_NAME,
    type: "llm",
    kind: "promise",
    captureWhen: "nested",
    instrumentation: INSTRUMENTATION,
    parent: parentOfConfig(call.config),
    input: modelInput(call.prompt, request.parameters),
    mockOnReplay: modelPolicy(scope.options.mockModelsOnReplay, UNCOMPARED_KEYS),
    modelRequest: isWholeRequest(request.parameters) ? (sent) => sent : undefined,
    async run(span) {
      if (span.recording) host({ deltas })
      if (hasInterceptor())
        await guardHostedWork(scope, hostedWork(call.prompt, request.parameters))
      return use(model)
    },
    async revive(answer: Answer, span) {
      if ("error" in answer) throw answer.error
      const standIn = await createReplayModel(answer.value, request.name)
      return span.run(() => {
        host({ deltas })
        return use(standIn)
      })
    },
    recordError: (error) => recordFailedReply(error, deltas),
  }
}

async function invoke(
  scope: Scope,
  model: Model,
  prompt: unknown,
  config: object | undefined,
): Promise<unknown> {
  const request = await describeRequest(model, config)
  const deltas: string[] = []
  const call = { model, prompt, config, request, deltas }
  return traceCall<unknown>(scope.tracer, scope.traceFunctionKey, {
    ...modelCall<unknown>(scope, call, (chosen) => chosen.invoke(prompt, config)),
    record: (message) => recordReply(message, request, deltas),
  })
}

async function* stream(
  scope: Scope,
  model: Model,
  prompt: unknown,
  config: object | undefined,
): AsyncGenerator<unknown> {
  type Chunks = AsyncIterable<UserValue>
  const request = await describeRequest(model, config)
  const call = { model, prompt, config, request, deltas: [] }
  yield* await traceCall<Chunks>(scope.tracer, scope.traceFunctionKey, {
    ...modelCall<Chunks>(scope, call, (chosen) => chosen._streamIterator(prompt, config)),
    tap(source, open) {
      const tap = open.streamTap<UserValue>(({ chunks, cancelled }) => {
        const whole = chunks.length > 0 ? chunks.reduce((sum, next) => sum.concat(next)) : undefined
        const deltas = chunks.map((chunk) => chunk.text).filter(Boolean)
        return {
          ...recordReply(whole, request, deltas),
          kind: "promise",
          summary: cancelled,
        }
      })
      return tapAsyncIterable(source, tap)
    },
  })
}
