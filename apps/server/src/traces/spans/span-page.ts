import { type ParsedInput, type RouteOutput, spanField } from "@bitfab/api/contract"
import { splitBySize } from "../../base/db/chunks"
import { isOneOf } from "../../base/db/dialect"
import type { Scope } from "../../base/scope"
import { getTrace } from "../queries"
import type { ParentLink } from "./parent-links"
import { HEAD_COLUMNS, type SpanHead, spansOf, withParents } from "./span-queries"
import { exactContent, fieldWindow, toSpanOutline } from "./span-shapes"
import { type SpanQuery, withPayloads } from "./stored-spans"

type PageInput = ParsedInput<"POST /spans/page">
type SpanPage = RouteOutput<"POST /spans/page">

const MAX_COUNTS = 100

function countBy(query: SpanQuery, column: "name" | "type"): Promise<SpanPage["countsByName"]> {
  return query
    .select(({ fn, ref }) => [ref(column).as("value"), fn.countAll<number>().as("count")])
    .groupBy(column)
    .orderBy("count", "desc")
    .orderBy(column)
    .limit(MAX_COUNTS)
    .execute()
}

async function withFields(
  scope: Scope,
  heads: (SpanHead & ParentLink)[],
  { fields = spanField.options, maxFieldChars: maxChars }: PageInput,
): Promise<SpanPage["spans"]> {
  if (fields.length === 0) return heads.map((span) => ({ ...toSpanOutline(span), fields: {} }))
  const spans: SpanPage["spans"] = []
  for (const batch of splitBySize(heads, (span) => span.payloadChars)) {
    for (const span of await withPayloads(scope, batch)) {
      const content = exactContent(span)
      const windows = fields
        .map((field) => [field, fieldWindow(content, field, { offset: 0, maxChars })])
        .filter(([, window]) => window !== null)
      // Copied, since a slice of a string keeps all of that string alive.
      spans.push({ ...toSpanOutline(span), fields: structuredClone(Object.fromEntries(windows)) })
    }
  }
  return spans
}

export async function readSpanPage(scope: Scope, input: PageInput): Promise<SpanPage> {
  const { spanNames, spanTypes, offset, limit } = input
  const trace = await getTrace(scope, input.traceId)
  let query = spansOf(scope, trace.id)
  if (spanNames) query = query.where(isOneOf(scope.db, "name", spanNames))
  if (spanTypes) query = query.where(isOneOf(scope.db, "type", spanTypes))
  const countsByType = await countBy(query, "type")
  const total = countsByType.reduce((sum, { count }) => sum + count, 0)
  const heads = await query
    .select(HEAD_COLUMNS)
    .orderBy("startOrder")
    .offset(offset)
    .limit(limit)
    .execute()
  return {
    spans: await withFields(scope, await withParents(scope, trace, heads), input),
    total,
    nextOffset: offset + limit < total ? offset + limit : null,
    countsByName: await countBy(query, "name"),
    countsByType,
  }
}
