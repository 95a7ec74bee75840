import {
  BitfabError,
  type MockSetting,
  type StartSpanOptions,
  type Tracer,
  type UserFunction,
} from "@bitfab/core"
import {
  fieldAt,
  modelPolicy,
  offerCall,
  toolPolicy,
  toPolicy,
  traceCall,
} from "@bitfab/core/integration"
import type { RivetEffectType, RivetIntegrationOptions } from "./types"

export const INSTRUMENTATION = "rivet"

export interface Scope {
  tracer: Tracer
  traceFunctionKey: string
  options: RivetIntegrationOptions
}

/** One of rivetkit's objects. `offline` means that a replay has only a stand-in for it. */
export interface Source {
  scope: Scope
  value: unknown
  offline: boolean
}

export function effectSpan(scope: Scope, name: string, type: RivetEffectType): StartSpanOptions {
  return {
    name,
    type: type === "model" ? "llm" : "function",
    captureWhen: "nested",
    instrumentation: INSTRUMENTATION,
    mockOnReplay: effectPolicy(scope.options, name, type),
    // The action's own code reads the result, so there is no stand-in.
    tool: type === "model" ? undefined : {},
  }
}

function effectPolicy(
  options: RivetIntegrationOptions,
  name: string,
  type: RivetEffectType,
): MockSetting | undefined {
  const { mockEffectsOnReplay: types = ["read", "write"] } = options
  const isSelected = typeof types === "boolean" ? types : types.includes(type)
  if (type === "model") return modelPolicy(options.mockModelsOnReplay ?? isSelected)
  const setting = isSelected && toolPolicy(options.mockToolsOnReplay, name)
  return setting ? { effect: type, ...toPolicy(setting) } : setting
}

export function runEffect<TResult>(
  scope: Scope,
  effect: { name: string; type: RivetEffectType; input: unknown[] },
  run: () => TResult,
): TResult | Promise<TResult> {
  const span = effectSpan(scope, effect.name, effect.type)
  return traceCall(scope.tracer, undefined, { ...span, input: effect.input, run: () => run() })
}

/** A member of the real object. Methods are bound to it, since they use its private fields. */
export function memberOf(source: Source, key: string | symbol, label = String(key)): unknown {
  const member = Reflect.get(Object(source.value), key)
  const isProbe = typeof key === "symbol" || key === "then"
  if (member === undefined && source.offline && !isProbe) refuse(source.scope, label)
  return typeof member === "function" ? member.bind(source.value) : member
}

export function callMember(source: Source, key: string, args: unknown[], label = key): unknown {
  return (memberOf(source, key, label) as UserFunction)(...args)
}

export function childOf(source: Source, key: string): Source {
  return { ...source, value: fieldAt(source.value, key) }
}

/**
 * Tells the replay before throwing, so that the item fails as a miss even if the action catches the
 * error.
 */
function refuse({ traceFunctionKey }: Scope, label: string): never {
  const unanswerable =
    "A replay has no actor behind its context. Move this into a function wrapped with " +
    "wrapEffect, or supply a stand-in as the second argument of replayable."
  const name = `c.${label}`
  const offered = offerCall(traceFunctionKey, { name, mockOnReplay: true, unanswerable })
  Promise.resolve(offered).catch(() => {})
  throw new BitfabError(`${name} is not available. ${unanswerable}`)
}
