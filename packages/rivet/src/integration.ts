import {
  BitfabError,
  getCurrentTrace,
  type Tracer,
  type UserFunction,
  type UserValue,
} from "@bitfab/core"
import {
  type CallOutcome,
  checkOptions,
  declaredKind,
  fieldAt,
  getWrappedKey,
  markWrapper,
  pickFields,
  traceCall,
  traceRoot,
} from "@bitfab/core/integration"
import { readReply } from "@bitfab/core/model"
import { offlineContext, withActorContext } from "./actor-context"
import { checkEffect, checkRivetOptions } from "./check-options"
import { effectSpan, INSTRUMENTATION, type Scope, type Source } from "./effect"
import type { RivetContextLike, RivetEffectType, RivetIntegrationOptions } from "./types"
import { pauseOf, recordPause, sourceOf, traceWorkflowContext } from "./workflow-context"

const OFFLINE = Symbol.for("bitfab.rivet.offline")

type Handler = (context: UserValue, ...args: UserValue[]) => unknown

/** Traces rivetkit actors: an action or a workflow is a root, and its effects are its children. */
export class BitfabRivetIntegration {
  readonly #scope: Scope

  constructor(tracer: Tracer, traceFunctionKey: string, options: RivetIntegrationOptions = {}) {
    checkRivetOptions(options)
    this.#scope = { tracer, traceFunctionKey, options }
  }

  /** A copy of an actor definition with every action wrapped, each under `<key>.<action>`. */
  instrument<TActor extends { readonly config: object }>(actor: TActor): TActor {
    const actions = this.#wrapActions(Object(fieldAt(actor.config, "actions")), [])
    return Reflect.construct(actor.constructor, [{ ...actor.config, actions }])
  }

  /** Wraps one action under this integration's key. */
  wrapAction<TAction extends Handler>(action: TAction, options: { name?: string } = {}): TAction {
    checkOptions("wrapAction", options, ["name"])
    return this.#wrapRoot(this.#scope.traceFunctionKey, action, options.name, withActorContext)
  }

  /**
   * Wraps a function of a workflow context: a whole workflow, or the body of a loop that never
   * ends. Each pass through it is one trace, whose output is `{ paused }` if it had to wait.
   */
  wrapWorkflow<TRun extends Handler>(run: TRun, options: { name?: string } = {}): NoInfer<TRun> {
    checkOptions("wrapWorkflow", options, ["name"])
    return this.#wrapRoot(this.#scope.traceFunctionKey, run, options.name, (source, use) =>
      use(traceWorkflowContext(source)),
    )
  }

  /** Makes a function of your own an effect, such as one that sends an email or asks a model. */
  wrapEffect<TEffect extends UserFunction>(
    name: string,
    type: RivetEffectType,
    effect: TEffect,
  ): TEffect {
    const scope = this.#scope
    checkEffect(scope, name, type)
    return function (this: unknown, ...input: unknown[]) {
      return traceCall<unknown>(scope.tracer, undefined, {
        ...effectSpan(scope, name, type),
        input,
        kind: declaredKind(effect),
        run: () => effect.apply(this, input),
        record: (reply) => (type === "model" ? describeReply(reply) : {}),
      })
    } as TEffect
  }

  /**
   * The function to replay: it calls a wrapped action or workflow with no actor behind it.
   * `standIns` supplies what a recording cannot, such as `vars`.
   */
  replayable<TArgs extends unknown[], TResult>(
    wrapped: ((context: UserValue, ...args: TArgs) => TResult) | undefined,
    standIns: object = {},
  ): (...args: TArgs) => Promise<Awaited<TResult> | { paused: string }> {
    const traceFunctionKey = getWrappedKey(wrapped)
    if (!wrapped || !traceFunctionKey) {
      throw new BitfabError(
        "replayable needs what wrapAction or wrapWorkflow returned, or an action of an instrumented actor, as in counter.config.actions?.increment.",
      )
    }
    const replay = async (...args: TArgs): Promise<UserValue> => {
      try {
        return await wrapped({ ...offlineContext(), ...standIns, [OFFLINE]: true }, ...args)
      } catch (error) {
        return pauseOf(error) ?? Promise.reject(error)
      }
    }
    return markWrapper(replay, wrapped, traceFunctionKey)
  }

  #wrapActions(group: object, path: string[]): object {
    const wrapped = Object.entries(group).map(([key, action]) => {
      if (typeof action !== "function") return [key, this.#wrapActions(action, [...path, key])]
      if (getWrappedKey(action)) return [key, action]
      const name = [...path, key].join(".")
      const traceFunctionKey = `${this.#scope.traceFunctionKey}.${name}`
      return [key, this.#wrapRoot(traceFunctionKey, action, name, withActorContext)]
    })
    return Object.fromEntries(wrapped)
  }

  #wrapRoot<THandler extends Handler>(
    traceFunctionKey: string,
    handler: THandler,
    name: string | undefined,
    withContext: (source: Source, use: (context: object) => unknown) => unknown,
  ): THandler {
    const scope = this.#scope
    function run(this: unknown, context: RivetContextLike, ...args: unknown[]): unknown {
      const offline = Reflect.get(Object(context), OFFLINE) === true
      const source = sourceOf(context) ?? { scope, value: context, offline }
      if (!source.offline) getCurrentTrace().setMetadata(identityOf(source.value))
      return withContext(source, (traced) => handler.call(this, traced, ...args))
    }
    return traceRoot(scope.tracer, traceFunctionKey, run as Handler as THandler, {
      name: name ?? (handler.name || traceFunctionKey),
      instrumentation: INSTRUMENTATION,
      inputOf: ([, ...args]) => args,
      recordError: recordPause,
    })
  }
}

function identityOf(context: unknown): Record<string, unknown> {
  const { actorId, name, key } = Object(context) as RivetContextLike
  return { actorId, name, key }
}

function describeReply(reply: unknown): CallOutcome {
  // The reply may be a framework's result, whose other getters could throw or start work.
  return readReply(
    typeof reply === "string"
      ? reply
      : pickFields(reply, ["model", "usage", "service_tier", "text"]),
  )
}
