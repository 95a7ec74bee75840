import { hasReferences } from "@bitfab/core/shared"
import { badRequest, HttpError, overLimit } from "../../base/http/errors"
import { asObject, asObjects, type JsonObject } from "../../base/lib/json-values"
import { shareThread } from "../../base/lib/share-thread"
import type { Scope } from "../../base/scope"
import type { IngestRecord } from "../../traces/ingestion/records"
import { parseCallRecord } from "../official-clients/call-record"
import { storedFunctionNames } from "../stored-functions/queries"
import { parseSpanRecord } from "./parse-span"
import { parseTraceRecord } from "./parse-trace"
import type { SharedRequest } from "./shared-request"

const MAX_CARRIERS = 10_000
const MAX_CAUSES_SHOWN = 5

export interface Unpacked {
  records: IngestRecord[]
  /** Absent when every carrier was valid. */
  partialSuccess?: { rejectedSpans: number; errorMessage: string }
  /** For a request in the shared form, the id of each of its pieces. */
  pieceIds?: string[]
}

/** OTLP/JSON may leave out an empty list. */
function listOf(parent: unknown, name: string): unknown[] {
  const list = asObject(parent)[name] ?? []
  if (!Array.isArray(list)) throw badRequest(`${name} must be an array.`)
  return list
}

function carriersOf(body: JsonObject): JsonObject[] {
  if (!Array.isArray(body.resourceSpans)) {
    throw badRequest("The body must be OTLP/JSON, with a resourceSpans array.")
  }
  const carriers = body.resourceSpans
    .flatMap((resource) => listOf(resource, "scopeSpans"))
    .flatMap((scope) => listOf(scope, "spans"))
  if (carriers.length > MAX_CARRIERS) throw overLimit("The request", "records", MAX_CARRIERS)
  return carriers.map(asObject)
}

function attribute(carrier: JsonObject, name: string): unknown {
  return asObject(asObjects(carrier.attributes).find(({ key }) => key === name)?.value).stringValue
}

function parseCarrier(
  carrier: JsonObject,
  functionNames: Map<string, string>,
  shared: SharedRequest | undefined,
): IngestRecord[] {
  const operation = attribute(carrier, "bitfab.operation")
  const payload = attribute(carrier, "bitfab.payload")
  if (typeof operation !== "string" || typeof payload !== "string") {
    throw badRequest(
      "It lacks the string attributes bitfab.operation and bitfab.payload. Send plain OpenTelemetry spans to /v1/traces.",
    )
  }
  if (operation === "external_span") {
    return [shared && hasReferences(payload) ? shared.parseSpan(payload) : parseSpanRecord(payload)]
  }
  if (operation === "external_trace") return [parseTraceRecord(payload)]
  if (operation === "internal_trace") return parseCallRecord(payload, carrier, functionNames)
  throw badRequest(`The operation ${JSON.stringify(operation.slice(0, 100))} is unknown.`)
}

function partialSuccessOf(causes: string[]): Unpacked["partialSuccess"] {
  if (causes.length === 0) return undefined
  const shown = causes.slice(0, MAX_CAUSES_SHOWN)
  if (causes.length > shown.length) shown.push(`And ${causes.length - shown.length} more.`)
  return { rejectedSpans: causes.length, errorMessage: shown.join(" ") }
}

/** The records of each item. One that is refused has none, and its cause is added to `causes`. */
async function readEach<Item>(
  items: Item[],
  read: (item: Item) => IngestRecord[],
  causes: string[],
): Promise<IngestRecord[][]> {
  const records: IngestRecord[][] = []
  for (const item of items) {
    await shareThread()
    try {
      records.push(read(item))
    } catch (error) {
      if (!(error instanceof HttpError)) throw error
      causes.push(`Record ${records.push([])}: ${error.message}`)
    }
  }
  return records
}

/** Takes the records out of an OTLP/JSON envelope. An invalid one is rejected, and the rest are kept. */
export async function unpackCarriers(
  scope: Scope,
  body: JsonObject,
  shared?: SharedRequest,
): Promise<Unpacked> {
  const carriers = carriersOf(body)
  const hasCalls = carriers.some((each) => attribute(each, "bitfab.operation") === "internal_trace")
  const functionNames = hasCalls ? await storedFunctionNames(scope) : new Map()
  const causes: string[] = []
  await shared?.addPieces(body.pieces ?? [])
  let read = await readEach(carriers, (each) => parseCarrier(each, functionNames, shared), causes)
  if (shared) {
    await shared.resolve(scope, read.flat())
    read = await readEach(read, (records) => records.map((each) => shared.finish(each)), causes)
  }
  return {
    records: read.flat(),
    partialSuccess: partialSuccessOf(causes),
    pieceIds: shared?.pieceIds,
  }
}
