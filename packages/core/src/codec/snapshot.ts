import type { PieceTable } from "../pieces/piece-table"
import { SharedSnapshot } from "../pieces/shared-snapshot"
import type { EncodedValue } from "../types/codec"
import type { Redaction } from "./redaction"

/** A value as it was at one moment, with what delivery needs to know about it. */
export interface Snapshot extends Readonly<EncodedValue> {
  /** Roughly the bytes that it adds, in memory or as JSON. */
  readonly weight: number
  /** The further weight of the parts that an earlier value of its trace already holds. */
  readonly reusedWeight?: number
  /** The first stub in it, if it has any. */
  readonly stub: string | undefined
  /** Present where `json` and `meta` take work to make. */
  encode?(): EncodedValue
  /** Like `encode`, with pieces in the place of its larger parts. */
  inPieces?(): EncodedValue
  /** The same value, with the parts that it has in common with others taken from `table`. */
  shareIn?(table: PieceTable): Snapshot
}

/** A snapshot of JSON that is already masked. */
export function plainSnapshot(json: unknown, weight: number, stub?: string): Snapshot {
  return { json, meta: undefined, weight, stub }
}

/**
 * A copy whose text has not been read yet. It is searched for credentials when it is used, which is
 * usually at send time, off the caller's path. Every way to read it does so.
 */
export class LazySnapshot implements Snapshot {
  readonly #copy: unknown

  constructor(
    copy: unknown,
    readonly meta: unknown,
    private readonly redaction: Redaction,
    readonly weight: number,
    readonly stub: string | undefined,
  ) {
    this.#copy = copy
  }

  get json(): unknown {
    return this.redaction.maskStrings(this.#copy)
  }

  shareIn(table: PieceTable): Snapshot {
    return new SharedSnapshot({ json: this.#copy, meta: this.meta }, this.redaction, table, this)
  }
}

export function toEncodedValue(snapshot: Snapshot): EncodedValue {
  const { json, meta } = snapshot.encode?.() ?? snapshot
  return meta === undefined ? { json } : { json, meta }
}
