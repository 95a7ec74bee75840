// Runs in Node's loader thread. It is registered on both sides of tsx, to see what tsx changes.
import type { InitializeHook, LoadHook, ResolveHook, ResolveHookContext } from "node:module"
import { fileURLToPath } from "node:url"
import { runsAlike } from "./plain-modules"

/** tsx passes the context on, so the inner hook can tell the outer one what Node answered. */
type Context = ResolveHookContext & { resolvedByNode?: Map<string, string> }

/** Its one item becomes 1 at the first difference. Absent until both sides are registered. */
let differs: Int32Array | undefined

function isWatching(): boolean {
  return differs?.[0] === 0
}

export const initialize: InitializeHook<Int32Array | undefined> = (data) => {
  differs = data
}

export const resolve: ResolveHook = async (specifier, context: Context, next) => {
  if (!isWatching()) return next(specifier, context)
  const isInner = context.resolvedByNode !== undefined
  const { resolvedByNode = new Map<string, string>() } = context
  const resolved = await next(specifier, { ...context, resolvedByNode } as Context)
  if (isInner) resolvedByNode.set(specifier, resolved.url)
  else if (resolvedByNode.get(specifier) !== resolved.url) differs?.fill(1)
  return resolved
}

export const load: LoadHook = async (url, context, next) => {
  const loaded = await next(url, context)
  // A CommonJS file is compiled later, on the main thread.
  if (!isWatching() || !url.startsWith("file:") || !loaded.source) return loaded
  const { source } = loaded
  const text = typeof source === "string" ? source : new TextDecoder().decode(source)
  const format = loaded.format === "module" ? "module" : "commonjs"
  if (!runsAlike(fileURLToPath(url), text, format)) differs?.fill(1)
  return loaded
}
