import { BitfabError } from "@bitfab/core"
import { getWrappedKey, isRecord } from "@bitfab/core/integration"
import { checkKey, checkRootFunction } from "../root-function"
import type { ReplayRegistration, ReplayRegistry } from "./types"

/** A registration that has been checked, with its key resolved. */
export interface Pipeline extends ReplayRegistration {
  name: string
  traceFunctionKey: string
}

const KEYS = ["client", "fn", "traceFunctionKey", "options", "optionsFactory", "transform"]

/** Types a registry. Make the result the default export of the file given to `--registry`. */
export function defineReplayRegistry<Registry extends ReplayRegistry>(
  registry: Registry,
): Registry {
  return registry
}

function faultIn(entry: ReplayRegistration): string | undefined {
  if (!isRecord(entry as unknown)) return "must be an object, as in { client, fn }"
  const unknown = Object.keys(entry).find((key) => !KEYS.includes(key))
  if (unknown) return `has the unknown key "${unknown}". Use one of: ${KEYS.join(", ")}`
  // By shape, since the app may have its own copy of the SDK.
  if (typeof entry.client?.createRun !== "function") {
    return "needs a client: the Bitfab instance or tracer that its function is traced with"
  }
  if (typeof entry.fn !== "function") return "needs fn, the function to run"
  if (entry.optionsFactory !== undefined && typeof entry.optionsFactory !== "function") {
    return "has an optionsFactory that is not a function"
  }
  if ((entry.traceFunctionKey ?? getWrappedKey(entry.fn)) !== undefined) return undefined
  return "needs a traceFunctionKey, because its fn is not wrapped with withSpan or withTrace"
}

/** Checks only the entry that is asked for, so that a broken one does not hold up the rest. */
export function findPipeline(registry: ReplayRegistry, name: string | undefined): Pipeline {
  if (name === undefined || !Object.hasOwn(registry, name)) {
    const problem = name === undefined ? "Name a pipeline." : `Unknown pipeline "${name}".`
    const known = Object.keys(registry).join(", ") || "none"
    throw new BitfabError(`${problem} The registry has: ${known}.`)
  }
  const entry = registry[name] as ReplayRegistration
  const fault = faultIn(entry)
  if (fault) throw new BitfabError(`The pipeline "${name}" ${fault}.`)
  const traceFunctionKey = entry.traceFunctionKey ?? (getWrappedKey(entry.fn) as string)
  checkKey(traceFunctionKey)
  checkRootFunction(traceFunctionKey, entry.fn)
  return { ...entry, name, traceFunctionKey }
}
