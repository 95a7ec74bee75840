// The way in and out for spans' payloads. Everywhere else a payload is the JSON text that arrived,
// whether it is stored whole or, by `../pieces`, in the shared form.

import type { SelectQueryBuilder } from "kysely"
import type { Tables } from "../../base/db/database"
import { isOneOfPairs } from "../../base/db/dialect"
import { insertRows } from "../../base/db/insert-rows"
import { deleteOwn, selectOwn } from "../../base/db/own-rows"
import type { StoredSpanRow } from "../../base/db/tables/pieces"
import type { SpanRow } from "../../base/db/tables/traces"
import { parseExactly } from "../../base/lib/exact-json"
import { distinct } from "../../base/lib/id-lists"
import type { Scope } from "../../base/scope"
import { unpackSkeleton } from "../pieces/packed-skeleton"
import { PieceSet } from "../pieces/piece-set"
import { type FindOriginals, poolsOf } from "../pieces/pools"
import { type SharedSpanRow, shareSpans } from "../pieces/share-spans"
import { sweepPools } from "../pieces/sweep-pools"
import { fromStoredTags } from "./span-tags"

export type SpanQuery = SelectQueryBuilder<Tables, "spans", object>
export type Payload = Pick<SharedSpanRow, "payload" | "shared">

type SpanKey = Pick<SpanRow, "traceId" | "rawId">
type StoredPayload = Pick<StoredSpanRow, "traceId" | "payload" | "skeleton">

/** A deletion or a reseed between the read of a span and that of its pieces means starting again. */
const MAX_READ_ATTEMPTS = 5

/** Undefined if a piece was not found. */
async function expandRows<Row extends StoredPayload>(
  scope: Scope,
  rows: Row[],
  pieces: PieceSet,
): Promise<(Row & Payload)[] | undefined> {
  const split = rows.filter((row) => row.skeleton)
  if (split.length === 0) return rows
  const skeletons = new Map(split.map((row) => [row, unpackSkeleton(row.skeleton as Buffer)]))
  const pools = await poolsOf(scope, distinct(split.map(({ traceId }) => traceId)))
  const isWhole = await pieces.load(
    scope,
    Array.from(skeletons, ([{ traceId }, skeleton]) => [pools.get(traceId) ?? "", skeleton]),
  )
  if (!isWhole) return undefined
  return rows.map((row) => {
    const skeleton = skeletons.get(row)
    if (skeleton === undefined) return row
    return {
      ...row,
      skeleton: null,
      payload: pieces.expand(skeleton),
      shared: { skeleton, pieces },
    }
  })
}

async function readExpanded<Row extends StoredPayload>(
  scope: Scope,
  query: { execute(): Promise<Row[]> },
  pieces = new PieceSet(),
): Promise<(Row & Payload)[]> {
  for (let attempt = 0; attempt < MAX_READ_ATTEMPTS; attempt++) {
    const rows = await expandRows(scope, await query.execute(), pieces)
    if (rows) return rows
  }
  throw new Error("A stored span refers to a piece that is not in the database.")
}

/** The rows that a query selects, with their payloads, but with their tags as they are stored. */
export function readPayloadRows(scope: Scope, query: SpanQuery): Promise<SharedSpanRow[]> {
  return readExpanded(scope, query.selectAll())
}

/** The whole rows that a query selects, as they were written. */
export async function readSpans(scope: Scope, query: SpanQuery): Promise<SharedSpanRow[]> {
  const rows = await readPayloadRows(scope, query)
  return rows.map((row) => ({ ...row, tags: fromStoredTags(row) }))
}

function selectPayloads(
  scope: Scope,
  spans: readonly SpanKey[],
): { execute(): Promise<(SpanKey & StoredPayload)[]> } {
  return selectOwn(scope, "spans")
    .select(["traceId", "rawId", "payload", "skeleton"])
    .where(isOneOfPairs(scope.db, ["rawId", "traceId"], keysOf(spans)))
}

/** Each span that has a row, with that row. */
function withRows<Span extends SpanKey, Row extends SpanKey>(
  spans: readonly Span[],
  rows: Row[],
): [Span, Row][] {
  const byKey = new Map(rows.map((row) => [row.traceId + row.rawId, row]))
  return spans.flatMap((span): [Span, Row][] => {
    const row = byKey.get(span.traceId + span.rawId)
    return row ? [[span, row]] : []
  })
}

/** Each span with its skeleton, or with its payload if it is stored whole. No piece is read. */
export async function withStoredTexts<Span extends SpanKey>(
  scope: Scope,
  spans: readonly Span[],
): Promise<[Span, string][]> {
  return withRows(spans, await selectPayloads(scope, spans).execute()).map(([span, row]) => [
    span,
    row.skeleton ? unpackSkeleton(row.skeleton) : row.payload,
  ])
}

/**
 * Adds their payloads to spans, which may be of several traces. One deleted meanwhile is left out.
 * Give the same `pieces` for each batch of a trace, and what they share is loaded once.
 */
export async function withPayloads<Span extends SpanKey>(
  scope: Scope,
  spans: readonly Span[],
  pieces?: PieceSet,
): Promise<(Span & Payload)[]> {
  const rows = await readExpanded(scope, selectPayloads(scope, spans), pieces)
  return withRows(spans, rows).map(([span, { payload, shared }]) => ({ ...span, payload, shared }))
}

/**
 * Use it rather than parse `payload`: spans that were read together then share their values, in
 * time and memory that follow their distinct text. So the values must not be changed.
 */
export function parsePayload(
  { payload, shared }: Payload,
  parse: (json: string) => unknown = parseExactly,
): unknown {
  return shared ? shared.pieces.parse(shared.skeleton, parse) : parse(payload)
}

export function keysOf(spans: readonly SpanKey[]): string[][] {
  return spans.map(({ rawId, traceId }) => [rawId, traceId])
}

/**
 * Skips the rows that are stored already. With `listNew`, it returns the others. A replay that
 * `findOriginals` names shares its original's pieces.
 */
export async function writeSpans(
  scope: Scope,
  rows: readonly SharedSpanRow[],
  options: { listNew?: boolean; findOriginals?: FindOriginals } = {},
): Promise<Pick<SpanRow, "id">[]> {
  const { whole, split } = await shareSpans(scope, rows, options.findOriginals)
  const ending = `on conflict do nothing ${options.listNew ? "returning id" : ""}`
  const insert = (alike: StoredSpanRow[]): Promise<Pick<SpanRow, "id">[]> =>
    insertRows(scope.db, "spans", alike, ending)
  return [...(await insert(whole)), ...(await insert(split))]
}

/** Deletes some spans, and the pieces that only they used. */
export async function deleteSpans(scope: Scope, spans: readonly SpanKey[]): Promise<void> {
  if (spans.length === 0) return
  await deleteOwn(scope, "spans")
    .where(isOneOfPairs(scope.db, ["rawId", "traceId"], keysOf(spans)))
    .execute()
  const pools = await poolsOf(scope, distinct(spans.map(({ traceId }) => traceId)))
  await sweepPools(scope, distinct([...pools.values()]))
}

/** Deletes all the traces' spans, and the pieces that only they used. */
export async function deleteSpansOf(scope: Scope, traceIds: readonly string[]): Promise<void> {
  await deleteOwn(scope, "spans", { traceId: traceIds }).execute()
  const left = await deleteOwn(scope, "tracePools", { traceId: traceIds })
    .returning("poolId")
    .execute()
  await sweepPools(scope, distinct(left.map(({ poolId }) => poolId)))
}
