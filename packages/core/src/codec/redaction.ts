import { BitfabError } from "../errors/bitfab-error"
import { environmentSecrets } from "../masking/environment-secrets"
import { KeyRules } from "../masking/key-rules"
import { TextMasker } from "../masking/text-masker"
import type { VariableSecret } from "../masking/variable-secrets"
import { warnOnce } from "../runtime/warn"
import { mapStrings } from "./map-strings"
import { MASK, VARIABLE_MASK } from "./markers"

/** Returns the text to record. `key` is the name of the field that holds it, if it has one. */
export type Redactor = (text: string, key: string | undefined) => string

export interface RedactOptions {
  /** More keys to mask. Their values are masked whatever their type. */
  keys?: readonly string[]
  /** Keys whose text is recorded as it is, even if it looks like a credential. */
  keep?: readonly string[]
  /** Sees every recorded string. If it throws, the whole value that it was reading is masked. */
  text?: Redactor
}

/** An array is short for `{ keys }`, and a function for `{ text }`. */
export type RedactConfig = readonly string[] | Redactor | RedactOptions

function toOptions(config: RedactConfig): RedactOptions {
  if (typeof config === "function") return { text: config }
  const options: RedactOptions = Array.isArray(config)
    ? { keys: config }
    : (config as RedactOptions)
  const { keys = [], keep = [], text, ...unknown } = options ?? {}
  const isValid =
    typeof options === "object" &&
    Object.keys(unknown).length === 0 &&
    [keys, keep].every((list) => Array.isArray(list) && list.every((k) => typeof k === "string")) &&
    (text === undefined || typeof text === "function")
  if (isValid) return { keys, keep, text }
  // Ignoring a mistyped setting would send the very data that it was meant to hold back.
  throw new BitfabError(
    "`redact` must be an array of key names, a function from text to text, or { keys, keep, text }.",
  )
}

/** One tracer's rules for what must not leave the process. */
export class Redaction {
  readonly keys: KeyRules
  readonly hasRedactor: boolean
  private readonly redactor: Redactor | undefined
  private masker: TextMasker | undefined
  /** The secrets that the masker was made with. */
  private secrets: readonly VariableSecret[] | undefined
  private maskedObjects = new WeakMap<object, object>()
  private readonly keepsKeys: boolean

  constructor(config: RedactConfig = {}) {
    const { keys = [], keep = [], text } = toOptions(config)
    this.redactor = text
    this.hasRedactor = text !== undefined
    this.keys = new KeyRules(keys, keep)
    this.keepsKeys = keep.length > 0
  }

  /** Masks the credentials inside a text, unless the user keeps its key. */
  readonly maskText = (text: string, key?: string, pairKey?: unknown): string => {
    if (this.keeps(key) || this.keeps(pairKey)) return text
    const masked = this.currentMasker().mask(text)
    // Every other way of finding a credential leaves some of the text around it.
    return masked !== text && masked === MASK ? VARIABLE_MASK : masked
  }

  /** Masks the credentials inside every string of plain JSON. */
  maskStrings(json: unknown): unknown {
    return mapStrings(json, this.maskText)
  }

  /** The same for JSON that never changes. An object that many values hold is searched once. */
  maskRecorded(json: unknown): unknown {
    this.currentMasker()
    return mapStrings(json, this.maskText, undefined, this.maskedObjects)
  }

  /** Whether the user wants the text under this key recorded as it is. */
  keeps(key: unknown): key is string {
    return this.keepsKeys && typeof key === "string" && this.keys.of(key) === "keep"
  }

  /** Returns the result of the user's function for `text`, or undefined if the function failed. */
  redact(text: string, key: string | undefined): string | undefined {
    const { redactor } = this
    if (!redactor || text === MASK) return text
    let problem: string
    try {
      const result: unknown = redactor(text, key)
      if (typeof result === "string") return result
      problem = `returned ${typeof result} instead of a string`
    } catch (error) {
      // Its message may quote the text that was to be hidden.
      problem = `threw ${error instanceof Error ? error.name : typeof error}`
    }
    warnOnce("redactor", `The redact function ${problem}, so the whole value was masked.`)
    return undefined
  }

  private currentMasker(): TextMasker {
    const secrets = environmentSecrets()
    if (!this.masker || secrets !== this.secrets) {
      this.masker = new TextMasker(this.keys, secrets)
      this.secrets = secrets
      this.maskedObjects = new WeakMap()
    }
    return this.masker
  }
}
