import type { Redaction } from "../codec/redaction"
import type { Snapshot } from "../codec/snapshot"
import type { EncodedValue } from "../types/codec"
import { expand } from "./expand"
import type { PieceTable } from "./piece-table"
import { MIN_PIECE_LENGTH, Splitter } from "./splitter"

/** A lighter value waits until it is sent, which keeps the work off the caller's path. */
const SPLIT_AT_ONCE_WEIGHT = 16_384

/** A snapshot that has its larger parts in common with the other values of its trace. */
export class SharedSnapshot implements Snapshot {
  readonly weight: number
  readonly reusedWeight: number
  readonly stub: string | undefined
  /** Once it is true, the copy may hold pieces. */
  private isSplit: boolean
  #copy: EncodedValue

  constructor(
    /** Its text is not masked yet, unless there is no `redaction`. */
    copy: EncodedValue,
    private readonly redaction: Redaction | undefined,
    /** Absent for a copy that another process has split. */
    private readonly table: PieceTable | undefined,
    { weight, reusedWeight = 0, stub }: Pick<Snapshot, "weight" | "reusedWeight" | "stub">,
  ) {
    this.#copy = copy
    const wholeWeight = weight + reusedWeight
    this.isSplit = table === undefined
    this.stub = stub
    this.weight = table ? wholeWeight : weight
    if (table && wholeWeight >= SPLIT_AT_ONCE_WEIGHT) {
      this.weight = Math.min(this.split(table), wholeWeight)
    }
    this.reusedWeight = wholeWeight - this.weight
  }

  get json(): unknown {
    return this.encode().json
  }

  get meta(): unknown {
    return this.encode().meta
  }

  encode(): EncodedValue {
    const masked = this.masked()
    return this.isSplit ? { json: expand(masked.json), meta: expand(masked.meta) } : masked
  }

  inPieces(): EncodedValue {
    if (this.table && !this.isSplit) this.split(this.table)
    return this.masked()
  }

  shareIn(table: PieceTable): Snapshot {
    if (table === this.table) return this
    return new SharedSnapshot(this.encode(), this.redaction, table, this)
  }

  private masked(): EncodedValue {
    const { json, meta } = this.#copy
    return { json: this.redaction ? this.redaction.maskStrings(json) : json, meta }
  }

  /** Returns the weight that the trace did not hold before. */
  private split(table: PieceTable): number {
    const { madeWeight } = table
    const json = new Splitter(table, this.redaction).split(this.#copy.json)
    const meta = this.#copy.meta && new Splitter(table, undefined).split(this.#copy.meta)
    this.#copy = { json, meta }
    this.isSplit = true
    table.endValue(this.weight)
    return table.madeWeight - madeWeight + MIN_PIECE_LENGTH
  }
}
