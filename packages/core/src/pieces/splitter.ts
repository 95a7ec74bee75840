import { isPair } from "../codec/map-strings"
import type { Redaction } from "../codec/redaction"
import { isOwn } from "../runtime/is-own"
import { groupRuns } from "../shared/group-runs"
import { setField } from "./expand"
import { hashScalar, hashText, mix } from "./hash"
import { type Masking, NO_MASKING } from "./piece"
import type { PieceTable } from "./piece-table"

type Fields = Record<string, unknown>

/** An array's item or an object's field, or a run of them. */
interface Member {
  key: string
  json: unknown
  hash: number
  length: number
}

/** Anything shorter as JSON costs less to repeat than to refer to. */
export const MIN_PIECE_LENGTH = 256
/** What a piece counts for in the one that holds it, so that four are worth a piece of their own. */
const REFERENCE_LENGTH = MIN_PIECE_LENGTH / 4
/** A longer text is looked up, which costs the same however long it is. */
const MAX_HASHED_LENGTH = 32
/** The server reads each level of pieces with a query of its own. */
const MAX_DEPTH = 32
const MIN_GROUPED_ITEMS = 5
const MIN_GROUPED_FIELDS = 17
const MAX_RUN = 16

/**
 * Replaces the larger parts of a value with the pieces of a table. It goes by content, so a history
 * is found again even if a framework has rebuilt it, and a message that was changed is a new piece.
 */
export class Splitter {
  /** These two describe the value that `split` last returned. The length is roughly its JSON's. */
  private length = 0
  private hash = 0
  private depth = 0
  private readonly ordinary: Masking

  constructor(
    private readonly table: PieceTable,
    private readonly redaction: Redaction | undefined,
  ) {
    this.ordinary = redaction ? { maskText: redaction.maskText, keptKey: undefined } : NO_MASKING
  }

  /** It copies whatever it changes. */
  split(json: unknown, masking = this.ordinary): unknown {
    if (typeof json === "string") return this.text(json, masking)
    if (typeof json !== "object" || json === null) {
      this.hash = hashScalar(json)
      this.length = 6
      return json
    }
    this.depth++
    const isArray = Array.isArray(json)
    const content = isArray ? this.items(json, masking) : this.fields(json as Fields)
    if (this.depth-- > MAX_DEPTH || this.length < MIN_PIECE_LENGTH) return content
    return this.toPiece(content, false, isArray ? masking : this.ordinary)
  }

  private text(text: string, masking: Masking): unknown {
    this.length = text.length + 2
    if (text.length <= MAX_HASHED_LENGTH) {
      this.hash = hashText(text)
      return text
    }
    const piece = this.table.text(text, masking)
    this.hash = piece.hash
    if (text.length < MIN_PIECE_LENGTH) return text
    this.length = REFERENCE_LENGTH
    return piece
  }

  private items(items: unknown[], masking: Masking): unknown[] {
    // Numbers, as in an embedding, are repeated whole or not at all.
    if (items.length >= MIN_GROUPED_ITEMS && typeof items[0] !== "number") {
      const members = items.map((item) => this.member("", this.split(item, masking)))
      return this.group(members, masking, toItems)
    }
    let result = items
    let hash = 1
    let length = 2
    for (let index = 0; index < items.length; index++) {
      const item = items[index]
      const own = index === 1 && isPair(items) ? this.maskingOf(items[0], masking) : masking
      const json = this.split(item, own)
      hash = mix(hash, this.hash)
      length += this.length + 1
      if (json === item) continue
      if (result === items) result = [...items]
      result[index] = json
    }
    this.hash = hash
    this.length = length
    return result
  }

  private fields(fields: Fields): object {
    if (Object.keys(fields).length >= MIN_GROUPED_FIELDS) return this.manyFields(fields)
    let result = fields
    let hash = 2
    let length = 2
    for (const key in fields) {
      if (!isOwn(fields, key)) continue
      const field = fields[key]
      const json = this.split(field, this.maskingOf(key, this.ordinary))
      hash = mix(hash, this.hash + key.length)
      length += key.length + this.length + 4
      if (json === field) continue
      if (result === fields) result = { ...fields }
      // The key is already the copy's own, so even `__proto__` is assigned as data.
      result[key] = json
    }
    this.hash = hash
    this.length = length
    return result
  }

  private manyFields(fields: Fields): object {
    const members = Object.keys(fields).map((key) =>
      this.member(key, this.split(fields[key], this.maskingOf(key, this.ordinary))),
    )
    return this.group(members, this.ordinary, toFields)
  }

  private member(key: string, json: unknown): Member {
    const length = key.length + this.length + 1
    return { key, json, hash: mix(hashText(key), this.hash), length }
  }

  /** A run ends by its last member's hash, so a list that slides or is edited keeps its other runs. */
  private group<Content extends object>(
    members: Member[],
    masking: Masking,
    toContent: (members: Member[]) => Content,
  ): Content {
    let runLength = 0
    const endsRun = ({ hash, length }: Member, place: number): boolean => {
      runLength = place === 1 ? length : runLength + length
      return runLength >= MIN_PIECE_LENGTH && ((hash & 3) === 0 || place >= MAX_RUN)
    }
    const join = (run: Member[]): Member => {
      this.measure(run)
      const json = this.toPiece(toContent(run), true, masking)
      return { key: (run[0] as Member).key, json, hash: this.hash, length: this.length }
    }
    const grouped = this.depth > MAX_DEPTH ? members : groupRuns(members, endsRun, join)
    this.measure(grouped)
    return toContent(grouped)
  }

  private measure(members: Member[]): void {
    this.hash = members.length
    this.length = 2
    for (const { hash, length } of members) {
      this.hash = mix(this.hash, hash)
      this.length += length
    }
  }

  private toPiece(content: object, isRun: boolean, masking: Masking): unknown {
    this.hash = mix(this.hash, isRun ? 3 : 4)
    const piece = this.table.container(content, isRun, masking, this.hash, this.length)
    this.length = REFERENCE_LENGTH
    return piece
  }

  private maskingOf(key: unknown, otherwise: Masking): Masking {
    return this.redaction?.keeps(key) ? { ...this.ordinary, keptKey: key } : otherwise
  }
}

function toItems(members: Member[]): unknown[] {
  return members.map(({ json }) => json)
}

function toFields(members: Member[]): Fields {
  const fields: Fields = {}
  for (const { key, json } of members) setField(fields, key, json)
  return fields
}
