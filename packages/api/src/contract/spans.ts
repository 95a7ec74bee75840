import { isRecord, SPAN_TYPES } from "@bitfab/core/integration"
import { z } from "zod"
import { cursor, id, pageFields, pageLimit, timestamp, tokenUsage } from "./common"
import type { Contract } from "./route"

// These two pass the object through, since `z.record` would lose a key named `__proto__`.
export const anyObject = z
  .unknown()
  .refine(isRecord, "must be an object")
  .meta({ type: "object" }) as z.ZodType<Record<string, unknown>, Record<string, unknown>>

export const exactPairs = z
  .unknown()
  .refine(
    (pairs) =>
      isRecord(pairs) &&
      Object.keys(pairs).length <= 10 &&
      Object.values(pairs).every((value) => typeof value === "string"),
    "must be an object of at most 10 string values",
  )
  .meta({
    type: "object",
    additionalProperties: { type: "string" },
    maxProperties: 10,
  }) as z.ZodType<Record<string, string>, Record<string, string>>

export const spanType = z.enum(SPAN_TYPES)
export const spanField = z.enum(["input", "output", "reasoning", "content", "errors", "contexts"])
/** The server's id for a span, or the one that its SDK gave it. */
export const anySpanId = z.string().min(1).max(256)
const spanName = z.string().min(1).max(1000)

/** What the code threw has source "code". A loss during capture has source "sdk". */
const spanError = z.object({ source: z.string(), step: z.string().optional(), error: z.string() })

const spanIdentity = z.object({
  id,
  traceId: id,
  parentSpanId: id.nullable(),
  name: z.string().nullable(),
  type: z.string().nullable(),
  startedAt: timestamp.nullable(),
  endedAt: timestamp.nullable(),
})

const capturedSpan = spanIdentity.extend({
  type: z.string(),
  input: z.unknown(),
  output: z.unknown(),
  contexts: z.array(anyObject),
  prompt: z.string().nullable(),
  metadata: anyObject,
  metrics: anyObject.nullable(),
  errors: z.array(spanError).nullable(),
})

const listedSpan = spanIdentity.extend({
  metadata: z.record(z.string(), z.string()),
  input: z.unknown().optional(),
  output: z.unknown().optional(),
  reasoning: z.unknown().optional(),
  content: z.unknown().optional(),
  errors: z.unknown().optional(),
  contexts: z.unknown().optional(),
})

const spanOutline = z.object({
  id,
  parentSpanId: id.nullable(),
  /** Its parent did not arrive, so it is shown under the root. */
  parentMissing: z.boolean(),
  name: z.string().nullable(),
  type: z.string().nullable(),
  startedAtUs: z.int().nullable(),
  endedAtUs: z.int().nullable(),
  hasError: z.boolean(),
  mocked: z.boolean(),
  model: z.string().nullable(),
  tokens: tokenUsage.nullable(),
  costUsd: z.number().nullable(),
})

const spanDetail = spanOutline.extend({
  ...capturedSpan.shape,
  /** What was thrown, as JSON: an error's name, message, own fields and cause. */
  thrown: z.unknown().optional(),
  stack: z.string().nullable(),
  traceFunctionKey: z.string().nullable(),
  inputMeta: z.unknown().optional(),
  outputMeta: z.unknown().optional(),
  content: z.unknown().optional(),
  reasoning: z.unknown().optional(),
  /** The inner trace that this span started. */
  nestedTraceId: z.string().nullable(),
  /** On an inner trace's root, the trace that started it. */
  enclosingTraceId: z.string().nullable(),
})

/** Part of a field. A string is given as it is, any other value as JSON. */
const textWindow = z.object({
  text: z.string(),
  offset: z.int(),
  totalChars: z.int(),
  /** Null at the end of the field. */
  nextOffset: z.int().nullable(),
})

/** One call of a replay, of its original, or of both. */
export const callDiff = z.object({
  /** The replay's span, or the original's when the replay has none. Parents are named likewise. */
  id,
  parentSpanId: id.nullable(),
  /** "insideMock": the original made it within a call that the replay mocked. */
  change: z.enum(["same", "changed", "added", "dropped", "insideMock"]),
  original: spanOutline.nullable(),
  replay: spanOutline.nullable(),
  /** The fields that differ, each from a little before the first differing character. */
  fields: z.array(
    z.object({
      field: spanField,
      differsAt: z.int(),
      original: textWindow.nullable(),
      replay: textWindow.nullable(),
    }),
  ),
})

const spanList = z.object({
  traceId: id,
  spanType: spanType.optional(),
  spanName: spanName.optional(),
  fields: z.array(spanField).max(20).optional(),
  metadata: exactPairs.optional(),
  cursor,
  /** At most 50 with `fields`. */
  limit: pageLimit(200, 50),
})

const spanListResult = z.object({ spans: z.array(listedSpan), ...pageFields })

const spanTreeNode = z.object({
  sourceSpanId: z.string(),
  spanId: id,
  externalSpanId: id,
  traceFunctionKey: z.string().nullable(),
  spanName: z.string().nullable(),
  type: z.string().nullable(),
  variant: z.unknown().optional(),
  output: z.unknown().optional(),
  outputMeta: z.unknown().optional(),
  get children() {
    return z.array(spanTreeNode)
  },
})

const rawSpanRoute = {
  summary: "Read a span as its SDK sent it; `view=replay` keeps only its input and output",
  input: z.object({ spanId: anySpanId, view: z.string().optional() }),
  output: z.object({ id, traceId: id, externalTraceId: id, rawData: anyObject }),
}

const spanCounts = z.array(z.object({ value: z.string().nullable(), count: z.int() }))

export const spanContract = {
  "GET /traces/:traceId/span": {
    summary: "Find one span of a trace, by id or by name and type",
    input: z.object({
      traceId: id,
      id: anySpanId.optional(),
      name: spanName.optional(),
      type: spanType.optional(),
      occurrence: z
        .string()
        .regex(/^(first|last|\d{1,9})$/, 'must be "first", "last" or an index from 0')
        .default("last"),
    }),
    output: z.object({ span: capturedSpan.nullable() }),
  },
  "GET /spans/:spanId": {
    summary: "Read a span",
    input: z.object({ spanId: anySpanId }),
    output: z.object({ span: capturedSpan.nullable() }),
  },
  "POST /spans/list": {
    summary: "List a trace's spans in start order",
    input: spanList,
    output: spanListResult,
  },
  "GET /traces/:traceId/outline": {
    summary: "List all of a trace's spans in start order, without their payloads",
    input: z.object({ traceId: id }),
    output: z.object({ spans: z.array(spanOutline) }),
  },
  "GET /traces/:traceId/diff": {
    summary: "Pair a replay's calls with its original's, in start order, and say what differs",
    input: z.object({ traceId: id }),
    output: z.object({ calls: z.array(callDiff) }),
  },
  "GET /traces/:traceId/spans/:spanId": {
    summary: "Read one span in full",
    input: z.object({ traceId: id, spanId: anySpanId }),
    output: z.object({ span: spanDetail }),
  },
  "GET /spans/:spanId/field": {
    summary: "Read a window of one field of a span, as text",
    input: z.object({
      spanId: anySpanId,
      traceId: id.optional(),
      field: spanField.default("output"),
      offset: z.int().min(0).default(0),
      maxChars: z.int().min(1).max(1_000_000).default(32_000),
    }),
    output: z.object({
      span: spanOutline.extend({ traceId: id, traceFunctionKey: z.string().nullable() }),
      /** Null when the span has no such field. */
      window: textWindow.nullable(),
    }),
  },
  "POST /spans/page": {
    summary: "Read a page of a trace's spans, with each field cut to a size",
    input: z.object({
      traceId: id,
      spanNames: z.array(spanName).min(1).max(50).optional(),
      spanTypes: z.array(spanType).min(1).max(20).optional(),
      /** Defaults to all of them. Empty gives structure only. */
      fields: z.array(spanField).max(20).optional(),
      maxFieldChars: z.int().min(0).max(32_000).default(1500),
      offset: z.int().min(0).default(0),
      limit: pageLimit(200, 50),
    }),
    output: z.object({
      /** A field that the span lacks is left out. */
      spans: z.array(spanOutline.extend({ fields: z.partialRecord(spanField, textWindow) })),
      /** How many spans match the filters. */
      total: z.int(),
      nextOffset: z.int().nullable(),
      /** Over the matching spans, commonest first, 100 at most. */
      countsByName: spanCounts,
      countsByType: spanCounts,
    }),
  },
  "GET /externalSpans/:spanId": rawSpanRoute,
  "GET /spans/:spanId/raw": rawSpanRoute,
  "GET /replay/spanTree/:spanId": {
    summary: "Read the tree of calls under a span",
    input: z.object({
      spanId: anySpanId,
      includeOutputs: z.boolean().default(true),
      includeRootOutput: z.boolean().default(true),
    }),
    output: z.object({ root: spanTreeNode }),
  },
} satisfies Contract

export type SpanField = z.output<typeof spanField>
export type SpanError = z.output<typeof spanError>
export type CapturedSpan = z.output<typeof capturedSpan>
export type ListedSpan = z.output<typeof listedSpan>
export type SpanListParams = Omit<z.input<typeof spanList>, "traceId">
export type SpanListResult = z.output<typeof spanListResult>
export type SpanOutline = z.output<typeof spanOutline>
export type SpanDetail = z.output<typeof spanDetail>
export type SpanTreeNode = z.output<typeof spanTreeNode>
export type TextWindow = z.output<typeof textWindow>
export type CallDiff = z.output<typeof callDiff>
