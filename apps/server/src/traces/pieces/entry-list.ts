import { groupRuns, reference } from "@bitfab/core/shared"

/** An item, a field, or a part of a string. */
interface Entry {
  /** The comma and white space before it. */
  lead: string
  text: string
  /** Its chance of ending a run. */
  weight: number
}

/** Makes a piece of this text, and gives its id. */
type Keep = (text: string) => string

const KINDS = {
  items: { opening: "[", closing: "]", runChars: 768 },
  fields: { opening: "{", closing: "}", runChars: 768 },
  text: { opening: '"', closing: '"', runChars: 2048 },
}
/** About this many groups make a group of the next level. */
const GROUPS_PER_RUN = 4
/** A run of entries that are all alike ends when it is this many times the usual length. */
const MAX_RUN_WEIGHT = 3
/** An object with fewer fields is a record, whose fields do not recur in runs. */
const MIN_GROUPED_FIELDS = 32
/** Bounds the memory that a list of millions of numbers takes. */
const MAX_HELD_ENTRIES = 10_000
const MAX_HASHED_CHARS = 128
const MIN_PART_CHARS = 64
/** After a line, an object in a list, or a sentence. None of these lies inside an escape. */
const PART_END = /\\n|\},|\. /g

/** From 0 to 1, and always the same for the same text. It is FNV-1a, with its last bits mixed in. */
function lotOf(text: string): number {
  let hash = 0x811c9dc5 ^ text.length
  for (let at = Math.max(0, text.length - MAX_HASHED_CHARS); at < text.length; at++) {
    hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193)
  }
  return (Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) >>> 0) / 2 ** 32
}

function joined(entries: Entry[]): string {
  return entries.map(({ lead, text }) => lead + text).join("")
}

/** Gathers what is inside one array, object or string, and makes pieces of runs of it. */
export class EntryList {
  #entries: Entry[] = []
  /** Text that is past grouping. */
  #done = ""
  #weight = 0
  #keys: Set<string> | undefined

  /** Without `keep`, nothing is grouped. */
  constructor(
    private readonly kind: keyof typeof KINDS,
    private keep: Keep | undefined,
  ) {}

  add(lead: string, text: string, key?: string): void {
    const weight = text.length / KINDS[this.kind].runChars
    this.#weight += weight
    this.#entries.push({ lead, text, weight })
    if (key !== undefined && this.keep) this.#noteKey(key)
    if (this.#entries.length < MAX_HELD_ENTRIES) return
    this.#done = this.finish()
    this.#entries = []
  }

  finish(): string {
    const { keep } = this
    const isRecord = this.kind === "fields" && this.#entries.length < MIN_GROUPED_FIELDS
    const entries = keep && this.#weight > 1 && !isRecord ? this.#grouped(keep) : this.#entries
    return this.#done + joined(entries)
  }

  /** Of two equal keys the last counts, which a reader could not tell once they were in pieces. */
  #noteKey(key: string): void {
    this.#keys ??= new Set()
    if (this.#keys.has(key) || this.#keys.size === MAX_HELD_ENTRIES - 1) this.keep = undefined
    this.#keys.add(key)
  }

  #grouped(keep: Keep): Entry[] {
    const { opening, closing } = KINDS[this.kind]
    let runWeight = 0
    const endsRun = ({ text, weight }: Entry, place: number): boolean => {
      runWeight = (place === 1 ? 0 : runWeight) + weight
      return lotOf(text) < weight || runWeight >= MAX_RUN_WEIGHT
    }
    return groupRuns(this.#entries, endsRun, (run) => {
      const { lead } = run[0] as Entry
      const id = keep(opening + joined(run).slice(lead.length) + closing)
      return { lead, text: reference(this.kind, id), weight: 1 / GROUPS_PER_RUN }
    })
  }
}

/** The JSON text of a string, with references in place of runs of its lines. */
export function cutString(quoted: string, keep: Keep): string {
  const parts = new EntryList("text", keep)
  const end = quoted.length - 1
  for (let start = 1; start < end; ) {
    PART_END.lastIndex = start + MIN_PART_CHARS
    const cut = PART_END.test(quoted) ? PART_END.lastIndex : end
    if (start === 1 && cut === end) return quoted
    parts.add("", quoted.slice(start, cut))
    start = cut
  }
  return `"${parts.finish()}"`
}
