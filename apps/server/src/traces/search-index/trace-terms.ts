import type { TraceRow } from "../../base/db/tables/traces"
import { scalarPairs } from "../../base/lib/exact-json"
import { metadataOf } from "../queries"
import {
  callTerm,
  fold,
  functionTerm,
  metadataTerm,
  namePartTerms,
  nameWordTerms,
  UNINDEXED_TERM,
} from "./terms"
import { addTextTerms } from "./text-terms"
import type { SearchedTrace, TracePart } from "./trace-texts"

/** This bounds memory, and cuts nothing off: a search reads a trace that has more. */
const MAX_TEXT_TERMS = 500_000
/** Text is split in large pieces, because most of its words repeat within one. */
const CHARS_PER_SPLIT = 1_000_000

/** Gathers the terms that find one trace. */
export class TraceTerms {
  readonly #spanNames = new Set<string>()
  readonly #textTerms = new Set<string>()
  #text = ""

  constructor(private readonly trace: SearchedTrace & Pick<TraceRow, "rootSpanId">) {}

  add({ span, fields }: TracePart): void {
    if (span?.name && span.id !== this.trace.rootSpanId) this.#spanNames.add(span.name)
    for (const [, texts] of fields) {
      for (const text of texts) {
        this.#text += ` ${text}`
        if (this.#text.length > CHARS_PER_SPLIT) this.#splitText()
      }
    }
  }

  list(): string[] {
    this.#splitText()
    const { trace } = this
    const name = trace.name ?? trace.traceFunctionKey ?? ""
    return [
      functionTerm(trace.traceFunctionKey ?? ""),
      ...new Set([...nameWordTerms(name), ...namePartTerms(name)]),
      ...scalarPairs(metadataOf(trace)).map(metadataTerm),
      ...[...this.#spanNames].map(callTerm),
      ...(this.#textTerms.size > MAX_TEXT_TERMS ? [UNINDEXED_TERM] : this.#textTerms),
    ]
  }

  #splitText(): void {
    if (this.#textTerms.size <= MAX_TEXT_TERMS) addTextTerms(this.#textTerms, fold(this.#text))
    this.#text = ""
  }
}
