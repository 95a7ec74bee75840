import { isOwn } from "../runtime/is-own"
import { isWide } from "../runtime/is-wide"
import { sampleHash } from "../runtime/sample-hash"
import { hashText } from "./hash"
import { type Masking, Piece } from "./piece"

const BYTES_PER_PIECE = 160
const MIN_GENERATION_WEIGHT = 2_000_000

/**
 * The pieces of one trace, by their content. It forgets those that the trace has stopped repeating,
 * so its memory follows the conversations in progress and not the length of the run.
 */
export class PieceTable {
  /** The weight of every piece that it has made. */
  madeWeight = 0
  private readonly byHash = new Map<number, Piece>()
  /** Texts whose samples equal those of another, as the texts of one template may. */
  private readonly lookalikes = new Map<string, Piece>()
  private generation = 0
  /** The weight of the pieces that this generation has made, and has taken over from the last. */
  private newWeight = 0
  private keptWeight = 0
  private largestValue = 0

  text(text: string, masking: Masking): Piece {
    const hash = sampleHash(text)
    const first = this.byHash.get(hash)
    if (first?.content === text && isSameMasking(first, masking)) return this.use(first)
    const lookalike = first && this.lookalikes.get(text)
    if (lookalike && isSameMasking(lookalike, masking)) return this.use(lookalike)

    const weight = BYTES_PER_PIECE + text.length * (isWide(text) ? 2 : 1)
    const piece = this.admit(new Piece(text, false, masking, first ? hashText(text) : hash, weight))
    if (first) this.lookalikes.set(text, piece)
    else this.byHash.set(hash, piece)
    return piece
  }

  /** `length` is roughly that of its JSON. */
  container(
    content: object,
    isRun: boolean,
    masking: Masking,
    hash: number,
    length: number,
  ): Piece {
    const known = this.byHash.get(hash)
    const isKnown =
      known?.isRun === isRun && isSameMasking(known, masking) && isSame(known.content, content)
    if (isKnown) return this.use(known)
    const piece = this.admit(new Piece(content, isRun, masking, hash, BYTES_PER_PIECE + length * 2))
    this.byHash.set(hash, piece)
    return piece
  }

  /**
   * Called after each value. A generation ends once it has made more than it has repeated, and more
   * than its largest value. The pieces that it never used are then forgotten.
   */
  endValue(weight: number): void {
    this.largestValue = Math.max(this.largestValue, weight)
    const allowance = Math.max(MIN_GENERATION_WEIGHT, this.keptWeight, this.largestValue)
    if (this.newWeight <= allowance) return
    for (const pieces of [this.byHash, this.lookalikes] as Map<unknown, Piece>[]) {
      for (const [key, { usedIn }] of pieces) if (usedIn !== this.generation) pieces.delete(key)
    }
    this.generation++
    this.newWeight = this.keptWeight = this.largestValue = 0
  }

  private admit(piece: Piece): Piece {
    piece.usedIn = this.generation
    this.newWeight += piece.weight
    this.madeWeight += piece.weight
    return piece
  }

  private use(piece: Piece): Piece {
    if (piece.usedIn !== this.generation) this.keptWeight += piece.weight
    piece.usedIn = this.generation
    return piece
  }
}

function isSameMasking({ masking }: Piece, { maskText, keptKey }: Masking): boolean {
  return masking.maskText === maskText && masking.keptKey === keptKey
}

/** Whether two values would be written alike. A piece equals only itself. */
function isSame(one: unknown, other: unknown): boolean {
  if (one === other) return true
  if (!isContainer(one) || !isContainer(other)) return false
  if (Array.isArray(one) || Array.isArray(other)) {
    if (!Array.isArray(one) || !Array.isArray(other) || one.length !== other.length) return false
    for (let at = 0; at < one.length; at++) if (!isSame(one[at], other[at])) return false
    return true
  }
  const keys = Object.keys(other)
  let count = 0
  for (const key in one) {
    if (!isOwn(one, key)) continue
    if (key !== keys[count++] || !isSame(one[key], other[key])) return false
  }
  return count === keys.length
}

function isContainer(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !(value instanceof Piece)
}
