// Langfuse's API and web app write camelCase, and its exports to blob storage snake_case.

import type { ModelUsage } from "@bitfab/core"
import { isRecord } from "@bitfab/core/integration"
import { badRequest } from "../../base/http/errors"
import { toText } from "../../base/lib/exact-json"
import { asObject, asObjects, asText, type JsonObject } from "../../base/lib/json-values"
import { shortText } from "../../traces/ingestion/record-fields"
import { parseMicroseconds } from "../../traces/microseconds"
import {
  compact,
  type ForeignSpan,
  type ForeignTrace,
  parseEmbedded,
  toUsage,
} from "../import/foreign"
import { fieldOf } from "../otlp/attributes"
import { typeOfAiSdkOperation, typeOfKind } from "../otlp/conventions"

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

function pick(row: JsonObject, names: string[]): JsonObject {
  return compact(Object.fromEntries(names.map((name) => [name, fieldOf(row, name)])))
}

function optionalId(row: JsonObject, name: string): string | null {
  const id = fieldOf(row, name)
  return typeof id === "string" || typeof id === "number" ? asText(toText(id)) : null
}

function requireId(row: JsonObject, name: string): string {
  const id = optionalId(row, name)
  if (id === null) throw badRequest(`${name} is missing.`)
  return id
}

function readTime(row: JsonObject, name: string): number | null {
  const time = fieldOf(row, name) ?? ""
  const us = parseMicroseconds(time)
  if (us !== null || time === "") return us
  throw badRequest(
    `${name} must be a time such as 2026-01-31T09:30:00Z, not ${shortText(toText(time), 40)}.`,
  )
}

/** Langfuse writes null, or in some exports empty text, for a value that it never received. */
function readValue(value: unknown): unknown {
  return (value ?? "") === "" ? undefined : parseEmbedded(value)
}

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

export function readObservation(row: JsonObject, enclosingTraceId?: string): ForeignSpan {
  const metadata = readMetadata(row)
  const attributes = asObject(parseEmbedded(metadata.attributes))
  // Langfuse takes the AI SDK's outer span for a model call, and makes up usage for it.
  const type =
    typeOfAiSdkOperation(attributes["ai.operationId"]) ?? typeOfKind(row.type) ?? "custom"
  const isWrapper = type !== "llm" && typeOfKind(row.type) === "llm"
  const toolName = asText(attributes["gen_ai.tool.name"] ?? attributes["ai.toolCall.name"])
  const message = asText(fieldOf(row, "statusMessage"))
  return {
    traceId: enclosingTraceId ?? requireId(row, "traceId"),
    id: requireId(row, "id"),
    parentId: optionalId(row, "parentObservationId"),
    isEntry: fieldOf(row, "isRootObservation") === true,
    traceFunctionKey: shortText(attributes["bitfab.trace_function_key"]),
    name: (type === "function" ? toolName : null) ?? asText(row.name) ?? "",
    type,
    startedAtUs: readTime(row, "startTime"),
    endedAtUs: readTime(row, "endTime"),
    input: readValue(row.input),
    output: readValue(row.output),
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
