import { existsSync, statSync } from "node:fs"
import { createRequire } from "node:module"
import { dirname, join, resolve } from "node:path"
import { pathToFileURL } from "node:url"
import { BitfabError } from "@bitfab/core"
import { isRecord } from "@bitfab/core/integration"
import { register as registerRequire } from "tsx/cjs/api"
import { register as registerImport } from "tsx/esm/api"
import type { ReplayRegistry } from "../registry/types"
import type { Flags } from "./flags"

export type RegistryFlags = Pick<Flags, "registry" | "transform">
export type RegisterTransform = () => Promise<unknown>

function nearestTsconfig(folder: string): string | undefined {
  const candidate = join(folder, "tsconfig.json")
  if (existsSync(candidate)) return candidate
  return dirname(folder) === folder ? undefined : nearestTsconfig(dirname(folder))
}

/** Left alone, tsx takes the working directory's tsconfig, which in a monorepo is not the app's. */
function registerTypeScript(file: string): void {
  const tsconfig = process.env.TSX_TSCONFIG_PATH ? undefined : nearestTsconfig(dirname(file))
  // The variable is the only way to tell its `require` hook, and is read as that is registered.
  if (tsconfig) process.env.TSX_TSCONFIG_PATH = tsconfig
  registerImport({ tsconfig: process.env.TSX_TSCONFIG_PATH })
  registerRequire()
  if (tsconfig) delete process.env.TSX_TSCONFIG_PATH
}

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

export async function loadRegistry(
  flags: RegistryFlags,
  registerTransform?: RegisterTransform,
): Promise<ReplayRegistry> {
  const file = resolve(flags.registry)
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) {
    throw new BitfabError(`There is no registry file at ${file}. Check --registry.`)
  }
  registerTypeScript(file)
  if (flags.transform) await (registerTransform?.() ?? import(projectTransform(file)))
  const module = await importFile(file).catch((cause: unknown) => {
    throw new Error(`Could not load the registry ${flags.registry}.`, { cause })
  })
  const registry = await defaultExport(module)
  if (isRecord(registry)) return registry as ReplayRegistry
  throw new BitfabError(
    `${flags.registry} must export its registry as the default: export default defineReplayRegistry({ name: { client, fn } }).`,
  )
}
