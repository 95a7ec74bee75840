import type { Recorder } from "../capture/recorder"
import { defineSpan, type SpanDefinition } from "../capture/span-definition"
import { readLimit } from "../delivery/read-limit"
import { BitfabError } from "../errors/bitfab-error"
import type { SpanOptions } from "../types/span"
import type { Site } from "./site"
import type { TraceOptions } from "./types"

const DEFAULT_MAX_SPANS = 500
const BAML_CLIENT = /(^|\/)baml_client\//
const BAML_FUNCTION = /^Baml(Async|Sync)Client\.[A-Z]/

/** A root's options, checked once and shared by all of its calls. */
export class RootSettings {
  readonly maxDepth: number
  readonly maxSpans: number
  readonly mockOnReplayDefault: boolean
  private readonly excluded: ReadonlySet<string>
  private readonly includeWrappers: boolean
  private readonly definitions = new Map<Site, SpanDefinition | undefined>()

  constructor(
    { config }: Recorder,
    readonly traceFunctionKey: string,
    options: TraceOptions,
  ) {
    const maxSpans = options.maxCapturedSubtreeSpans ?? config.maxCapturedSubtreeSpans
    this.maxDepth = checkLimit("maxDepth", options.maxDepth) ?? Number.POSITIVE_INFINITY
    this.maxSpans =
      checkLimit("maxCapturedSubtreeSpans", maxSpans) ??
      readLimit("BITFAB_MAX_CAPTURED_SUBTREE_SPANS", DEFAULT_MAX_SPANS, Number.MAX_SAFE_INTEGER)
    this.mockOnReplayDefault = options.mockOnReplayDefault === true
    if (typeof options.exclude === "string") {
      throw new BitfabError(`\`exclude\` takes a list of names: exclude: ["${options.exclude}"].`)
    }
    this.excluded = new Set(options.exclude)
    this.includeWrappers = options.includeWrappers === true
  }

  /** The span that a discovered function gets, unless it is left out. */
  definitionFor(site: Site): SpanDefinition | undefined {
    if (!this.definitions.has(site)) this.definitions.set(site, this.define(site))
    return this.definitions.get(site)
  }

  private define({ qualifiedName, name, file, isWrapper }: Site): SpanDefinition | undefined {
    if (this.excluded.has(name) || this.excluded.has(qualifiedName)) return undefined
    if (isWrapper && !this.includeWrappers) return undefined
    // BAML generates its client into the project. Its functions are model calls; the rest is not
    // the user's code.
    const isBaml = BAML_CLIENT.test(file)
    if (isBaml && !BAML_FUNCTION.test(qualifiedName)) return undefined
    const span: SpanOptions = isBaml
      ? { name, type: "llm" }
      : { name: qualifiedName, type: "function" }
    return defineSpan(this.traceFunctionKey, { ...span, instrumentation: "trace" }, name)
  }
}

function checkLimit(option: string, value: number | undefined): number | undefined {
  if (value === undefined || value === Number.POSITIVE_INFINITY) return value
  if (Number.isInteger(value) && value >= 0) return value
  throw new BitfabError(`\`${option}\` must be a whole number from 0, or Infinity, not ${value}.`)
}
