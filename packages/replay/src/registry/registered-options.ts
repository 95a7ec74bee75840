import { BitfabError, errorMessage } from "@bitfab/core"
import { isRecord } from "@bitfab/core/integration"
import type { ReplayOptions } from "../types/options"
import { validateReplayOptions } from "../validate-options"
import type { Pipeline } from "./pipeline"
import { COMMAND_OPTIONS, type ReplayRegistryContext } from "./types"

function checkLayer(layer: ReplayOptions): void {
  const reserved = isRecord(layer as unknown) && COMMAND_OPTIONS.find((name) => name in layer)
  if (reserved) throw new BitfabError(`"${reserved}" is the command's to set, so remove it.`)
  validateReplayOptions(layer)
  if (layer.traceIds && (layer.datasetId || layer.datasetIds)) {
    throw new BitfabError("Select with traceIds or with a dataset, not both.")
  }
}

/** With the numbers in `concurrency` spread out, so that a later layer can set each by itself. */
function readLayer(layer: ReplayOptions, source: string): ReplayOptions {
  try {
    checkLayer(layer)
  } catch (cause) {
    throw new BitfabError(`In ${source}: ${errorMessage(cause)}`)
  }
  const { concurrency: { primitive, ...numbers } = {}, ...options } = layer
  return { ...options, ...numbers, ...(primitive && { concurrency: { primitive } }) }
}

/** `over` wins, option by option. A selection replaces the whole selection, and metadata adds up. */
export function mergeOptions(base: ReplayOptions, over: ReplayOptions): ReplayOptions {
  const { traceIds: _ids, datasetId: _one, datasetIds: _many, limit: _limit, ...unselected } = base
  const given = Object.entries(over).filter(([, value]) => value !== undefined)
  return {
    ...(over.traceIds || over.datasetId || over.datasetIds ? unselected : base),
    ...Object.fromEntries(given),
    ...(base.metadata && over.metadata && { metadata: { ...base.metadata, ...over.metadata } }),
  }
}

/** A pipeline's `options`, beneath what its `optionsFactory` returns. */
export async function registeredOptions(
  { name, options = {}, optionsFactory = () => ({}) }: Pipeline,
  context: ReplayRegistryContext,
): Promise<ReplayOptions> {
  return mergeOptions(
    readLayer(options, `the options of "${name}"`),
    readLayer(await optionsFactory(context), `the result of the optionsFactory of "${name}"`),
  )
}
