import { BitfabError } from "@bitfab/core"
import { checkMockSetting, checkOptions } from "@bitfab/core/integration"
import { effectSpan, type Scope } from "./effect"
import type { RivetEffectType, RivetIntegrationOptions } from "./types"

const OPTIONS = ["mockEffectsOnReplay", "mockToolsOnReplay", "mockModelsOnReplay"]
const TYPES: unknown[] = ["read", "write", "model"]

export function checkRivetOptions(options: RivetIntegrationOptions): void {
  checkOptions("The Rivet integration", options, OPTIONS)
  const { mockEffectsOnReplay: types = true } = options
  if (typeof types === "boolean") return
  if (Array.isArray(types) && types.every((type) => TYPES.includes(type))) return
  throw new BitfabError(
    'mockEffectsOnReplay must be true, false, or a list of "read", "write" and "model".',
  )
}

export function checkEffect(scope: Scope, name: string, type: RivetEffectType): void {
  if (!TYPES.includes(type)) {
    throw new BitfabError(`The type of the effect "${name}" must be "read", "write" or "model".`)
  }
  checkMockSetting(effectSpan(scope, name, type).mockOnReplay, `The effect "${name}"`)
}
