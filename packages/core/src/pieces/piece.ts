import type { TextChange } from "../codec/map-strings"
import { isOwn } from "../runtime/is-own"
import { shared } from "../runtime/shared"

/** How the text in a piece is to be masked. Equal contents that are masked differently are two pieces. */
export interface Masking {
  /** Absent where there is nothing to mask. */
  readonly maskText: TextChange | undefined
  /** The field that holds it, if the user keeps that field's text as it is. */
  readonly keptKey: string | undefined
}

export const NO_MASKING: Masking = { maskText: undefined, keptKey: undefined }

/** A result that holds only until the environment has a new secret. */
interface UnderSecrets<Value> {
  value: Value
  secrets: unknown
}

class OwnPiece {
  /** The last generation of its table in which a value held it. */
  usedIn = 0
  /** What it stands for: masked, and with no pieces inside. */
  json: UnderSecrets<unknown> | undefined = undefined
  /** The id by which the server knows it. */
  id: UnderSecrets<string> | undefined = undefined

  constructor(
    /** A string, an array or an object, which may hold other pieces. It is not masked yet. */
    public content: unknown,
    /**
     * It stands for neighbouring items of an array, or parts of a text, and not for one value. A run
     * of an object's fields stands under the first of their keys.
     */
    readonly isRun: boolean,
    public masking: Masking,
    readonly hash: number,
    /** Roughly the bytes that it takes, without the pieces inside it. */
    readonly weight: number,
  ) {}
}

/**
 * A part of a recorded value that its trace holds once, however often it occurs. It stands in the
 * JSON in the place of its content. Every copy of the package uses the same class.
 */
export const Piece: typeof OwnPiece = shared("Piece", () => OwnPiece)
export type Piece = OwnPiece

export function isRun(json: unknown): json is Piece {
  return json instanceof Piece && json.isRun
}

/** Visits the pieces in JSON, but not those inside them. */
export function forEachPiece(json: unknown, visit: (piece: Piece) => void): void {
  if (typeof json !== "object" || json === null) return
  if (json instanceof Piece) visit(json)
  else if (Array.isArray(json)) for (const item of json) forEachPiece(item, visit)
  else {
    for (const key in json) {
      if (isOwn(json, key)) forEachPiece((json as Record<string, unknown>)[key], visit)
    }
  }
}
