// A run's calls as a comparison needs them, read without any of their pieces.

import { hash } from "node:crypto"
import type { SpanOutline } from "@bitfab/api/contract"
import { SharedReader } from "@bitfab/core/shared"
import { splitBySize } from "../../base/db/chunks"
import type { TraceRow } from "../../base/db/tables/traces"
import { parseExactly, stringifyExactly } from "../../base/lib/exact-json"
import { asText } from "../../base/lib/json-values"
import { shareThread } from "../../base/lib/share-thread"
import type { Scope } from "../../base/scope"
import { standInFor } from "../pieces/splitter"
import type { ParentLink } from "./parent-links"
import { readContent } from "./span-content"
import { loadOutline, type SpanHead } from "./span-queries"
import { toSpanOutline } from "./span-shapes"
import { withStoredTexts } from "./stored-spans"

export const COMPARED_FIELDS = ["input", "output", "errors"] as const

export type ComparedField = (typeof COMPARED_FIELDS)[number]

export interface Call
  extends Pick<SpanHead, "id" | "traceId" | "rawId" | "name" | "payloadChars">,
    Pick<ParentLink, "parentId"> {
  mocked: boolean
  outline: SpanOutline
  data: { original_span_id: unknown }
  /** Of each field as it is stored. Equal values that were cut differently have different ones. */
  storedDigests: Record<ComparedField, string>
}

function toCall(head: SpanHead & ParentLink, storedText: string): Call {
  const content = readContent(new SharedReader(standInFor, parseExactly).read(storedText))
  const digest = (field: ComparedField): string =>
    hash("sha256", stringifyExactly(content[field] ?? null), "base64")
  const { id, traceId, rawId, name, payloadChars, parentId } = head
  const outline = toSpanOutline(head)
  return {
    id,
    traceId,
    rawId,
    name,
    payloadChars,
    parentId,
    mocked: outline.mocked,
    outline,
    data: { original_span_id: asText(content.data.original_span_id) },
    storedDigests: { input: digest("input"), output: digest("output"), errors: digest("errors") },
  }
}

/** In start order. */
export async function loadCalls(scope: Scope, trace: TraceRow | undefined): Promise<Call[]> {
  const heads = trace ? await loadOutline(scope, trace) : []
  const calls: Call[] = []
  for (const batch of splitBySize(heads, (head) => head.payloadChars)) {
    for (const [head, text] of await withStoredTexts(scope, batch)) calls.push(toCall(head, text))
    await shareThread()
  }
  return calls
}
