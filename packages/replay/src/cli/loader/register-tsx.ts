import { existsSync } from "node:fs"
import Module, { createRequire, isBuiltin, register } from "node:module"
import { dirname, join } from "node:path"

type RequireApi = typeof import("tsx/cjs/api")

/** The part of Node's CommonJS loader that every `require` hook replaces. */
export const requireLoader = Module as unknown as {
  _resolveFilename(request: string, ...rest: unknown[]): string
  _extensions: Record<string, unknown>
  prototype: { _compile(source: string, file: string, ...rest: unknown[]): unknown }
}

function nearestTsconfig(folder: string): string | undefined {
  const candidate = join(folder, "tsconfig.json")
  if (existsSync(candidate)) return candidate
  return dirname(folder) === folder ? undefined : nearestTsconfig(dirname(folder))
}

/** Left alone, tsx takes the working directory's tsconfig, which in a monorepo is not the app's. */
export function tsconfigFor(file: string): string | undefined {
  return process.env.TSX_TSCONFIG_PATH || nearestTsconfig(dirname(file))
}

function registerRequire(api: RequireApi, tsconfig: string | undefined): void {
  const given = process.env.TSX_TSCONFIG_PATH
  // The variable is the only way to tell its `require` hook, and is read as that is registered.
  if (tsconfig) process.env.TSX_TSCONFIG_PATH = tsconfig
  api.register()
  if (given === undefined) delete process.env.TSX_TSCONFIG_PATH
  else process.env.TSX_TSCONFIG_PATH = given
}

/** From now on, tsx loads every module. */
export async function registerTsx(tsconfig: string | undefined): Promise<void> {
  const [forImport, forRequire] = await Promise.all([import("tsx/esm/api"), import("tsx/cjs/api")])
  forImport.register({ tsconfig })
  registerRequire(forRequire, tsconfig)
}

/** The same, but tsx is itself loaded only when another module is, which is often never. */
export function registerTsxLazily(tsconfig: string | undefined): void {
  register("./lazy-hooks.js", import.meta.url, { data: { tsconfig } })
  const resolve = requireLoader._resolveFilename
  let isRegistered = false
  requireLoader._resolveFilename = function (request, ...rest) {
    if (isRegistered || isBuiltin(request)) return resolve.call(this, request, ...rest)
    isRegistered = true
    registerRequire(createRequire(import.meta.url)("tsx/cjs/api"), tsconfig)
    return requireLoader._resolveFilename(request, ...rest)
  }
}
