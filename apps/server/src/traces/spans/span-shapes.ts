import type {
  CapturedSpan,
  ListedSpan,
  SpanDetail,
  SpanField,
  SpanOutline,
  TextWindow,
} from "@bitfab/api/contract"
import { isRecord } from "@bitfab/core/integration"
import { toText } from "../../base/lib/exact-json"
import { asObject, asText } from "../../base/lib/json-values"
import { textWindow } from "../../base/lib/text-window"
import { formatOptionalTime } from "../microseconds"
import { tokensOf } from "../queries"
import type { ParentLink } from "./parent-links"
import { readContent, type SpanContent } from "./span-content"
import type { FullSpan, SpanHead } from "./span-queries"
import { type Payload, parsePayload } from "./stored-spans"

type LinkedHead = SpanHead & ParentLink

/** For responses, which keep every digit of a long integer. */
export function exactContent(span: Payload): SpanContent {
  return readContent(parsePayload(span))
}

export function toSpanIdentity(span: LinkedHead): Omit<ListedSpan, "metadata" | SpanField> {
  return {
    id: span.id,
    traceId: span.traceId,
    parentSpanId: span.parentId,
    name: span.name,
    type: span.type,
    startedAt: formatOptionalTime(span.startedAtUs),
    endedAt: formatOptionalTime(span.endedAtUs),
  }
}

export function toSpanOutline(span: LinkedHead): SpanOutline {
  return {
    id: span.id,
    parentSpanId: span.parentId,
    parentMissing: span.parentMissing,
    name: span.name,
    type: span.type,
    startedAtUs: span.startedAtUs,
    endedAtUs: span.endedAtUs,
    hasError: span.hasError === 1,
    mocked: span.mocked === 1,
    model: span.model,
    tokens: tokensOf(span),
    costUsd: span.costUsd,
  }
}

export function toCapturedSpan(span: FullSpan, content = exactContent(span)): CapturedSpan {
  const { metrics, metadata, name } = content.data
  const tokens = tokensOf(span)
  return {
    ...toSpanIdentity(span),
    name: asText(name) ?? span.name,
    type: span.type ?? "custom",
    input: content.input ?? null,
    output: content.output ?? null,
    contexts: content.contexts,
    prompt: content.prompt,
    metadata: asObject(metadata),
    metrics: isRecord(metrics) ? metrics : tokens && { tokens, costUsd: span.costUsd },
    errors: content.errors,
  }
}

export function toSpanDetail(span: FullSpan): SpanDetail {
  const content = exactContent(span)
  return {
    ...toSpanOutline(span),
    ...toCapturedSpan(span, content),
    traceFunctionKey: span.traceFunctionKey,
    thrown: content.thrown,
    stack: asText(content.data.error_stack),
    inputMeta: content.inputMeta,
    outputMeta: content.outputMeta,
    content: content.content,
    reasoning: content.reasoning,
    nestedTraceId: asText(content.data.nested_trace_id),
    enclosingTraceId: asText(content.data.enclosing_trace_id),
  }
}

/** Null when the span lacks the field. A null input or output is a value, and is shown. */
export function fieldWindow(
  content: SpanContent,
  field: SpanField,
  { offset, maxChars }: { offset: number; maxChars: number },
): TextWindow | null {
  const value = content[field]
  const isEmptyList = (field === "errors" || field === "contexts") && !content[field]?.length
  return value === undefined || isEmptyList ? null : textWindow(toText(value), offset, maxChars)
}
