// Runs in Node's loader thread. It hands every import to tsx, which it loads for the first one.
import { type InitializeHook, isBuiltin, type LoadHook, type ResolveHook } from "node:module"

interface Hooks {
  initialize: InitializeHook
  resolve: ResolveHook
  load: LoadHook
}

const TSX_HOOKS: string = "tsx/esm"

/** tsx's own modules come through these hooks too, and cannot wait for it. */
const compilerUrls = new Set<string | undefined>([import.meta.url])
let options: unknown
let tsx: Promise<Hooks> | undefined

function tsxHooks(): Promise<Hooks> {
  tsx ??= import(TSX_HOOKS).then(async (hooks: Hooks) => {
    await hooks.initialize(options)
    return hooks
  })
  return tsx
}

export const initialize: InitializeHook = (data) => {
  options = data
}

export const resolve: ResolveHook = async (specifier, context, next) => {
  if (compilerUrls.has(context.parentURL)) {
    const resolved = await next(specifier, context)
    compilerUrls.add(resolved.url)
    return resolved
  }
  if (specifier.startsWith("node:")) return next(specifier, context)
  return (await tsxHooks()).resolve(specifier, context, next)
}

export const load: LoadHook = async (url, context, next) => {
  if (compilerUrls.has(url) || isBuiltin(url)) return next(url, context)
  return (await tsxHooks()).load(url, context, next)
}
