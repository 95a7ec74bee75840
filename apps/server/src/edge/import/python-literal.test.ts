import fc from "fast-check"
import { expect, test } from "vitest"
import { stringifyExactly } from "../../base/lib/exact-json"
import { parsePythonDict } from "./python-literal"

const SHORT = { "\n": "\\n", "\r": "\\r", "\t": "\\t", "\\": "\\\\" }

function reprOfText(text) {
  const quote = text.includes("'") && !text.includes('"') ? '"' : "'"
  const body = text.replace(/[\\'"\p{C}]/gu, (char) => {
    if (/['"]/.test(char)) return char === quote ? `\\${char}` : char
    const code = char.codePointAt(0)
    const [letter, digits] = code < 0x100 ? ["x", 2] : code < 0x10000 ? ["u", 4] : ["U", 8]
    return SHORT[char] ?? `\\${letter}${code.toString(16).padStart(digits, "0")}`
  })
  return quote + body + quote
}

function repr(value) {
  if (value === null) return "None"
  if (typeof value === "boolean") return value ? "True" : "False"
  if (typeof value === "string") return reprOfText(value)
  if (typeof value === "number") return String(value)
  if (Array.isArray(value)) return `[${value.map(repr).join(", ")}]`
  return `{${Object.entries(value)
    .map(([key, each]) => `${repr(key)}: ${repr(each)}`)
    .join(", ")}}`
}

test("any dict of plain values is read as the equal object", () => {
  const property = fc.property(
    fc.jsonValue({ stringUnit: "binary" }),
    fc.string(),
    (value, text) => {
      const dict = { value, text }
      expect(stringifyExactly(parsePythonDict(repr(dict)))).toBe(JSON.stringify(dict))
    },
  )
  fc.assert(property, { seed: 1, numRuns: 300 })
})

test.each([
  ["{'a': (1, 2), 'b': ('x',), 'c': ()}", '{"a":[1,2],"b":["x"],"c":[]}'],
  ["{1: 'True', -2: 1e-07}", '{"1":"True","-2":1e-7}'],
  ["{'id': 107505301260286111}", '{"id":107505301260286111}'],
  [`{"it's": 'a \\'b\\' "c" \\\\n'}`, `{"it's":"a 'b' \\"c\\" \\\\n"}`],
])("%s is read", (text, json) => {
  expect(stringifyExactly(parsePythonDict(text))).toBe(json)
})

test.each([
  "{'when': datetime.date(2026, 1, 1)}",
  "{'a', 'b'}",
  "{'raw': b'x'}",
  "{'score': nan}",
  "{'a': 1} and more",
  "{'a': 'cut",
  "{name}",
  '{"quoted": "JSON"}',
  `{'a': ${"(".repeat(100_000)}`,
])("other text stays as it is (%#)", (text) => {
  expect(parsePythonDict(text)).toBe(text)
})
