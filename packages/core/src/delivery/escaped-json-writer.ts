import { isOwn } from "../runtime/is-own"
import { slotOf, TEXT_SLOTS } from "../runtime/text-slot"
import { escapeOnce, MAX_BYTES_PER_UNIT, OVERRUN_BYTES, writeEscaped } from "./escape-text"

const QUOTE = 34
const BACKSLASH = 92
/** Up to this length, a loop in JavaScript beats a call into the native encoder. */
const SHORT_TEXT = 48
const MIN_REUSED_TEXT = 128

const utf8 = new TextEncoder()

/**
 * Writes UTF-8 into a reusable buffer. The protocol carries JSON inside a JSON string; `value`
 * writes that doubly escaped form in one pass, where two `JSON.stringify` calls and an encoding
 * would take three.
 */
export class EscapedJsonWriter {
  private buffer = new Uint8Array(1 << 16)
  private view = new DataView(this.buffer.buffer)
  private at = 0
  /** Long strings already in the buffer. An agent sends its whole history with every call. */
  private readonly written = {
    texts: new Array<string>(TEXT_SLOTS).fill(""),
    starts: new Uint32Array(TEXT_SLOTS),
    ends: new Uint32Array(TEXT_SLOTS),
  }

  get capacity(): number {
    return this.buffer.length
  }

  /** Valid until the next write. */
  get output(): Uint8Array<ArrayBuffer> {
    return this.buffer.subarray(0, this.at)
  }

  reset(): void {
    this.at = 0
    this.written.texts.fill("")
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

  /** Writes plain JSON data, escaped for the inside of a JSON string. */
  value(value: unknown): void {
    if (typeof value === "string") this.string(value)
    else if (typeof value !== "object" || value === null) this.ascii(String(value ?? null))
    else if (Array.isArray(value)) this.array(value)
    else this.object(value as Record<string, unknown>)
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
      this.string(key)
      this.byte(0x3a) // :
      this.value(fields[key])
    }
    this.byte(0x7d) // }
  }

  private string(text: string): void {
    this.reserve(text.length * MAX_BYTES_PER_UNIT + OVERRUN_BYTES + 4)
    this.quote()
    if (text.length >= MIN_REUSED_TEXT) this.reusableText(text)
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

  private reusableText(text: string): void {
    const { texts, starts, ends } = this.written
    const slot = slotOf(text)
    if (texts[slot] === text) {
      const start = starts[slot] as number
      const end = ends[slot] as number
      this.buffer.copyWithin(this.at, start, end)
      this.at += end - start
      return
    }
    texts[slot] = text
    starts[slot] = this.at
    this.anyText(text)
    ends[slot] = this.at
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
