import { MASK } from "../codec/markers"
import { hides, type KeyRule, type KeyRules } from "./key-rules"

/** An object or array whose end has not been reached yet. */
interface Container {
  isArray: boolean
  /** The rule of the key that holds it. */
  rule: KeyRule
  /** The key of the current field. An array's items share the array's. */
  key: string | undefined
  /** In an object, its `name` or `key`. In an array, the item before the current one. */
  label: string | undefined
  isHeaderPair: boolean
}

const TOKEN = /["{}[\]]|-?\d[\d.eE+-]*/g
const COLON = /\s*:/y

/** The position after the string whose opening quote is at `start`. */
function endOfString(json: string, start: number): number {
  for (let at = json.indexOf('"', start + 1); ; at = json.indexOf('"', at + 1)) {
    let backslashes = 0
    while (json[at - backslashes - 1] === "\\") backslashes++
    if (backslashes % 2 === 0) return at + 1
  }
}

function ruleIn({ isArray, rule, key, label, isHeaderPair }: Container, rules: KeyRules): KeyRule {
  return isArray ? rules.ofItem(label, rule, isHeaderPair) : rules.ofField(key ?? "", rule, label)
}

function open(isArray: boolean, parent: Container, rules: KeyRules): Container {
  const isHeaderPair = isArray && parent.isArray && parent.key === "headers"
  return { isArray, rule: ruleIn(parent, rules), key: parent.key, label: undefined, isHeaderPair }
}

/**
 * Masks valid JSON as if it were the value that it stands for. It is edited as text, so its layout
 * and its big numbers stay as they were. `maskText` is given each string that no key hides.
 */
export function maskJson(
  json: string,
  rules: KeyRules,
  maskText: (text: string) => string,
): string {
  const enclosing: Container[] = []
  let container: Container = {
    isArray: true,
    rule: "ordinary",
    key: undefined,
    label: undefined,
    isHeaderPair: false,
  }
  let masked = ""
  let copiedUpTo = 0
  let at = 0
  const replace = (start: number, text: string): void => {
    masked += json.slice(copiedUpTo, start) + JSON.stringify(text)
    copiedUpTo = at
  }
  const readString = (start: number): void => {
    at = endOfString(json, start)
    const raw = json.slice(start + 1, at - 1)
    const text: string = raw.includes("\\") ? JSON.parse(json.slice(start, at)) : raw
    COLON.lastIndex = at
    const isKey = COLON.test(json)
    const rule = isKey ? "ordinary" : ruleIn(container, rules)
    if (isKey) container.key = text
    else if (container.isArray || container.key === "name" || container.key === "key") {
      container.label = text
    }
    const result = hides(rule, text) ? MASK : rule === "keep" ? text : maskText(text)
    if (result !== text) replace(start, result)
  }
  for (;;) {
    // Set each time, because `maskText` comes back here for JSON inside a string.
    TOKEN.lastIndex = at
    const match = TOKEN.exec(json)
    if (!match) return masked + json.slice(copiedUpTo)
    const [token] = match
    at = match.index + token.length
    if (token === '"') readString(match.index)
    else if (token === "{" || token === "[") {
      enclosing.push(container)
      container = open(token === "[", container, rules)
    } else if (token === "}" || token === "]") container = enclosing.pop() as Container
    else if (ruleIn(container, rules) === "all") replace(match.index, MASK)
  }
}
