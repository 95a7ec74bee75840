// FTS5's secure-delete takes a term out of the pages in use, and misses two other copies: the key by
// which its page is found, and the pages that an unfinished merge has read. Its own remedy is to
// rewrite the whole index, so these are removed here, at a cost that follows the deleted terms.

import { sql } from "kysely"
import type { Database } from "../../base/db/database"
import { WRITES_SHADOW_TABLE } from "../../base/db/dialect"
import {
  readFirstTerm,
  readSegments,
  SEGMENT_SHIFT,
  type Segment,
  STRUCTURE_ROW,
  TERM_PREFIX,
} from "./fts5-format"

/** A row of `_idx`. Its key is the start, or the whole, of the term that was first on its page. */
interface PageKey {
  segmentId: number
  key: Buffer
  /** Null once a merge has taken the page. */
  page: Buffer | null
}

const SHIFT = sql.lit(SEGMENT_SHIFT)
const ALLOW = sql.raw(WRITES_SHADOW_TABLE)

async function loadSegments(db: Database): Promise<Segment[]> {
  const { rows } = await sql<{ block: Buffer }>`select block from "traceSearch_data"
    where id = ${STRUCTURE_ROW}`.execute(db)
  return rows.flatMap(({ block }) => readSegments(block))
}

/** FTS5 reads nothing more of such a segment, but keeps it until the whole merge is done. */
async function emptyMergedSegment(db: Database, { id }: Segment): Promise<void> {
  await sql`${ALLOW} delete from "traceSearch_data"
    where id >= (${id} << ${SHIFT}) and id < (${id + 1} << ${SHIFT})`.execute(db)
  await sql`${ALLOW} delete from "traceSearch_idx" where segid = ${id}`.execute(db)
}

/** The keys with which one of the terms starts. Only the key that leads to a term can be its own. */
async function keysFrom(db: Database, segments: Segment[], terms: string[]): Promise<PageKey[]> {
  const { rows } = await sql<PageKey>`
    with terms as materialized (
      select cast(${TERM_PREFIX} || value as blob) as term from json_each(${JSON.stringify(terms)})
    ), nearest as materialized (
      select segments.value as segid, terms.term, (
        select term from "traceSearch_idx" where segid = segments.value and term <= terms.term
        order by term desc limit 1
      ) as key
      from json_each(${JSON.stringify(segments.map(({ id }) => id))}) as segments cross join terms
    )
    select segid as "segmentId", term as key, (
      select block from "traceSearch_data" where id = (segid << ${SHIFT}) + (pgno >> 1)
    ) as page
    from "traceSearch_idx" where (segid, term) in (
      select segid, key from nearest where length(key) > 0 and key = substr(term, 1, length(key))
    )`.execute(db)
  return rows
}

/** Any key will do that is above the earlier pages' terms, and not above its own page's first. */
async function replaceKey(db: Database, { segmentId, key, page }: PageKey): Promise<void> {
  const row = sql`segid = ${segmentId} and term = ${key}`
  if (!page) {
    await sql`${ALLOW} delete from "traceSearch_idx" where ${row}`.execute(db)
    return
  }
  const first = readFirstTerm(page)
  if (first.subarray(0, key.length).equals(key)) return
  await sql`${ALLOW} update "traceSearch_idx" set term = ${first} where ${row}`.execute(db)
}

/** Removes what is left of these terms. Call it in the transaction that deleted their rows. */
export async function scrubIndex(db: Database, terms: string[]): Promise<void> {
  // FTS5 would otherwise hold the deletions in memory until the commit.
  await sql`insert into "traceSearch" ("traceSearch") values ('flush')`.execute(db)
  const segments = await loadSegments(db)
  for (const segment of segments) {
    if (segment.firstPage === 0) await emptyMergedSegment(db, segment)
  }
  // The key of a segment's first page is empty.
  const keyed = segments.filter(({ lastPage }) => lastPage > 1)
  for (const key of await keysFrom(db, keyed, terms)) await replaceKey(db, key)
}
