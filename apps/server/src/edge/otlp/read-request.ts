import { isRecord } from "@bitfab/core/integration"
import { badRequest, HttpError, overLimit } from "../../base/http/errors"
import { groupBy } from "../../base/lib/group-by"
import { asObject, type JsonObject } from "../../base/lib/json-values"
import { shortText } from "../../traces/ingestion/record-fields"
import { compact } from "../import/foreign"
import type { Reading } from "../import/reading"
import type { SpanIdentity } from "../import/refused-spans"
import { MAX_SPANS, requireConvertible } from "../import/span-limits"
import { type ImportedRecord, toSpanRecord } from "../import/to-records"
import { fieldOf, readKeyValues } from "./attributes"
import { type Origin, readSpan, spanIdentity } from "./read-span"

/** The second name of each pair is from before OTLP 1.0, and is what Tempo still writes. */
const RESOURCES = ["resourceSpans", "batches"]
const SCOPES = ["scopeSpans", "instrumentationLibrarySpans"]
const MAX_LABEL_CHARS = 80
/** Of each of a span's lists. OpenTelemetry's SDKs stop at 128 unless they are told otherwise. */
const MAX_ENTRIES = 50_000
/** Each span is stored with a copy of its resource and scope. */
const MAX_ORIGIN_CHARS = 100_000_000

function firstField(message: unknown, names: string[]): unknown {
  return names.map((name) => fieldOf(message, name)).find((value) => value !== undefined)
}

/** An empty list may be left out. */
function listOf(message: JsonObject, names: string[]): JsonObject[] {
  const list = firstField(message, names) ?? []
  if (Array.isArray(list) && list.every(isRecord)) return list
  throw badRequest(`${names[0]} must be an array of objects.`)
}

export function isTraceRequest(document: JsonObject): boolean {
  return firstField(document, RESOURCES) !== undefined
}

function spansOf(request: JsonObject): [JsonObject, Origin][] {
  return listOf(request, RESOURCES).flatMap((group) => {
    const resource = readKeyValues(asObject(group.resource).attributes)
    return listOf(group, SCOPES).flatMap((scoped) => {
      const { name, version } = asObject(firstField(scoped, ["scope", "instrumentationLibrary"]))
      const origin = { resource, scope: compact({ name, version }) }
      return listOf(scoped, ["spans"]).map((span): [JsonObject, Origin] => [span, origin])
    })
  })
}

function refuseTooLarge(spans: [JsonObject, Origin][]): void {
  if (spans.length > MAX_SPANS) throw overLimit("The request", "spans", MAX_SPANS)
  let chars = 0
  for (const [origin, sharing] of groupBy(spans, ([, shared]) => shared)) {
    chars += JSON.stringify(origin).length * sharing.length
    if (chars <= MAX_ORIGIN_CHARS) continue
    throw new HttpError(413, "The resources, counted once for each span, are larger than 100 MB.")
  }
}

function requireFewEntries(span: JsonObject): void {
  for (const name of ["attributes", "events", "links"]) {
    const list = span[name]
    if (Array.isArray(list) && list.length > MAX_ENTRIES) throw overLimit("It", name, MAX_ENTRIES)
  }
}

/** Names a span in a message about its fault. */
export function spanLabel(name: unknown, id: unknown, noun = "span"): string {
  const quote = (value: unknown): string => JSON.stringify(shortText(value, MAX_LABEL_CHARS) ?? "")
  return `${noun} ${quote(name)} (id ${quote(id)})`
}

/** For a request whose spans are not yet in OTLP's JSON form. */
interface SpanEncoding {
  decode?(sent: JsonObject): JsonObject
  /** Names a span that could not be decoded. */
  labelOf?(sent: JsonObject): string
  identityOf?(sent: JsonObject): SpanIdentity
}

/**
 * Reads an `ExportTraceServiceRequest` in its JSON form. Throws a 400, before anything is stored,
 * if it is not shaped like one.
 */
export async function readTraceRequest(
  request: JsonObject,
  reading: Reading,
  { decode, labelOf, identityOf }: SpanEncoding = {},
): Promise<void> {
  const spans = spansOf(request)
  refuseTooLarge(spans)
  for (const [sent, origin] of spans) {
    const readDecoded = async (): Promise<ImportedRecord[]> => {
      const span = decode?.(sent) ?? sent
      const read = (): ImportedRecord[] => {
        requireFewEntries(span)
        requireConvertible(span)
        return [toSpanRecord(readSpan(span, origin))]
      }
      await reading.add(spanLabel(span.name, fieldOf(span, "spanId")), read, spanIdentity(span))
      return []
    }
    await reading.add(labelOf?.(sent) ?? "", readDecoded, identityOf?.(sent))
  }
}
