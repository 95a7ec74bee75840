import { referencesIn, replaceReferences, SharedReader } from "@bitfab/core/shared"
import { isOneOfPairs } from "../../base/db/dialect"
import { selectOwn } from "../../base/db/own-rows"
import { parseExactly } from "../../base/lib/exact-json"
import type { Scope } from "../../base/scope"

export function idsIn(text: string): string[] {
  return referencesIn(text).map(({ name }) => name)
}

/** A long string, as the parts that it is stored in. */
export class CutString {
  constructor(readonly parts: (string | CutString)[]) {}
}

/** Pieces in memory. An id is a digest of its text, so one set may serve several pools. */
export class PieceSet {
  /** By id. */
  readonly texts = new Map<string, string>()
  /** The length of those that were loaded. */
  loadedChars = 0
  /** The pieces that are here with all that they refer to. */
  readonly #complete = new Set<string>()
  readonly #insides = new Map<string, string>()
  readonly #readers = new Map<unknown, SharedReader>()
  readonly #partsReader = new SharedReader(
    (id) => this.texts.get(id),
    parseExactly,
    (parts) => new CutString(parts as CutString["parts"]),
  )

  /** The ids that `texts` refer to, directly or through the pieces that are here. */
  reach(texts: readonly string[]): Set<string> {
    const ids = new Set(texts.flatMap(idsIn))
    for (const id of ids) for (const inner of idsIn(this.texts.get(id) ?? "")) ids.add(inner)
    return ids
  }

  /** Loads all that the texts refer to, a level at a time. Says whether it found every piece. */
  async load(scope: Scope, texts: [poolId: string, text: string][]): Promise<boolean> {
    const seen = new Set<string>()
    for (let level = texts; level.length > 0; ) {
      const wanted: [poolId: string, id: string][] = []
      for (const [poolId, text] of level) {
        for (const id of idsIn(text)) {
          if (!this.#complete.has(id) && !seen.has(id)) wanted.push([poolId, id])
          seen.add(id)
        }
      }
      if (!(await this.#fetch(scope, wanted))) return false
      level = wanted.map(([poolId, id]) => [poolId, this.#textOf(id)])
    }
    for (const id of seen) this.#complete.add(id)
    return true
  }

  /** The text as it was before it was split. It takes no memory of its own until it is read. */
  expand(text: string): string {
    return replaceReferences(text, ({ kind, name }) => {
      const piece = this.#textOf(name)
      const inside = this.#insides.get(name) ?? this.expand(piece.slice(1, -1))
      this.#insides.set(name, inside)
      return kind === "value" ? piece.charAt(0) + inside + piece.slice(-1) : inside
    })
  }

  /** What `parse` would make of the expanded text. Values are shared, so none may be changed. */
  parse(text: string, parse: (json: string) => unknown): unknown {
    const reader = this.#readers.get(parse) ?? new SharedReader((id) => this.texts.get(id), parse)
    this.#readers.set(parse, reader)
    return reader.read(text)
  }

  /** Like `parse` with `parseExactly`, but a string that was cut is a `CutString`. */
  parseInParts(text: string): unknown {
    return this.#partsReader.read(text)
  }

  #textOf(id: string): string {
    return this.texts.get(id) as string
  }

  async #fetch(scope: Scope, keys: [poolId: string, id: string][]): Promise<boolean> {
    const absent = keys.filter(([, id]) => !this.texts.has(id))
    if (absent.length === 0) return true
    const rows = await selectOwn(scope, "pieces")
      .select(["id", "text"])
      .where(isOneOfPairs(scope.db, ["poolId", "id"], absent))
      .execute()
    for (const { id, text } of rows) {
      this.texts.set(id, text)
      this.loadedChars += text.length
    }
    return rows.length === absent.length
  }
}

/** A span's payload in the shared form. */
export interface SharedPayload {
  skeleton: string
  pieces: PieceSet
}
