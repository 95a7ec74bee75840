import type { Range } from "./finder"

const SAMPLE_LENGTH = 4
const TABLE_BITS = 16

function slotAt(text: string, at: number): number {
  const sample =
    text.charCodeAt(at) ^
    (text.charCodeAt(at + 1) << 8) ^
    (text.charCodeAt(at + 2) << 16) ^
    (text.charCodeAt(at + 3) << 24)
  return Math.imul(sample, 0x9e3779b1) >>> (32 - TABLE_BITS)
}

/**
 * Finds any of a list of texts, each of four characters or more. Almost nothing that is searched
 * holds one, so it first looks at a few samples, spaced so that the shortest text cannot lie
 * between two. That costs the same however long the list is.
 */
export class KnownTexts {
  private readonly texts: string[]
  private readonly stride: number
  private readonly samples = new Uint8Array(1 << TABLE_BITS)

  constructor(texts: readonly string[]) {
    this.texts = [...new Set(texts)]
    this.stride = Math.min(...texts.map(({ length }) => length)) - SAMPLE_LENGTH + 1
    for (const text of this.texts) {
      for (let at = 0; at < this.stride; at++) this.samples[slotAt(text, at)] = 1
    }
  }

  /** False is certain. True is almost always right for a short text. */
  mayBeIn(text: string): boolean {
    const { stride, samples } = this
    for (let at = stride - 1; at <= text.length - SAMPLE_LENGTH; at += stride) {
      if (samples[slotAt(text, at)]) return true
    }
    return false
  }

  find(text: string): Range[] {
    const ranges: Range[] = []
    for (const known of this.texts) {
      for (let at = text.indexOf(known); at >= 0; at = text.indexOf(known, at + known.length)) {
        ranges.push([at, at + known.length])
      }
    }
    return ranges
  }
}
