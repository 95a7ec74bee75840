// Cuts JSON of any size into documents that each fit a request. The items of a list become
// documents of their own, and an OTLP request becomes several, each with some of its spans.
import type { Token } from "stream-json/core/parser.js"
import { LIST_KEYS, WRAPPER_KEYS } from "../envelopes"
import { MAX_DOCUMENT_BYTES } from "../protocol"

const CUT_AFTER_CHARS = 500_000
/** A resource may come after its spans, so they wait for it this long. */
const RESOURCE_WAIT_CHARS = 16_000_000
const RESOURCE_LISTS = ["resourceSpans", "resource_spans", "batches"]
const SCOPE_LISTS = [
  "scopeSpans",
  "scope_spans",
  "instrumentationLibrarySpans",
  "instrumentation_library_spans",
]
const OTLP_KEYS = [...WRAPPER_KEYS, ...RESOURCE_LISTS, ...SCOPE_LISTS]

export interface Piece {
  /** Such as "line 12" or "item 3". */
  position: string
  text: string
}

/** An open array or object. */
interface Frame {
  isArray: boolean
  /** A list's items stand alone. An "envelope" is on the way to spans, and "data" is never cut. */
  role: "list" | "envelope" | "data"
  members: string[]
  /** In an object, the key whose value is being read. */
  key: string
  /** In an OTLP resource group, whether its resource has been seen, or given up on. */
  resource?: "awaited" | "seen" | "late"
}

function roleWithin(stack: Frame[], isArray: boolean): Frame["role"] {
  const parent = stack.at(-1)
  if (!parent) return isArray ? "list" : "envelope"
  if (parent.role === "data") return "data"
  if (parent.isArray) return isArray ? "data" : "envelope"
  if (isArray && stack.length === 1 && LIST_KEYS.includes(parent.key)) return "list"
  // A Jaeger trace has `spans` too, but they need the `processes` that follow them.
  const isOtlpSpans = parent.key === "spans" && SCOPE_LISTS.includes(stack.at(-3)?.key ?? "")
  return isOtlpSpans || OTLP_KEYS.includes(parent.key) ? "envelope" : "data"
}

function member({ isArray, key }: Frame, text: string): string {
  return isArray ? text : `${JSON.stringify(key)}:${text}`
}

function enclose({ isArray }: Frame, members: string[]): string {
  return isArray ? `[${members.join()}]` : `{${members.join()}}`
}

export class JsonCutter {
  readonly #stack: Frame[] = []
  readonly #pieces: Piece[] = []
  #heldChars = 0
  #items = 0

  /** Takes the parser's tokens, and gives the documents that they complete. */
  take(tokens: Token[]): Piece[] {
    for (const token of tokens) this.#read(token)
    if (this.#heldChars > MAX_DOCUMENT_BYTES) {
      throw new Error(`Item ${this.#items + 1} is larger than the limit of 60 MB.`)
    }
    return this.#pieces.splice(0)
  }

  #read(token: Token): void {
    if (token.name === "startObject" || token.name === "startArray") {
      this.#open(token.name === "startArray")
    } else if (token.name === "endObject" || token.name === "endArray") {
      const frame = this.#stack.pop() as Frame
      this.#add(enclose(frame, frame.members), frame.role === "list")
    } else if (token.name === "keyValue") {
      this.#setKey(token.value)
    } else if ("value" in token) {
      // A number's token is its text, so it keeps every digit.
      const text = token.name === "stringValue" ? JSON.stringify(token.value) : String(token.value)
      this.#heldChars += text.length + 1
      this.#add(text)
    }
  }

  #open(isArray: boolean): void {
    const role = roleWithin(this.#stack, isArray)
    const isGroup = role === "envelope" && RESOURCE_LISTS.includes(this.#stack.at(-2)?.key ?? "")
    const resource = isGroup && !isArray ? "awaited" : undefined
    this.#heldChars += 2
    this.#stack.push({ isArray, role, members: [], key: "", resource })
  }

  #setKey(key: string): void {
    const frame = this.#stack.at(-1) as Frame
    frame.key = key
    this.#heldChars += key.length + 3
    if (key !== "resource" || !frame.resource) return
    if (frame.resource === "late") {
      throw new Error("A resource comes after more than 16 MB of its spans. Put it before them.")
    }
    frame.resource = "seen"
  }

  #add(text: string, isEmptiedList = false): void {
    const frame = this.#stack.at(-1)
    if (frame && frame.role !== "list") {
      frame.members.push(member(frame, text))
      if (frame.isArray && frame.role === "envelope") this.#cutIfLarge()
    } else if (!isEmptiedList) {
      this.#emit(text)
      this.#items++
    }
  }

  #cutIfLarge(): void {
    const group = this.#stack.find(({ resource }) => resource === "awaited")
    if (this.#heldChars < (group ? RESOURCE_WAIT_CHARS : CUT_AFTER_CHARS)) return
    if (group) group.resource = "late"
    const frames = this.#stack.slice(this.#stack.findLastIndex(({ role }) => role === "list") + 1)
    let text: string | undefined
    for (const frame of frames.toReversed()) {
      const members = text === undefined ? frame.members : [...frame.members, member(frame, text)]
      text = enclose(frame, members)
      if (frame.isArray) frame.members = []
    }
    this.#emit(text as string)
  }

  #emit(text: string): void {
    this.#pieces.push({ position: `item ${this.#items + 1}`, text })
    this.#heldChars = 0
  }
}
