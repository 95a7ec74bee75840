import type { Snapshot } from "../codec/snapshot"
import { maskedContent } from "./expand"
import { forEachPiece, NO_MASKING, Piece } from "./piece"
import { SharedSnapshot } from "./shared-snapshot"

/** A snapshot as plain data. A structured clone keeps each of its pieces as one object. */
interface PackedSnapshot extends Snapshot {
  pieces: PackedPiece[]
}

/** A clone loses its class, so each piece lists those that it holds. */
type PackedPiece = Piece & { pieces?: PackedPiece[] }

function packPieces(json: unknown): PackedPiece[] {
  const pieces: PackedPiece[] = []
  forEachPiece(json, (piece: PackedPiece) => {
    pieces.push(piece)
    if (piece.pieces) return
    const content = maskedContent(piece)
    const fields = { content, masking: NO_MASKING, json: undefined, pieces: packPieces(content) }
    Object.assign(piece, fields)
  })
  return pieces
}

function unpackPieces(pieces: PackedPiece[] = []): void {
  for (const piece of pieces) {
    const inner = piece.pieces
    piece.pieces = undefined
    Object.setPrototypeOf(piece, Piece.prototype)
    unpackPieces(inner)
  }
}

/** For the end of a run: it masks the pieces in place. */
export function packSnapshot(snapshot: Snapshot): PackedSnapshot {
  const { json, meta } = snapshot.inPieces?.() ?? snapshot
  const { weight, reusedWeight, stub } = snapshot
  return { json, meta, weight, reusedWeight, stub, pieces: packPieces([json, meta]) }
}

export function unpackSnapshot(snapshot: Snapshot): Snapshot {
  const { json, meta, pieces } = snapshot as PackedSnapshot
  unpackPieces(pieces)
  return new SharedSnapshot({ json, meta }, undefined, undefined, snapshot)
}
