import { findStubs, SPAN_TYPES } from "@bitfab/core/integration"
import { toFlag } from "../../base/db/columns"
import type { SpanRow } from "../../base/db/tables/traces"
import { parseExactly, toText } from "../../base/lib/exact-json"
import type { JsonObject } from "../../base/lib/json-values"
import { cutText } from "../../base/lib/text-window"
import {
  asUuid,
  experimentIdOf,
  functionKey,
  MAX_NAME_CHARS,
  optionalRawId,
  publicId,
  readPayload,
  requireObject,
  requireRawId,
  shortText,
} from "../../traces/ingestion/record-fields"
import { KEY_RANK, type RootFacts, type SpanRecord } from "../../traces/ingestion/records"
import { parseMicroseconds } from "../../traces/microseconds"
import type { ReceivedSpanData } from "../../traces/spans/span-content"
import { isContentWithheld, readContent, thrownMessage } from "../../traces/spans/span-content"
import { tagsOf } from "../../traces/spans/span-tags"
import { isOpenAiModelSpan, readModelCalls } from "../../traces/usage/model-calls"

const PREVIEW_CHARS = 300

function spanType(data: ReceivedSpanData): string {
  if (isOpenAiModelSpan(data)) return "llm"
  return SPAN_TYPES.find((type) => type === data.type) ?? "custom"
}

/** Clocks that tick in milliseconds tie often: a root then goes first, then what ended first. */
function startOrder(
  span: Pick<SpanRow, "id" | "parentRawId" | "startedAtUs" | "endedAtUs">,
): string {
  const sortable = (us: number | null): string => String(us ?? 0).padStart(16, "0")
  const depth = span.parentRawId === null ? "0" : "1"
  return sortable(span.startedAtUs) + depth + sortable(span.endedAtUs) + span.id.replaceAll("-", "")
}

function preview(value: unknown): string | null {
  return value === undefined ? null : cutText(toText(value), PREVIEW_CHARS)
}

function inputProblem(data: ReceivedSpanData): string | null {
  if (isContentWithheld(data)) return "Its input was withheld by a capture plan."
  const { input, input_meta, input_serialized } = data
  const [path] = findStubs({ input, input_meta, input_serialized })
  if (path === undefined) return null
  return `Its input was not recorded in full: ${cutText(path, 200)} is a stub. Replace it with adaptInputs.`
}

export function rootFacts(payload: unknown): RootFacts {
  const { input, output, error, data } = readContent(payload)
  return {
    inputPreview: preview(Array.isArray(input) && input.length === 1 ? input[0] : input),
    outputPreview: preview(error ?? output),
    inputProblem: inputProblem(data),
  }
}

function traceKey(
  payload: JsonObject,
  ownKey: string | null,
  isRoot: boolean,
): Pick<SpanRecord, "traceFunctionKey" | "keyRank"> {
  const rootKey =
    (isRoot ? ownKey : null) ?? functionKey(payload.rootTraceFunctionKey, "rootTraceFunctionKey")
  if (rootKey) return { traceFunctionKey: rootKey, keyRank: KEY_RANK.root }
  return { traceFunctionKey: ownKey, keyRank: ownKey ? KEY_RANK.childSpan : KEY_RANK.none }
}

/** Reads the JSON text of an `external_span` record. Throws a 400 that names its fault. */
export function parseSpanRecord(received: string): SpanRecord {
  const { text, payload } = readPayload(received)
  const raw = requireObject(payload.rawSpan, "rawSpan")
  const data: ReceivedSpanData = requireObject(raw.span_data, "rawSpan.span_data")
  const ownTraceId = payload.sourceTraceId ?? raw.trace_id ?? payload.traceId
  const sourceTraceId = requireRawId(ownTraceId, "sourceTraceId")
  const traceId = publicId(payload.traceId, "traceId", sourceTraceId)
  const rawId = optionalRawId(requireRawId(raw.id, "rawSpan.id"), "rawSpan.id") as string
  const ownKey = functionKey(payload.traceFunctionKey)
  const id = publicId(payload.id, "id", rawId, traceId)
  const parentRawId = optionalRawId(raw.parent_id, "rawSpan.parent_id")
  const startedAtUs = parseMicroseconds(raw.started_at)
  const endedAtUs = parseMicroseconds(raw.ended_at)
  const { traceFunctionKey, keyRank } = traceKey(payload, ownKey, parentRawId === null)
  // Outside a replay, a child's experiment is its own, and does not make its trace part of one.
  const setsTraceExperiment = parentRawId === null || Boolean(raw.input_source_span_id)
  return {
    kind: "span",
    traceId,
    sourceTraceId,
    traceFunctionKey,
    keyRank,
    experimentId: setsTraceExperiment ? experimentIdOf(payload) : null,
    startedAtUs,
    endedAtUs,
    span: {
      traceId,
      id,
      rawId,
      parentRawId,
      ancestorRawId: optionalRawId(
        raw.nearest_captured_ancestor_id,
        "nearest_captured_ancestor_id",
      ),
      traceFunctionKey: ownKey,
      name: shortText(data.name ?? data.function_name ?? ownKey ?? data.type, MAX_NAME_CHARS),
      type: spanType(data),
      startedAtUs,
      endedAtUs,
      startOrder: startOrder({ id, parentRawId, startedAtUs, endedAtUs }),
      hasError: toFlag(thrownMessage(raw) !== null),
      mocked: toFlag(payload.mocked === true),
      tags: tagsOf(data.metadata),
      payloadChars: text.length,
      payload: text,
    },
    sourceSpanId: asUuid(raw.input_source_span_id),
    calls: readModelCalls(data),
    root: parentRawId === null ? rootFacts(parseExactly(text, payload)) : undefined,
  }
}
