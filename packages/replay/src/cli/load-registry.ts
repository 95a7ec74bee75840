import { statSync } from "node:fs"
import { createRequire } from "node:module"
import { resolve } from "node:path"
import { pathToFileURL } from "node:url"
import { BitfabError } from "@bitfab/core"
import { isRecord } from "@bitfab/core/integration"
import type { ReplayRegistry } from "../registry/types"
import type { Flags } from "./flags"
import { registerTsx, registerTsxLazily, tsconfigFor } from "./loader/register-tsx"

export type RegistryFlags = Pick<Flags, "registry" | "transform">
export type RegisterTransform = () => Promise<unknown>

function projectTransform(file: string): string {
  const inProject = createRequire(file).resolve
  for (const specifier of ["@bitfab/transform/register", "@bitfab/sdk/transform/register"]) {
    try {
      return pathToFileURL(inProject(specifier)).href
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "MODULE_NOT_FOUND") throw error
    }
  }
  throw new BitfabError(
    "The transform is not installed. Add @bitfab/transform, or @bitfab/sdk, to the registry's project, in the way that you installed @bitfab/replay.",
  )
}

/** ESM that was compiled to CommonJS keeps its default export one level down. */
function defaultExport({ default: exported }: { default?: unknown }): unknown {
  return isRecord(exported) && exported.__esModule ? exported.default : exported
}

async function importFile(file: string): Promise<{ default?: unknown }> {
  // On Node 20, tsx cannot import a .cts file that itself imports TypeScript.
  if (file.endsWith(".cts")) return { default: createRequire(file)(file) }
  return import(pathToFileURL(file).href)
}

function registryFile(flags: RegistryFlags): string {
  const file = resolve(flags.registry)
  if (statSync(file, { throwIfNoEntry: false })?.isFile()) return file
  throw new BitfabError(`There is no registry file at ${file}. Check --registry.`)
}

async function importRegistry(file: string, flags: RegistryFlags): Promise<ReplayRegistry> {
  const module = await importFile(file).catch((cause: unknown) => {
    throw new Error(`Could not load the registry ${flags.registry}.`, { cause })
  })
  const registry = await defaultExport(module)
  if (isRecord(registry)) return registry as ReplayRegistry
  throw new BitfabError(
    `${flags.registry} must export its registry as the default: export default defineReplayRegistry({ name: { client, fn } }).`,
  )
}

/** Loads the registry through tsx. */
export async function loadRegistry(
  flags: RegistryFlags,
  registerTransform?: RegisterTransform,
): Promise<ReplayRegistry> {
  const file = registryFile(flags)
  await registerTsx(tsconfigFor(file))
  if (flags.transform) await (registerTransform?.() ?? import(projectTransform(file)))
  return importRegistry(file, flags)
}

/** The same, and `isPlain` tells whether tsx has made no difference to what has loaded so far. */
export async function loadWatchedRegistry(
  flags: RegistryFlags,
  registerTransform?: RegisterTransform,
): Promise<{ registry: ReplayRegistry; isPlain(): boolean }> {
  const file = registryFile(flags)
  const { canWatchTsx, registerWatchedTsx } = await import("./loader/watch-tsx")
  if (flags.transform || !canWatchTsx(file)) {
    return { registry: await loadRegistry(flags, registerTransform), isPlain: () => false }
  }
  const isPlain = await registerWatchedTsx(tsconfigFor(file))
  return { registry: await importRegistry(file, flags), isPlain }
}

/** For an app that is known to be plain. Node loads it, and tsx only what it asks for afterwards. */
export async function loadPlainRegistry(flags: RegistryFlags): Promise<ReplayRegistry> {
  const file = registryFile(flags)
  const tsconfig = tsconfigFor(file)
  // tsx turns these on, so the stacks of compiled code name its source.
  process.setSourceMapsEnabled(true)
  const registry = await importRegistry(file, flags)
  registerTsxLazily(tsconfig)
  return registry
}
