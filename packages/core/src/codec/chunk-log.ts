import type { Copier } from "./copier"
import type { Snapshot } from "./snapshot"
import type { Place } from "./type-notes"

const YIELDED: Place = { parent: undefined, step: "yielded" }
const RETURN: Place = { parent: undefined, step: "return" }

/** The values of a stream or generator, each copied as it passes. Its size is bounded. */
export class ChunkLog {
  private readonly chunks: unknown[] = []

  constructor(
    private readonly copier: Copier,
    private readonly shape: "stream" | "generator",
  ) {}

  add(chunk: unknown): void {
    const { chunks, copier } = this
    const parent = this.shape === "generator" ? YIELDED : undefined
    if (copier.isFull) chunks.length = 0
    else chunks.push(copier.part(chunk, { parent, step: chunks.length }))
  }

  finish(returned?: unknown): Snapshot {
    // A reader may go on after its span was ended for it.
    const chunks = [...this.chunks]
    if (this.shape === "stream") return this.copier.finish(chunks)
    return this.copier.finish({ yielded: chunks, return: this.copier.part(returned, RETURN) })
  }
}
