import type { ListedSpan, ParsedInput, SpanField, SpanListResult } from "@bitfab/api/contract"
import { type SqlBool, sql } from "kysely"
import { splitBySize } from "../../base/db/chunks"
import type { SpanRow } from "../../base/db/tables/traces"
import { badRequest } from "../../base/http/errors"
import { readCursor, toPage } from "../../base/http/paging"
import type { Scope } from "../../base/scope"
import { getTrace } from "../queries"
import { readInBatches } from "./read-in-batches"
import {
  type FullSpan,
  findSpan,
  HEAD_COLUMNS,
  type SpanHead,
  spansOf,
  withParents,
} from "./span-queries"
import { exactContent, toSpanIdentity } from "./span-shapes"
import { fromStoredTags, TAGS_IN_PAYLOAD } from "./span-tags"
import { type Payload, readSpans, type SpanQuery, withPayloads } from "./stored-spans"

type TaggedHead = SpanHead & Pick<SpanRow, "startOrder" | "tags">

const MAX_LIMIT_WITH_FIELDS = 50

function matching(query: SpanQuery, name: string | undefined, type: string | undefined): SpanQuery {
  const named = name === undefined ? query : query.where("name", "=", name)
  return type === undefined ? named : named.where("type", "=", type)
}

/** The two ways in which a span's tags may hold this pair. */
function tagTexts([key, value]: [string, string]): string[] {
  const pair = `${JSON.stringify(key.toLowerCase())}:${JSON.stringify(value.toLowerCase())}`
  return [`{${pair}`, `,${pair}`]
}

function mayHaveTag(query: SpanQuery, texts: string[]): SpanQuery {
  // A substring test that means the same on both databases and has no wildcards.
  const holds = texts.map((text) => sql`replace(tags, ${text}, '') <> tags`)
  return query.where(sql<SqlBool>`(tags = ${TAGS_IN_PAYLOAD} or ${sql.join(holds, sql` or `)})`)
}

/** The first `count` spans after the cursor that have every pair. */
async function findTagged(
  scope: Scope,
  query: SpanQuery,
  pairs: [string, string][],
  { after, count }: { after: string; count: number },
): Promise<TaggedHead[]> {
  const wanted = pairs.map(tagTexts)
  const candidates = wanted
    .reduce(mayHaveTag, query)
    .select([...HEAD_COLUMNS, "startOrder", "tags"])
    .orderBy("startOrder")
    .limit(count)
  const untagged = (head: TaggedHead): TaggedHead[] => (head.tags === TAGS_IN_PAYLOAD ? [head] : [])
  const found: TaggedHead[] = []
  for (let from: string | undefined = after; from !== undefined; ) {
    const heads: TaggedHead[] = await candidates.where("startOrder", ">", from).execute()
    for await (const { groups, payloadOf } of readInBatches(scope, heads, untagged)) {
      for (const head of groups) {
        const tags = fromStoredTags({ ...head, ...payloadOf(head) })
        const hasAll = wanted.every((texts) => texts.some((text) => tags?.includes(text)))
        if (tags === TAGS_IN_PAYLOAD || !hasAll) continue
        if (found.push({ ...head, tags }) === count) return found
      }
    }
    from = heads[count - 1]?.startOrder
  }
  return found
}

function pickFields(span: Payload, fields: SpanField[]): Partial<ListedSpan> {
  const content = exactContent(span)
  return Object.fromEntries(fields.map((field) => [field, content[field] ?? null]))
}

export async function listSpans(
  scope: Scope,
  input: ParsedInput<"POST /spans/list">,
): Promise<SpanListResult> {
  const { fields = [], limit } = input
  if (fields.length > 0 && limit > MAX_LIMIT_WITH_FIELDS) {
    throw badRequest(`limit: must be at most ${MAX_LIMIT_WITH_FIELDS} when fields are requested.`)
  }
  const trace = await getTrace(scope, input.traceId)
  const [after = ""] = readCursor(input.cursor, "string") ?? []
  const found = await findTagged(
    scope,
    matching(spansOf(scope, trace.id), input.spanName, input.spanType),
    Object.entries(input.metadata ?? {}),
    { after, count: limit + 1 },
  )
  // Very large payloads end a page early, and the cursor carries on from there.
  const [fitting = []] = splitBySize(found, (span) => (fields.length > 0 ? span.payloadChars : 0))
  const { rows, ...paging } = toPage(found, Math.min(limit, fitting.length), (span) => [
    span.startOrder,
  ])
  const heads = await withParents(scope, trace, rows)
  const toListed = (span: (typeof heads)[number]): ListedSpan => ({
    ...toSpanIdentity(span),
    metadata: JSON.parse(span.tags ?? "{}"),
  })
  if (fields.length === 0) return { spans: heads.map(toListed), ...paging }
  const full = await withPayloads(scope, heads)
  return {
    spans: full.map((span) => ({ ...toListed(span), ...pickFields(span, fields) })),
    ...paging,
  }
}

export async function lookUpSpan(
  scope: Scope,
  { traceId, id, name, type, occurrence }: ParsedInput<"GET /traces/:traceId/span">,
): Promise<FullSpan | undefined> {
  if (id === undefined ? name === undefined && type === undefined : name !== undefined) {
    throw badRequest("Select the span by id, or else by name, type or both.")
  }
  const trace = await getTrace(scope, traceId)
  if (id !== undefined) return findSpan(scope, id, traceId)
  const query = matching(spansOf(scope, traceId), name, type)
    .orderBy("startOrder", occurrence === "last" ? "desc" : "asc")
    .offset(Number(occurrence) || 0)
    .limit(1)
  return (await withParents(scope, trace, await readSpans(scope, query)))[0]
}
