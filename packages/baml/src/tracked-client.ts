import type { UserFunction } from "@bitfab/core"
import { fieldAt } from "@bitfab/core/integration"
import type { BamlCollector } from "./types"

interface CallOptions {
  collector?: BamlCollector | BamlCollector[]
}

interface GeneratedClient {
  bamlOptions?: CallOptions
  withOptions?(options: CallOptions): unknown
}

/** One function of a generated client. */
export interface BamlFunction {
  client: unknown
  name: string
  method: UserFunction
  streams: boolean
}

const CALL_OPTIONS = new Set(
  "tb clientRegistry client collector env tags signal onTick watchers".split(" "),
)

/** A generated function takes its call options, which may hold keys, as its last parameter. */
export function splitArguments(
  { method }: BamlFunction,
  args: unknown[],
): { inputs: unknown[]; options?: CallOptions } {
  const index = method.length - 1
  const options = args[index]
  const isOptions =
    typeof options === "object" &&
    options !== null &&
    Object.keys(options).every((key) => CALL_OPTIONS.has(key))
  return isOptions ? { inputs: args.slice(0, index), options } : { inputs: args }
}

/** Calls the function with `collector` added to those that the user has set. */
export function callFunction(
  fn: BamlFunction,
  args: unknown[],
  collector?: BamlCollector,
): unknown {
  const client = fn.client as GeneratedClient
  const isOwn = typeof fieldAt(receiver(fn, client), fn.name) === "function"
  if (!collector || !client.withOptions || !isOwn)
    return fn.method.apply(receiver(fn, client), args)

  const collecting = (options: CallOptions = {}): CallOptions => ({
    ...options,
    collector: [options.collector ?? [], collector].flat(),
  })
  // `withOptions` replaces the client's options, and a call's own collector replaces the client's.
  const tracked = receiver(fn, client.withOptions(collecting(client.bamlOptions)))
  const { inputs, options } = splitArguments(fn, args)
  const sent = options?.collector ? [...inputs, collecting(options)] : args
  return callOn(tracked, fn, sent)
}

/** The request that the call would send, or nothing if BAML cannot build it. */
export async function buildRequest(fn: BamlFunction, args: unknown[]): Promise<unknown> {
  try {
    return await callOn(fieldAt(fn.client, fn.streams ? "streamRequest" : "request"), fn, args)
  } catch {
    // The call itself reports what is wrong.
    return undefined
  }
}

/** What the function makes of a model's reply. */
export function parseReply(fn: BamlFunction, args: unknown[], text: string): unknown {
  return callOn(fieldAt(fn.client, "parse"), fn, [text, splitArguments(fn, args).options])
}

function callOn(group: unknown, { name }: BamlFunction, args: unknown[]): unknown {
  return (fieldAt(group, name) as UserFunction).apply(group, args)
}

/** A bound method cannot be compared by identity, so `b.stream.Fn` is recognised by not being `async`. */
export function isStreamMethod(client: unknown, name: string, method: UserFunction): boolean {
  const isAsync = (fn: unknown): boolean => Object(fn)[Symbol.toStringTag] === "AsyncFunction"
  const streaming = fieldAt(client, "stream", name)
  if (method === streaming) return true
  const isBound = method.name.startsWith("bound ")
  return isBound && !!streaming && isAsync(fieldAt(client, name)) && !isAsync(method)
}

function receiver({ streams }: BamlFunction, client: unknown): unknown {
  return streams ? fieldAt(client, "stream") : client
}
