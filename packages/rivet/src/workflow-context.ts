import type { UserFunction } from "@bitfab/core"
import { type CallOutcome, fieldAt, textAt, traceCall } from "@bitfab/core/integration"
import { withActorContext } from "./actor-context"
import { callMember, childOf, effectSpan, memberOf, type Source } from "./effect"

/** The engine throws these errors to suspend a workflow, which it later resumes from its history. */
const PAUSES = new Set(["SleepError", "MessageWaitError", "EvictedError", "RollbackStopError"])

const STEPS = new Set(["step", "tryStep"])
const BLOCKS = new Set(["try", "loop", "join", "race"])
const WAITS = new Set("sleep sleepUntil getVersion rollbackCheckpoint removed".split(" "))

/** Under this key a traced context keeps its source, so that it is never traced twice. */
const SOURCE = Symbol.for("bitfab.rivet.source")

export function sourceOf(context: unknown): Source | undefined {
  return Reflect.get(Object(context), SOURCE)
}

export function pauseOf(error: unknown): { paused: string } | undefined {
  const name = textAt(error, "name") ?? ""
  return PAUSES.has(name) ? { paused: name } : undefined
}

export function recordPause(error: unknown): CallOutcome {
  const pause = pauseOf(error)
  return pause ? { output: pause } : { error }
}

/**
 * Everything that goes through a workflow's history is a span. The span is around the engine's
 * call and not the callback, so that a pass records the steps that earlier passes finished as
 * well, and can be replayed by itself.
 */
export function traceWorkflowContext(source: Source): object {
  return new Proxy(Object(source.value), {
    get(_, key) {
      if (key === SOURCE) return source
      if (key === "queue") {
        const queue = childOf(source, key)
        return { next: traceEntry(queue, "next"), nextBatch: traceEntry(queue, "nextBatch") }
      }
      const isEntry = [STEPS, BLOCKS, WAITS].some((methods) => methods.has(key as string))
      return isEntry ? traceEntry(source, key as string) : memberOf(source, key)
    },
  })
}

function traceEntry(source: Source, method: string): UserFunction {
  return async (...args: unknown[]) => {
    const name = typeof args[0] === "string" ? args[0] : String(fieldAt(args[0], "name"))
    return traceCall(source.scope.tracer, undefined, {
      ...effectSpan(source.scope, name, "write"),
      input: [method],
      run: () => enter(source, method, args),
      recordError: recordPause,
      revive({ value }) {
        const paused = textAt(value, "paused") ?? ""
        if (!PAUSES.has(paused)) return value
        throw Object.assign(new Error("The recorded workflow paused here."), { name: paused })
      },
    })
  }
}

function enter(source: Source, method: string, args: unknown[]): unknown {
  const traceStep =
    (run: UserFunction) =>
    (step: unknown, ...rest: unknown[]): unknown =>
      withActorContext({ ...source, value: step }, (context) => run(context, ...rest))
  const traceBlock =
    (run: UserFunction) =>
    (child: unknown, ...rest: unknown[]): unknown =>
      run(traceWorkflowContext({ ...source, value: child }), ...rest)

  const trace = STEPS.has(method) ? traceStep : traceBlock
  const traced = WAITS.has(method) ? args : args.map((arg) => mapCallbacks(arg, trace))
  if (!source.offline || method !== "step") return callMember(source, method, traced)
  const run = (traced[1] ?? fieldAt(traced[0], "run")) as UserFunction
  return run(source.value)
}

/** A callback is passed alone, as the `run` of a config, or as the `run` of each of its branches. */
function mapCallbacks(arg: unknown, map: (run: UserFunction) => UserFunction): unknown {
  const isBranch = (value: unknown): boolean => typeof fieldAt(value, "run") === "function"
  if (typeof arg === "function") return map(arg as UserFunction)
  if (isBranch(arg)) return { ...(arg as object), run: map(fieldAt(arg, "run") as UserFunction) }
  if (typeof arg !== "object" || arg === null || !Object.values(arg).every(isBranch)) return arg
  if (Array.isArray(arg)) return arg.map((branch) => mapCallbacks(branch, map))
  const branches = Object.entries(arg).map(([key, branch]) => [key, mapCallbacks(branch, map)])
  return Object.fromEntries(branches)
}
