import { environmentSecrets } from "../masking/environment-secrets"
import { maskedContent } from "../pieces/expand"
import { forEachPiece, type Piece } from "../pieces/piece"
import type { EscapedJsonWriter } from "./escaped-json-writer"

/**
 * The pieces that one request carries. It refers to any other by the id that the server gave in an
 * earlier answer, so a reference never depends on a request that may yet be lost.
 */
export class RequestPieces {
  /** Each piece comes after those that it holds. */
  private readonly indexes = new Map<Piece, string>()
  /** Those that its text was masked by. */
  private secrets: unknown

  /** `usesIds` is false once the server has said that it lacks one. */
  constructor(private readonly usesIds: boolean) {}

  nameOf(piece: Piece): string {
    if (this.usesIds && piece.id?.secrets === environmentSecrets()) return piece.id.value
    const known = this.indexes.get(piece)
    if (known !== undefined) return known
    forEachPiece(piece.content, (inner) => this.nameOf(inner))
    const index = String(this.indexes.size)
    this.indexes.set(piece, index)
    return index
  }

  /** Writes the request's `pieces` field, after the spans that have named them. */
  write(out: EscapedJsonWriter): void {
    this.secrets = environmentSecrets()
    out.ascii(',"pieces":[')
    for (const [piece, index] of this.indexes) {
      out.ascii(index === "0" ? '"' : ',"')
      out.value(maskedContent(piece))
      out.ascii('"')
    }
    out.ascii("]")
  }

  /** Takes the `pieceIds` of the server's answer. Returns whether that is what they are. */
  acceptIds(ids: unknown): boolean {
    if (!Array.isArray(ids) || ids.length !== this.indexes.size) return false
    const { secrets } = this
    let index = 0
    for (const piece of this.indexes.keys()) piece.id = { value: String(ids[index++]), secrets }
    return true
  }
}
