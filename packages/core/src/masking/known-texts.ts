import type { Range } from "./finder"

const SAMPLE_LENGTH = 4
const SLOTS = 1 << 16

function pairAt(text: string, at: number): number {
  return ((text.charCodeAt(at) << 7) ^ text.charCodeAt(at + 1)) & (SLOTS - 1)
}

/** The slot of a whole sample, given that of its first two characters. */
function sampleSlot(pair: number, text: string, at: number): number {
  return (pair * 251 + pairAt(text, at + 2)) & (SLOTS - 1)
}

/**
 * Finds any of a list of texts, each of four characters or more. Almost nothing that is searched
 * holds one, so it first looks at a few samples, spaced so that the shortest text cannot lie
 * between two. That costs the same however long the list is.
 */
export class KnownTexts {
  private readonly texts: string[]
  private readonly stride: number
  /** The first halves of the samples. Most are ruled out by these, for half of the reading. */
  private readonly pairs = new Uint8Array(SLOTS)
  private readonly samples = new Uint8Array(SLOTS)

  constructor(texts: readonly string[]) {
    this.texts = [...new Set(texts)]
    this.stride = Math.min(...texts.map(({ length }) => length)) - SAMPLE_LENGTH + 1
    for (const text of this.texts) {
      for (let at = 0; at < this.stride; at++) {
        const pair = pairAt(text, at)
        this.pairs[pair] = 1
        this.samples[sampleSlot(pair, text, at)] = 1
      }
    }
  }

  /** False is certain. True is almost always right for a short text. */
  mayBeIn(text: string): boolean {
    const { stride, pairs, samples } = this
    for (let at = stride - 1; at <= text.length - SAMPLE_LENGTH; at += stride) {
      const pair = pairAt(text, at)
      if (pairs[pair] && samples[sampleSlot(pair, text, at)]) return true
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
