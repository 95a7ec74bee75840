import type { Justification } from "@bitfab/api/contract"
import { z } from "zod"
import { cutText } from "../../base/lib/text-window"
import type { SpanView } from "../../traces/spans/span-view"
import { quotableFields } from "./quotable-fields"

const MAX_QUOTES = 50
const MAX_QUOTE_CHARS = 2000

export const citedQuotes = z.array(
  z.object({
    spanId: z.string(),
    quote: z.string().describe("A short passage copied exactly from one field of that span"),
  }),
)

interface Quote {
  span: SpanView
  /** The field of the span that holds the text. */
  field: string
  text: string
}

function withoutSpace(text: string): string {
  return text.replace(/\s+/g, "")
}

/** A model may quote the JSON it was shown, or a string within it, and may space either its own way. */
function holds(value: unknown, wanted: string): boolean {
  let isInAString = false
  const json = JSON.stringify(value, (_key, inner: unknown) => {
    isInAString ||= typeof inner === "string" && withoutSpace(inner).includes(wanted)
    return inner
  })
  return isInAString || withoutSpace(json).includes(wanted)
}

/** Keeps the quotes whose span exists and holds them. */
export function verifyQuotes(spans: SpanView[], cited: z.output<typeof citedQuotes>): Quote[] {
  const spansById = new Map(spans.map((span) => [span.id, span]))
  return cited.slice(0, MAX_QUOTES).flatMap(({ spanId, quote }) => {
    const span = spansById.get(spanId)
    const wanted = withoutSpace(quote)
    if (!span || !wanted) return []
    const fields = [...quotableFields(span), ["name", span.name ?? ""] as const]
    const [field] = fields.find(([, value]) => holds(value, wanted)) ?? []
    return field ? { span, field, text: cutText(quote, MAX_QUOTE_CHARS) } : []
  })
}

export function toJustification(quotes: Quote[]): Justification {
  return quotes.map(({ span, text }) => ({ spanId: span.id, text }))
}
