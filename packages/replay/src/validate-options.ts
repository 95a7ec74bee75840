import { BitfabError } from "@bitfab/core"
import { isRecord } from "@bitfab/core/integration"
import { toResolver } from "./mocking/overrides"
import { toJson } from "./output/to-json"
import { isCodeChangeFiles } from "./provenance/code-change-file"
import type { ReplayOptions } from "./types/options"

/** What an option must be, in words, and the test of it. */
type Rule = [expected: string, accepts: (value: unknown) => boolean]

const isText = (value: unknown): boolean => typeof value === "string"
const isFunction = (value: unknown): boolean => typeof value === "function"
/** A Unix socket is named by its path. */
const isHost = (value: unknown): boolean =>
  isText(value) && /^(\/.+|[^\s/*]+)$/.test(value as string)
const isWhole = (value: unknown, max: number): boolean =>
  Number.isInteger(value) && (value as number) >= 1 && (value as number) <= max

const flag: Rule = ["true or false", (value) => typeof value === "boolean"]
const text: Rule = ["a string", isText]
const id: Rule = ["an id", (value) => isText(value) && value !== ""]
const callback: Rule = ["a function", isFunction]

function whole(max?: number): Rule {
  const expected = max ? `a whole number from 1 to ${max}` : "a whole number, 1 or more"
  return [expected, (value) => isWhole(value, max ?? Number.POSITIVE_INFINITY)]
}

function ids(min: number): Rule {
  return [
    `an array of ${min} to 100 ids`,
    (value) =>
      Array.isArray(value) && value.length >= min && value.length <= 100 && value.every(isText),
  ]
}

function oneOf(...choices: string[]): Rule {
  const expected = choices.map((choice) => `"${choice}"`).join(" or ")
  return [expected, (value) => choices.includes(value as string)]
}

function recordOf(expected: string, accepts: Rule[1]): Rule {
  return [expected, (value) => isRecord(value) && Object.values(value).every(accepts)]
}

const CONCURRENCY_RULES = {
  primitive: oneOf("async", "process"),
  attempts: whole(100),
  maxConcurrency: whole(),
}

const RULES: Record<keyof ReplayOptions, Rule> = {
  limit: whole(5000),
  traceIds: ids(1),
  datasetId: id,
  datasetIds: ids(1),
  onlyWithAssertions: flag,
  conversations: flag,
  mock: oneOf("marked", "all", "none"),
  mockMatch: oneOf("arguments", "order"),
  mockIgnore: ["an array of key names", (value) => Array.isArray(value) && value.every(isText)],
  mockOverride: [
    "{ match, value }, a function, or an array of those",
    (value) => [value].flat().every((one) => isFunction(one) || isRecord(one)),
  ],
  reuseModels: flag,
  network: [
    '"open", or { allow: ["host", "host:port"] } with no scheme or path',
    (value) =>
      value === "open" ||
      (isRecord(value) &&
        Object.keys(value).length === 1 &&
        Array.isArray(value.allow) &&
        value.allow.every(isHost)),
  ],
  clock: oneOf("recorded", "live"),
  adaptInputs: callback,
  dbBranch: [
    "true, false or { minCu, maxCu, warmupSql }",
    (value) =>
      typeof value === "boolean" ||
      (isRecord(value) && Object.keys(value).every((key) => /^(minCu|maxCu|warmupSql)$/.test(key))),
  ],
  attempts: CONCURRENCY_RULES.attempts,
  maxConcurrency: CONCURRENCY_RULES.maxConcurrency,
  concurrency: ["{ attempts, maxConcurrency }; for a number, use maxConcurrency", isRecord],
  maxCostUsd: ["a number above 0", (value) => Number.isFinite(value) && (value as number) > 0],
  itemTimeoutMs: whole(2 ** 31 - 1),
  dryRun: flag,
  shard: [
    "{ index, count }, with index from 1 to count",
    (value) =>
      isRecord(value) && isWhole(value.count, 1000) && isWhole(value.index, value.count as number),
  ],
  runId: id,
  resume: id,
  force: flag,
  graders: recordOf("an object of functions, by name", isFunction),
  graderIds: ids(0),
  skipAssertionJudging: flag,
  baselineExperimentId: id,
  name: text,
  notes: text,
  metadata: recordOf("an object of strings", isText),
  experimentGroupId: id,
  codeChangeDescription: ["a string or null", (value) => value === null || isText(value)],
  codeChangeFiles: [
    "an array of { path, before, after }, or null",
    (value) => value === null || isCodeChangeFiles(value),
  ],
  onExperimentStart: callback,
  onItemStart: callback,
  onItemFinish: callback,
  onInterrupt: callback,
}

export const FIXED_AT_START = [
  "traceIds",
  "limit",
  "datasetId",
  "datasetIds",
  "attempts",
  "graderIds",
  "onlyWithAssertions",
  "conversations",
  "dryRun",
] as const

function checkFields(fields: object, rules: Record<string, Rule>, prefix = ""): void {
  for (const [name, value] of Object.entries(fields)) {
    if (value === undefined) continue
    if (!Object.hasOwn(rules, name)) {
      const known = Object.keys(rules).sort().join(", ")
      throw new BitfabError(`Unknown replay option "${prefix}${name}". Use one of: ${known}.`)
    }
    const [expected, accepts] = rules[name] as Rule
    if (accepts(value)) continue
    const given = isFunction(value) ? "a function" : toJson(value)?.slice(0, 80)
    throw new BitfabError(`The replay option ${prefix}${name} must be ${expected}. Got ${given}.`)
  }
}

function conflictIn(options: ReplayOptions): string | undefined {
  const { concurrency, resume, shard, runId } = options
  if (options.datasetId && options.datasetIds) return "Pass datasetId or datasetIds, not both."
  if (
    (concurrency?.attempts || concurrency?.maxConcurrency) &&
    (options.attempts || options.maxConcurrency)
  ) {
    return "Pass attempts and maxConcurrency either inside concurrency or beside it, not both."
  }
  if (Boolean(shard) !== Boolean(runId)) {
    return "shard and runId go together: give every shard of one run the same runId."
  }
  if (!resume) {
    return options.force ? "force only applies to a resume. Pass resume, or drop force." : undefined
  }
  if (shard) return "resume cannot be combined with shard. Run the shard again with its runId."
  const given = { ...options, attempts: options.attempts ?? concurrency?.attempts }
  const fixed = FIXED_AT_START.filter((name) => given[name])
  if (fixed.length === 0) return undefined
  return `resume cannot be combined with ${fixed.join(", ")}: the experiment fixed its selection when it started. Drop one or the other.`
}

/** Throws a `BitfabError` that names the first unknown, ill-typed or conflicting option. */
export function validateReplayOptions(options: ReplayOptions): void {
  if (!isRecord(options as unknown)) throw new BitfabError("Replay options must be an object.")
  checkFields(options, RULES)
  checkFields(options.concurrency ?? {}, CONCURRENCY_RULES, "concurrency.")
  for (const override of [options.mockOverride ?? []].flat()) toResolver(override)
  const conflict = conflictIn(options)
  if (conflict) throw new BitfabError(conflict)
}
