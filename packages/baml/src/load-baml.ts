import { BitfabError, type UserValue } from "@bitfab/core"
import type { BamlCollector, BamlStreamLike } from "./types"

/** The parts of `@boundaryml/baml` that are used here. */
export interface BamlModule {
  Collector: new (name?: string) => BamlCollector
  BamlRuntime: { fromFiles(root: string, files: UserValue, env: UserValue): UserValue }
  BamlStream: { prototype: Pick<BamlStreamLike, "toStreamable"> }
  toBamlError(error: unknown): unknown
}

const REGISTERED = Symbol.for("bitfab.baml")

// The name is a variable, so that a bundler does not look for a package that may not be installed.
const PACKAGE = ["@boundaryml", "baml"].join("/")

export const CANNOT_LOAD =
  `${PACKAGE} could not be loaded. Install it; in bundled code, also import ` +
  `"@bitfab/sdk/baml" (or "@bitfab/baml/register") once.`

let imported: Promise<BamlModule | undefined> | undefined

export function registerBaml(baml: BamlModule): void {
  Reflect.set(globalThis, REGISTERED, baml)
}

export async function loadBaml(): Promise<BamlModule | undefined> {
  const registered = Reflect.get(globalThis, REGISTERED)
  if (registered) return registered
  imported ??= import(/* webpackIgnore: true */ /* @vite-ignore */ PACKAGE).then(
    (namespace) => namespace.default ?? namespace,
    () => undefined,
  )
  return imported
}

export async function requireBaml(): Promise<BamlModule> {
  const baml = await loadBaml()
  if (!baml) throw new BitfabError(CANNOT_LOAD)
  return baml
}
