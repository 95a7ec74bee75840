import { MASK } from "../codec/markers"
import { looksRandom } from "./credential-names"
import { type Finder, findPattern, matchAt, type Range } from "./finder"
import { hides, type KeyRule, type KeyRules } from "./key-rules"

/** The name before a `:` or `=`, with the character that starts a query parameter, if any. */
const NAME = /(?<=([?&#]|&amp;)?([\w.-]{1,64})(?:\\{0,7}["']\]?|\*\*)? {0,16})/y
/** What stands between a name and its value, and the value's opening quote, however escaped. */
const SEPARATOR = /(?:=>|:=|:(?:\*\*(?= ))?|=(?!=))[ \t]{0,16}(\\{0,7}["'`])?/y
const FLAG = /(?<![\w-])--([a-z][\w-]{1,40}) (?!-)(\\{0,7}["'])?/y
const SCHEME = /(?:Bearer|Basic|Token|Bot|ApiKey|Key)(?: +|%20)/iy
/** The start of a value with no quotes, which is enough to judge it by. */
const BARE_START = /[^\s"'`\\&,;<>]{1,200}/y
const BARE_VALUE = /[^\s"'`\\&,;<>]*/y
const COOKIES = /[^\r\n"'`\\]*/y
const LINE_END = /\r?\n|\\+[rn]|$/y

/** A template's variable, or a value that was already hidden. */
const PLACEHOLDER = /^(?:\$\{|\$\(|\$[A-Z_]+$|\{\{|\{\w+\}$|<[^<>]*>$|%s$|\*+$|\.{3}|…)/
/** A call, a member, an index or a literal in source code. */
const EXPRESSION = /^(?:[{[(]|\/[^/]*\/|!?[a-z_$][\w$]*(?:[([]|\??\.[a-z_$][\w$]*(?:$|[.([)?!])))/i
/** Types and states, which follow a credential's name in code and in messages. */
const NOT_A_VALUE =
  /^(?:true|false|null|none|nil|undefined|str|string|number|bool|boolean|bytes|any|unknown|object|required|optional|missing|invalid|incorrect|expired|changed|updated|reset|hidden|redacted|yes|no|read|write|inherit)$/i

/** Whether text is more like a password than like a word or an identifier. */
function looksTyped(text: string): boolean {
  if (text.length < 6) return false
  return /\d|[!@#$%^*+][^!?]/.test(text) || (text.length >= 24 && !/[a-z]{8}|[_.]/.test(text))
}

/** Where the value that starts at `start` ends: at its closing quote, or else with its line. */
function endOfQuoted(text: string, start: number, quote: string): number {
  const escapes = quote.length - 1
  let backslashes = 0
  for (let at = start; at < text.length; at++) {
    const char = text[at]
    if (char === "\n") return at
    // Each level of escaping doubles the backslashes that belong to the value.
    if (char === quote[escapes] && backslashes % (2 * escapes + 2) <= escapes) {
      return at - (backslashes % (2 * escapes + 2))
    }
    backslashes = char === "\\" ? backslashes + 1 : 0
  }
  return text.length
}

function findQuoted(text: string, start: number, quote: string, rule: KeyRule): Range | undefined {
  const end = endOfQuoted(text, start, quote)
  const value = text.slice(start, end)
  // In `"password: " + value`, the quote closes a string and opens none.
  const isCode = /^(?:\s*[+,)]|\s*$)/.test(value) || value.includes("${")
  return hides(rule, value) && !isCode && !PLACEHOLDER.test(value) ? [start, end] : undefined
}

/** How a value with no quotes follows its name, which says how sure we can be that it is one. */
type Form = "assignment" | "parameter" | "label"

function isBareSecret(value: string, rule: KeyRule, form: Form, endsLine: boolean): boolean {
  if (PLACEHOLDER.test(value) || NOT_A_VALUE.test(value)) return false
  if (rule === "all" || form === "parameter") return hides(rule, value)
  if (EXPRESSION.test(value) && !(value.length >= 24 && /\d/.test(value))) return false
  if (rule === "ambiguous") return looksRandom(value) && looksTyped(value)
  return form === "assignment" || looksTyped(value) || (endsLine && /^[a-z-]{4,}$/.test(value))
}

function findBare(text: string, start: number, rule: KeyRule, form: Form): Range | undefined {
  const head = matchAt(BARE_START, text, start)?.[0]
  if (!head || text.startsWith(MASK, start + head.length)) return undefined
  const endsLine = text[start - 2] === ":" && matchAt(LINE_END, text, start + head.length) !== null
  if (!isBareSecret(withoutPunctuation(head), rule, form, endsLine)) return undefined
  const value = matchAt(BARE_VALUE, text, start)?.[0] ?? ""
  const { length } = withoutPunctuation(value)
  return length > 0 ? [start, start + length] : undefined
}

/** Leaves out what ends the sentence or the brackets around a value. */
function withoutPunctuation(value: string): string {
  let end = value.length
  while (end > 0 && ".)]}".includes(value[end - 1] as string)) end--
  return end < value.length && /^\{\w+\}/.test(value)
    ? value.slice(0, end + 1)
    : value.slice(0, end)
}

function findValue(
  text: string,
  start: number,
  name: string,
  rule: KeyRule,
  form: Form,
): Range | undefined {
  const scheme = matchAt(SCHEME, text, start)?.[0]
  if (scheme && /auth/i.test(name)) {
    return findBare(text, start + scheme.length, "credential", "label")
  }
  const head = matchAt(BARE_START, text, start)?.[0]
  if (/cookie$/i.test(name) && head?.includes("=")) {
    return [start, start + (matchAt(COOKIES, text, start)?.[0].length ?? 0)]
  }
  // `connect(password=password)` passes a variable on.
  if (head && withoutPunctuation(head) === name) return undefined
  return findBare(text, start, rule, form)
}

/** Finds the value in `name: value` or `name=value`, whose separator is at `at`. */
function findAfterName(text: string, at: number, rules: KeyRules): Range | undefined {
  const [, queryMark, name] = matchAt(NAME, text, at) ?? []
  if (!name) return undefined
  const isParameter = queryMark !== undefined && text[at] === "="
  const rule = isParameter
    ? rules.ofParameter(name, matchAt(BARE_START, text, at + 1)?.[0] ?? "")
    : rules.of(name)
  // In JSON, these two may hold a credential that is named elsewhere.
  if (rule === "ordinary") return name === "value" || name === "headers" ? [at, at] : undefined
  const [separator, quote] = (rule !== "keep" && matchAt(SEPARATOR, text, at)) || []
  if (!separator) return undefined
  const start = at + separator.length
  if (quote) return findQuoted(text, start, quote, rule) ?? [at, at]
  const form = separator === "=" && text[at - 1] !== " " ? "assignment" : "label"
  return findValue(text, start, name, rule, isParameter ? "parameter" : form) ?? [at, at]
}

/** Finds the value in `--name value`. */
function findAfterFlag(text: string, at: number, rules: KeyRules): Range | undefined {
  const [flag, name, quote] = matchAt(FLAG, text, at) ?? []
  if (!flag || !name) return text[at - 1] === '"' ? [at, at] : undefined
  const rule = rules.of(name)
  if (rule === "ordinary" || rule === "keep") return undefined
  const start = at + flag.length
  return quote ? findQuoted(text, start, quote, rule) : findBare(text, start, rule, "label")
}

const BEARER = /(?<![a-z]{2})bearer(?: {1,8}|%20)([\w.~+/=%-]*[\w~+/=%-])/iy
/** As in "my password is …", "the API key is …" and "the token is …". */
const STATED =
  /(?<=pass|api[ _]?|access |secret |to)(?:word|key|ken) is:? ["'`]?([^\s"'`<\\]{5,200}[^\s"'`<\\.,;)])/iy

function isBearerToken(text: string): boolean {
  return looksRandom(text) && !/^[A-Z_]+$|^[a-z]+-[a-z]+$/.test(text)
}

/** Leaves a number, a price or a length, as in "the password is 12-character". */
function isStatedSecret(text: string): boolean {
  return looksTyped(text) && /[a-z]/i.test(text) && !/^\d+-|^\$/.test(text)
}

function findInProse(text: string, at: number): Range | undefined {
  return (
    findPattern(BEARER, text, at, isBearerToken) ?? findPattern(STATED, text, at, isStatedSecret)
  )
}

/** Credentials that can be told by the words before them. */
export const NAME_FINDERS: Finder[] = [
  { anchor: ":", find: findAfterName },
  { anchor: "=", find: findAfterName },
  { anchor: "--", find: findAfterFlag },
  { anchor: /[Bb]earer[ %]|word is|ke[yn] is[ :]/g, find: findInProse },
]
