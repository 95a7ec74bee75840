import type { BitfabApi } from "@bitfab/api"
import { BitfabError } from "@bitfab/core"
import { isRecord } from "@bitfab/core/integration"
import { warn } from "../output/warn"
import { readCodeChangeFile } from "../provenance/code-change-file"
import type { Pipeline } from "../registry/pipeline"
import { mergeOptions, registeredOptions } from "../registry/registered-options"
import type { ReplayOptions } from "../types/options"
import { FIXED_AT_START } from "../validate-options"
import { isJson, parseExactJson } from "./exact-json"
import type { Flags } from "./flags"
import { parseFile } from "./read-text"

const DEFAULT_LIMIT = 10
const MAX_TRACE_IDS = 100
const MAX_METADATA_CHARACTERS = 500

/** An id that is too long for a number stays text, and so keeps its digits. */
function paramValue(text: string): unknown {
  const isLongInteger = /^-?\d+$/.test(text) && !Number.isSafeInteger(Number(text))
  return isJson(text) && !isLongInteger ? JSON.parse(text) : text
}

export function readParams({ params: path, param = [] }: Flags): Record<string, unknown> {
  const fromFile = path ? parseFile(path, parseExactJson).value : {}
  if (!isRecord(fromFile)) throw new BitfabError(`${path} must hold a JSON object, for --params.`)
  const fromFlags = param.map(([name, text]) => [name, paramValue(text)])
  return { ...fromFile, ...Object.fromEntries(fromFlags) }
}

function codeChangeOptions({ codeChange }: Flags): ReplayOptions {
  if (codeChange === undefined) return {}
  if (codeChange === false) return { codeChangeDescription: null, codeChangeFiles: null }
  const { description, files } = readCodeChangeFile(codeChange)
  return { codeChangeDescription: description, codeChangeFiles: files }
}

/** `--allow` adds to the registry's hosts. */
function networkOption(
  { network, allow }: Flags,
  registered: ReplayOptions,
): ReplayOptions["network"] {
  if (!allow) return network
  const known = typeof registered.network === "object" ? registered.network.allow : []
  return { allow: [...known, ...allow] }
}

function flagOptions(flags: Flags, registered: ReplayOptions): ReplayOptions {
  const { traceIds, datasetIds, onlyWithAssertions, attempts, dryRun, mock, mockMatch } = flags
  const { resume, force, shard, runId, graderIds, skipAssertionJudging } = flags
  return {
    ...{ traceIds, datasetIds, onlyWithAssertions, attempts, dryRun, mock, mockMatch },
    ...{ resume, force, shard, runId, graderIds, skipAssertionJudging },
    ...codeChangeOptions(flags),
    mockIgnore: flags.mockIgnore && [...(registered.mockIgnore ?? []), ...flags.mockIgnore],
    conversations: flags.conversations,
    reuseModels: flags.reuseModels,
    network: networkOption(flags, registered),
    clock: flags.clock,
    maxCostUsd: flags.maxCost,
    concurrency: flags.isolate ? undefined : { primitive: "async" },
    maxConcurrency: flags.concurrency,
    itemTimeoutMs: flags.itemTimeout,
    dbBranch: flags.dbBranch && (registered.dbBranch || true),
    baselineExperimentId: flags.baseline,
    name: flags.name,
    notes: flags.notes,
    metadata: flags.metadata && Object.fromEntries(flags.metadata),
    experimentGroupId: flags.experimentGroupId,
  }
}

/** The values may be secrets, so only the names go with the experiment. */
function paramNames(params: object): ReplayOptions {
  const names = Object.keys(params).sort().join(",").slice(0, MAX_METADATA_CHARACTERS)
  return names ? { metadata: { "bitfab.params": names } } : {}
}

async function firstMembers(
  api: BitfabApi,
  datasetIds: readonly string[],
  limit: number,
): Promise<string[] | undefined> {
  const lists = await Promise.all(datasetIds.map((id) => api.datasets.listTraces(id)))
  const members = [...new Set(lists.flatMap(({ traceIds }) => traceIds))].sort()
  if (limit >= members.length) return undefined
  if (limit <= MAX_TRACE_IDS) return members.slice(0, limit)
  throw new BitfabError(
    `With a dataset, --limit takes up to ${MAX_TRACE_IDS} traces, or all ${members.length}. Lower it, or drop it.`,
  )
}

async function applyLimit(
  api: BitfabApi,
  { limit: registeredLimit, ...options }: ReplayOptions,
  limit: number | undefined,
): Promise<ReplayOptions> {
  const datasetIds = options.datasetId ? [options.datasetId] : options.datasetIds
  if (options.traceIds) return { ...options, traceIds: options.traceIds.slice(0, limit) }
  if (!datasetIds) return { ...options, limit: limit ?? registeredLimit ?? DEFAULT_LIMIT }
  return limit ? { ...options, traceIds: await firstMembers(api, datasetIds, limit) } : options
}

/** Flags beat the `optionsFactory`, which beats `options`. */
export async function resolveReplayOptions(
  api: BitfabApi,
  pipeline: Pipeline,
  flags: Flags,
  params: Record<string, unknown>,
): Promise<ReplayOptions> {
  if ((flags.params || flags.param) && !pipeline.optionsFactory) {
    warn(`"${pipeline.name}" has no optionsFactory, so nothing reads its parameters.`)
  }
  const registered = await registeredOptions(pipeline, { params })
  const layers = [paramNames(params), registered, flagOptions(flags, registered)]
  const options = layers.reduce(mergeOptions)
  if (flags.resume) {
    for (const name of FIXED_AT_START) delete options[name]
    return options
  }
  if (options.dryRun && (flags.gate || flags.junit || flags.markdown)) {
    throw new BitfabError(`"${pipeline.name}" sets dryRun, so it has nothing to gate or report.`)
  }
  return applyLimit(api, options, flags.limit)
}
