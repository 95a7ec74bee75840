import { isRun, Piece } from "../pieces/piece"
import { isOwn } from "../runtime/is-own"
import { REFERENCE_MARKS } from "../shared/references"
import { escapeOnce, MAX_BYTES_PER_UNIT, OVERRUN_BYTES, writeEscaped } from "./escape-text"

const QUOTE = 34
const BACKSLASH = 92
/** Up to this length, a loop in JavaScript beats a call into the native encoder. */
const SHORT_TEXT = 48
/** Longer text is written in slices, since room is reserved for the worst case. */
const MAX_SLICE = 1 << 16

const MARKS = {
  value: escapeOnce(REFERENCE_MARKS.value),
  items: escapeOnce(REFERENCE_MARKS.items),
  fields: escapeOnce(REFERENCE_MARKS.fields),
}

const utf8 = new TextEncoder()

/**
 * Writes UTF-8 into a reusable buffer. The protocol carries JSON inside a JSON string; `value`
 * writes that doubly escaped form in one pass, where two `JSON.stringify` calls and an encoding
 * would take three.
 */
export class EscapedJsonWriter {
  /** Names the pieces in a value. It must be set before one that holds any is written. */
  pieces: { nameOf(piece: Piece): string } | undefined = undefined
  private buffer = new Uint8Array(1 << 16)
  private view = new DataView(this.buffer.buffer)
  private at = 0

  get capacity(): number {
    return this.buffer.length
  }

  /** Valid until the next write. */
  get output(): Uint8Array<ArrayBuffer> {
    return this.buffer.subarray(0, this.at)
  }

  reset(): void {
    this.at = 0
    this.pieces = undefined
  }

  bytes(bytes: Uint8Array): void {
    this.reserve(bytes.length)
    this.buffer.set(bytes, this.at)
    this.at += bytes.length
  }

  /** Writes `bytes`, then copies four bytes over them for each pair of offsets in `moves`. */
  patchedBytes(bytes: Uint8Array, source: DataView, moves: Uint16Array): void {
    const start = this.at
    this.bytes(bytes)
    const { view } = this
    for (let index = 0; index < moves.length; index += 2) {
      const word = source.getInt32(moves[index] as number, true)
      view.setInt32(start + (moves[index + 1] as number), word, true)
    }
  }

  /** Writes text that needs no escaping and no encoding. */
  ascii(text: string): void {
    this.reserve(text.length)
    const { buffer, at } = this
    for (let index = 0; index < text.length; index++) buffer[at + index] = text.charCodeAt(index)
    this.at += text.length
  }

  /** Writes an ordinary JSON string, for the envelope around the payloads. */
  unnestedString(text: string): void {
    this.reserve(text.length + 2)
    this.buffer[this.at++] = QUOTE
    if (!this.plainText(text)) this.raw(escapeOnce(text))
    this.byte(QUOTE)
  }

  /** Writes JSON data, with a reference for each piece, escaped for the inside of a JSON string. */
  value(value: unknown): void {
    if (typeof value === "string") this.string(value)
    else if (typeof value !== "object" || value === null) this.ascii(String(value ?? null))
    else if (Array.isArray(value)) this.array(value)
    else if (value instanceof Piece) this.reference(value, value.isRun ? MARKS.items : MARKS.value)
    else this.object(value as Record<string, unknown>)
  }

  private reference(piece: Piece, mark: string): void {
    this.ascii(mark)
    this.ascii(this.pieces?.nameOf(piece) as string)
    this.byte(0x3b) // ;
  }

  private array(items: unknown[]): void {
    this.byte(0x5b) // [
    for (let index = 0; index < items.length; index++) {
      if (index > 0) this.byte(0x2c) // ,
      this.value(items[index])
    }
    this.byte(0x5d) // ]
  }

  private object(fields: Record<string, unknown>): void {
    this.byte(0x7b) // {
    const start = this.at
    // V8 reads fields by position in this form of the loop, and by lookup with `Object.keys`.
    for (const key in fields) {
      if (!isOwn(fields, key)) continue
      if (this.at > start) this.byte(0x2c) // ,
      const field = fields[key]
      if (isRun(field)) this.reference(field, MARKS.fields)
      else {
        this.string(key)
        this.byte(0x3a) // :
        this.value(field)
      }
    }
    this.byte(0x7d) // }
  }

  private string(text: string): void {
    this.reserveFor(Math.min(text.length, MAX_SLICE))
    this.quote()
    if (text.length > MAX_SLICE) this.longText(text)
    else if (text.length > SHORT_TEXT || !this.plainText(text)) this.anyText(text)
    this.quote()
  }

  private quote(): void {
    this.view.setUint16(this.at, (BACKSLASH << 8) | QUOTE)
    this.at += 2
  }

  /** Writes nothing and returns false unless the text is ASCII that needs no escapes. */
  private plainText(text: string): boolean {
    const { view, at } = this
    const { length } = text
    for (let index = 0; index < length; index++) {
      const code = text.charCodeAt(index)
      if (code < 32 || code > 126 || code === QUOTE || code === BACKSLASH) return false
      view.setUint8(at + index, code)
    }
    this.at = at + length
    return true
  }

  private longText(text: string): void {
    this.reserve(text.length + MAX_SLICE * MAX_BYTES_PER_UNIT)
    for (let start = 0; start < text.length; ) {
      // A slice never ends between the halves of a surrogate pair.
      const isInPair = (text.codePointAt(start + MAX_SLICE - 1) ?? 0) > 0xffff
      const end = start + MAX_SLICE - Number(isInPair)
      this.reserveFor(MAX_SLICE)
      this.anyText(text.slice(start, end))
      start = end
    }
  }

  private anyText(text: string): void {
    this.at = writeEscaped(text, this.view, this.at)
  }

  private raw(text: string): void {
    this.reserve(text.length * 3)
    this.at += utf8.encodeInto(text, this.buffer.subarray(this.at)).written
  }

  private byte(code: number): void {
    this.reserve(1)
    this.buffer[this.at++] = code
  }

  /** Room for text of this length and its quotes. */
  private reserveFor(length: number): void {
    this.reserve(length * MAX_BYTES_PER_UNIT + OVERRUN_BYTES + 4)
  }

  private reserve(bytes: number): void {
    if (this.at + bytes > this.buffer.length) this.grow(bytes)
  }

  private grow(bytes: number): void {
    const larger = new Uint8Array(Math.max(this.at + bytes, this.buffer.length * 2))
    larger.set(this.output)
    this.buffer = larger
    this.view = new DataView(larger.buffer)
  }
}
