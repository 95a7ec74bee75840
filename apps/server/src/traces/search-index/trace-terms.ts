import type { SpanRow, TraceRow } from "../../base/db/tables/traces"
import { scalarPairs, toText } from "../../base/lib/exact-json"
import { distinct } from "../../base/lib/id-lists"
import { metadataOf } from "../queries"
import { exactContent } from "../spans/span-shapes"
import { functionTerm, metadataTerm, namePartTerms, nameWordTerms, wordTerms } from "./terms"

const MAX_CHARS_PER_TRACE = 200_000
const MAX_CHARS_PER_FIELD = 32_000
const MAX_WORDS = 5000
const MAX_METADATA_PAIRS = 1000

/** The distinct strings of a trace. An agent repeats its whole history in every model call. */
class TextCollector {
  readonly texts = new Set<string>()
  room = MAX_CHARS_PER_TRACE
  #fieldRoom = 0

  addField(value: unknown): void {
    this.#fieldRoom = Math.min(this.room, MAX_CHARS_PER_FIELD)
    this.#add(value)
  }

  #add(value: unknown): void {
    if (value === null || value === undefined || this.#fieldRoom <= 0) return
    if (typeof value === "object") {
      for (const [key, child] of Object.entries(value)) {
        if (!Array.isArray(value)) this.#add(key)
        this.#add(child)
      }
      return
    }
    const whole = toText(value)
    const text = whole.slice(0, this.#fieldRoom)
    if (this.texts.has(whole) || this.texts.has(text)) return
    this.texts.add(text)
    this.room -= text.length + 1
    this.#fieldRoom -= text.length + 1
  }
}

/** The terms that find a trace. Pass the most important spans first, since the text is capped. */
export function traceTerms(
  trace: Pick<TraceRow, "name" | "traceFunctionKey" | "sessionId" | "metadata">,
  spans: Pick<SpanRow, "name" | "payload">[],
): string[] {
  const name = trace.name ?? trace.traceFunctionKey ?? ""
  const metadata = metadataOf(trace)
  const collector = new TextCollector()
  collector.addField([name, trace.sessionId, metadata])
  for (const span of spans) {
    if (collector.room <= 0) break
    const { error, output, input, content, prompt } = exactContent(span)
    for (const field of [span.name, error, output, input, content, prompt])
      collector.addField(field)
  }
  const terms = [
    functionTerm(trace.traceFunctionKey ?? ""),
    ...nameWordTerms(name),
    ...namePartTerms(name),
    ...scalarPairs(metadata).slice(0, MAX_METADATA_PAIRS).map(metadataTerm),
    ...wordTerms([...collector.texts].join(" ")).slice(0, MAX_WORDS),
  ]
  return distinct(terms)
}
