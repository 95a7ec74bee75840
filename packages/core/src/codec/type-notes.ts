import type { SuperJSONResult } from "superjson"
import { disguise, type Extension } from "./extensions"

/** superjson's notes, and beside them those on the types that it lacks, which it ignores. */
export type Meta = NonNullable<SuperJSONResult["meta"]> & {
  extensions?: [path: string[], extension: Extension][]
}

/** Where a value stands in the JSON. The whole value has no step. */
export interface Place {
  parent: Place | undefined
  step: string | number | undefined
}

interface Note {
  path: string
  /** superjson's name for the type. */
  type: unknown
  /** How many of the notes after it are on its contents. */
  contents: number
}

/** The commonest note, which every value shares. */
const DATE: readonly unknown[] = ["Date"]

/** A key as superjson spells it in a path, with the dot before it. */
export function pathStep(key: string): string {
  const needsEscape = key.includes(".") || key.includes("\\")
  return `.${needsEscape ? key.replace(/[\\.]/g, "\\$&") : disguise(key)}`
}

function pathOf({ parent, step }: Place): string {
  if (step === undefined) return ""
  return (parent ? pathOf(parent) : "") + (typeof step === "number" ? `.${step}` : pathStep(step))
}

function stepsTo({ parent, step }: Place): string[] {
  const steps = parent ? stepsTo(parent) : []
  if (step !== undefined) steps.push(String(step))
  return steps
}

/**
 * What the JSON of one value leaves out, in the form that superjson reads. They are taken while the
 * value is copied, since handing superjson the copy would double the cost of recording it.
 */
export class TypeNotes {
  /** Roughly their length as JSON. */
  size = 0
  private notes: Note[] = []
  private extensions: NonNullable<Meta["extensions"]> = []
  private repeats: [first: string, again: string][] = []

  /** Returns the function to call after the contents of a Map or a Set have been noted. */
  addContainer(place: Place, type: "map" | "set"): () => void {
    this.add(place, type)
    const { length } = this.notes
    return () => {
      const note = this.notes[length - 1] as Note
      note.contents = this.notes.length - length
    }
  }

  add(place: Place, type: unknown): void {
    const path = pathOf(place)
    this.size += path.length + 16
    this.notes.push({ path, type, contents: 0 })
  }

  addExtension(place: Place, extension: Extension): void {
    const steps = stepsTo(place)
    this.size += steps.length * 8 + extension.length
    this.extensions.push([steps, extension])
  }

  addRepeat(first: Place, again: Place): void {
    const path = pathOf(again)
    this.size += path.length * 2
    this.repeats.push([pathOf(first), path])
  }

  /** Takes back the notes on a value and on all that it holds. */
  remove(place: Place): void {
    const start = `${pathOf(place)}.`
    const isOutside = (path: string): boolean => !`${path}.`.startsWith(start)
    this.notes = this.notes.filter(({ path }) => isOutside(path))
    this.extensions = this.extensions.filter(([steps]) => isOutside(steps.map(pathStep).join("")))
    this.repeats = this.repeats.filter(([, again]) => isOutside(again))
  }

  toMeta(): Meta | undefined {
    const { notes, extensions, repeats } = this
    if (notes.length + extensions.length + repeats.length === 0) return undefined
    const meta: Record<string, unknown> = {}
    if (notes.length > 0) {
      meta.values = notes[0]?.path === "" ? this.annotation(0) : this.tree(0, notes.length, "")
    }
    if (repeats.length > 0) meta.referentialEqualities = this.equalities()
    if (notes.length + repeats.length > 0) meta.v = 1
    if (extensions.length > 0) meta.extensions = [...extensions]
    return meta
  }

  private annotation(index: number): readonly unknown[] {
    const { path, type, contents } = this.notes[index] as Note
    if (type === "Date") return DATE
    return contents > 0 ? [type, this.tree(index + 1, index + 1 + contents, path)] : [type]
  }

  /** The notes in a range, by their paths from `base`. */
  private tree(start: number, end: number, base: string): object {
    const tree: Record<string, unknown> = {}
    for (let index = start; index < end; index++) {
      const { path, contents } = this.notes[index] as Note
      tree[path.slice(base.length + 1)] = this.annotation(index)
      index += contents
    }
    return tree
  }

  private equalities(): unknown {
    const ofRoot: string[] = []
    const byFirst: Record<string, string[]> = Object.create(null)
    for (const [first, again] of this.repeats) {
      if (first !== "") byFirst[first.slice(1)] ??= []
      const paths = first === "" ? ofRoot : byFirst[first.slice(1)]
      paths?.push(again.slice(1))
    }
    if (ofRoot.length === 0) return { ...byFirst }
    return ofRoot.length === this.repeats.length ? [ofRoot] : [ofRoot, { ...byFirst }]
  }
}
