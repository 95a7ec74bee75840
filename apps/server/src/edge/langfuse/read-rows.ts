// Langfuse's API and web app write camelCase, and its exports to blob storage snake_case.

import type { ModelUsage } from "@bitfab/core"
import { isRecord } from "@bitfab/core/integration"
import { asObject, asObjects, asText, type JsonObject } from "../../base/lib/json-values"
import { shortText } from "../../traces/ingestion/record-fields"
import {
  compact,
  type ForeignSpan,
  type ForeignTrace,
  parseEmbedded,
  toUsage,
} from "../import/foreign"
import type { SpanIdentity } from "../import/refused-spans"
import { optionalId, pick, readTime, readValue, requireId } from "../import/row-fields"
import { Attributes, fieldOf } from "../otlp/attributes"
import { readContent } from "../otlp/content"
import { readToolName, readType, typeOfAiSdkOperation, typeOfKind } from "../otlp/conventions"

const TRACE_LABELS = ["userId", "environment", "release", "version", "tags"]
const OBSERVATION_LABELS = [
  "type",
  "level",
  "statusMessage",
  "version",
  "modelParameters",
  "promptName",
  "promptVersion",
  "completionStartTime",
  "costDetails",
]

function readMetadata(row: JsonObject): JsonObject {
  const metadata = readValue(row.metadata)
  return isRecord(metadata) ? metadata : compact({ metadata })
}

function readUsage(row: JsonObject): ModelUsage | undefined {
  const legacy = asObject(row.usage)
  const candidates = [
    toUsage(parseEmbedded(fieldOf(row, "usageDetails"))),
    (legacy.unit ?? "TOKENS") === "TOKENS" ? toUsage(legacy) : {},
    toUsage({
      input: fieldOf(row, "inputUsage") ?? fieldOf(row, "promptTokens"),
      output: fieldOf(row, "outputUsage") ?? fieldOf(row, "completionTokens"),
    }),
  ]
  // Every observation has these fields, with zeros where nothing was counted.
  const counts = candidates.find(({ inputTokens, outputTokens }) => inputTokens || outputTokens)
  const model = asText(row.model) ?? asText(fieldOf(row, "providedModelName"))
  return model || counts ? compact({ model, ...counts }) : undefined
}

/** Langfuse fills an input or an output from the attributes that it knows, and not always the right one. */
function orSent(stored: unknown, sent: unknown): unknown {
  const isBlank = stored === undefined || (isRecord(stored) && Object.keys(stored).length === 0)
  return isBlank && sent !== undefined ? sent : stored
}

export function observationIdentity(row: JsonObject): SpanIdentity {
  return {
    traceId: () => optionalId(row, "traceId"),
    id: () => optionalId(row, "id"),
    times: () => [readTime(row, "startTime"), readTime(row, "endTime")],
  }
}

export function readObservation(row: JsonObject, enclosingTraceId?: string): ForeignSpan {
  const metadata = readMetadata(row)
  // A span that came by OpenTelemetry keeps its attributes here.
  const attributes = new Attributes(asObject(parseEmbedded(metadata.attributes)))
  // Langfuse takes the AI SDK's outer span for a model call, and makes up usage for it.
  const type =
    typeOfAiSdkOperation(attributes.get("ai.operationId")) ??
    typeOfKind(row.type) ??
    readType(attributes, undefined)
  const isWrapper = type !== "llm" && typeOfKind(row.type) === "llm"
  const name = asText(row.name) ?? ""
  const sent = readContent(attributes, [], type)
  const message = asText(fieldOf(row, "statusMessage"))
  return {
    traceId: enclosingTraceId ?? requireId(row, "traceId"),
    id: requireId(row, "id"),
    parentId: optionalId(row, "parentObservationId"),
    isEntry: fieldOf(row, "isRootObservation") === true,
    traceFunctionKey: shortText(attributes.get("bitfab.trace_function_key")),
    name: type === "function" ? readToolName(attributes, name) : name,
    type,
    startedAtUs: readTime(row, "startTime"),
    endedAtUs: readTime(row, "endTime"),
    input: orSent(readValue(row.input), sent.input),
    output: orSent(readValue(row.output), sent.output),
    error: row.level === "ERROR" ? (message ?? "The observation has the level ERROR.") : null,
    usage: isWrapper ? undefined : readUsage(row),
    metadata: { ...metadata, langfuse: pick(row, OBSERVATION_LABELS) },
    trace: {
      name: shortText(fieldOf(row, "traceName")),
      sessionId: shortText(fieldOf(row, "sessionId")),
      metadata: pick(row, TRACE_LABELS),
    },
  }
}

export function readTrace(row: JsonObject): ForeignTrace {
  const scores = asObjects(row.scores).map((score) =>
    pick(score, ["name", "value", "stringValue", "comment"]),
  )
  return {
    id: requireId(row, "id"),
    name: asText(row.name),
    sessionId: shortText(fieldOf(row, "sessionId")),
    startedAtUs: readTime(row, "timestamp"),
    input: readValue(row.input),
    output: readValue(row.output),
    metadata: { ...pick(row, TRACE_LABELS), ...compact({ scores }), ...readMetadata(row) },
  }
}
