import type { StartSpanOptions, UserValue } from "@bitfab/core"
import {
  guardHostedWork,
  listAt,
  modelPolicy,
  nearestInSpan,
  observedModelOptions,
  offerCall,
  replayChunks,
  tapAsyncIterable,
  textAt,
  traceCall,
} from "@bitfab/core/integration"
import {
  hostedWork,
  isWholeRequest,
  MODEL_SPAN_NAME,
  modelInput,
  recordEvents,
  recordResponse,
  reviveEvents,
  reviveResponse,
  UNCOMPARED_KEYS,
} from "./model-record"
import { replaceMethod } from "./replace-method"
import { ENTRY_POINT, INSTRUMENTATION, observedRuns, type Scope, wrappedRuns } from "./scope"

type Request = UserValue
type Events = AsyncIterable<unknown>

/** Hooks every model that a runner may pick for an agent. Outside a trace they are unchanged. */
export function watchModels(runner: UserValue, agent: UserValue): void {
  watchModel(agent?.model)
  watchModel(runner.config?.model)
  const provider = runner.config?.modelProvider
  if (!provider) return
  replaceMethod(provider, "getModel", (getModel) => (name?: string) => {
    const watch = (model: unknown): unknown => {
      watchModel(model, name)
      return model
    }
    const provided = getModel.call(provider, name)
    return provided instanceof Promise ? provided.then(watch) : watch(provided)
  })
}

function watchModel(model: unknown, providedName?: string): void {
  if (typeof model !== "object" || model === null) return
  const name = textAt(model, "_model") ?? (providedName || undefined)
  replaceMethod(
    model,
    "getResponse",
    (original) => (request: Request) => respond(name, request, () => original.call(model, request)),
  )
  replaceMethod(
    model,
    "getStreamedResponse",
    (original) => (request: Request) =>
      stream(name, request, () => original.call(model, request) as Events),
  )
}

function modelSpan(scope: Scope, name: string | undefined, request: Request): StartSpanOptions {
  return {
    name: MODEL_SPAN_NAME,
    type: "llm",
    instrumentation: INSTRUMENTATION,
    input: modelInput(name, request),
    mockOnReplay: modelPolicy(scope.options.mockModelsOnReplay, UNCOMPARED_KEYS),
    modelRequest: isWholeRequest(name, request) ? (sent) => sent : undefined,
  }
}

async function callLive<T>(scope: Scope, request: Request, call: () => T): Promise<T> {
  await guardHostedWork(scope, hostedWork(request))
  return call()
}

async function callObserved<T>(request: Request, call: () => T): Promise<T> {
  const scope = nearestInSpan(observedRuns)
  if (!scope) return call()
  const mocking = scope.options.mockModelsOnReplay
  await offerCall(
    scope.traceFunctionKey,
    observedModelOptions(MODEL_SPAN_NAME, mocking, ENTRY_POINT),
  )
  return callLive(scope, request, call)
}

async function respond(
  name: string | undefined,
  request: Request,
  call: () => unknown,
): Promise<unknown> {
  const scope = nearestInSpan(wrappedRuns)
  if (!scope) return callObserved(request, call)
  return traceCall<unknown>(scope.tracer, scope.traceFunctionKey, {
    ...modelSpan(scope, name, request),
    run: () => callLive(scope, request, call),
    record: (response) => recordResponse(name, response),
    revive(answer) {
      if ("error" in answer) throw answer.error
      return reviveResponse(answer.value)
    },
  })
}

async function* stream(name: string | undefined, request: Request, call: () => Events): Events {
  const scope = nearestInSpan(wrappedRuns)
  if (!scope) return yield* await callObserved(request, call)
  yield* await traceCall<Events>(scope.tracer, scope.traceFunctionKey, {
    ...modelSpan(scope, name, request),
    run: () => callLive(scope, request, call),
    tap(events, open) {
      const tap = open.streamTap(({ chunks, cancelled }) => {
        const outcome = recordEvents(name, chunks)
        return { ...outcome, summary: cancelled && !listAt(outcome.output, "output").length }
      }, request.signal)
      return tapAsyncIterable(events, tap)
    },
    revive: (answer) =>
      replayChunks({ ...answer, value: reviveEvents(answer.value, !("error" in answer)) }),
  })
}
