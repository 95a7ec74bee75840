// Reads the two kinds of record in an FTS5 table's `_data` table that `scrub-index.ts` needs. They
// are described under "FTS5 Data Structures" in https://sqlite.org/fts5.html.

/** One sorted run of terms. A merge takes pages off its start, and leaves 0 once it has them all. */
export interface Segment {
  id: number
  firstPage: number
  lastPage: number
}

/** The row that lists the segments. */
export const STRUCTURE_ROW = 10
/** A page's row is its number, plus its segment's id shifted left by this many bits. */
export const SEGMENT_SHIFT = 37
/** Every term is stored with this before it. */
export const TERM_PREFIX = "0"

const COOKIE_BYTES = 4

/** Reads SQLite's variable-length integers, which unlike Protobuf's are big-endian. */
class Varints {
  constructor(
    private readonly bytes: Buffer,
    public offset: number,
  ) {}

  next(): number {
    for (let value = 0; ; ) {
      const byte = this.bytes.readUInt8(this.offset++)
      value = value * 128 + (byte & 127)
      if (byte < 128) return value
    }
  }
}

export function readSegments(structure: Buffer): Segment[] {
  // The record is empty until the first row is indexed.
  if (structure.length === 0) return []
  const varints = new Varints(structure, COOKIE_BYTES)
  const [levels, _segmentCount, _writeCount] = [varints.next(), varints.next(), varints.next()]
  return Array.from({ length: levels }).flatMap(() => {
    const [_merging, length] = [varints.next(), varints.next()]
    return Array.from({ length }, () => ({
      id: varints.next(),
      firstPage: varints.next(),
      lastPage: varints.next(),
    }))
  })
}

/** The page must hold a term. Its header gives its footer, which starts with that term's offset. */
export function readFirstTerm(page: Buffer): Buffer {
  const term = new Varints(page, new Varints(page, page.readUInt16BE(2)).next())
  const length = term.next()
  return page.subarray(term.offset, term.offset + length)
}
