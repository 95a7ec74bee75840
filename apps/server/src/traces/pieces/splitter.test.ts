import fc from "fast-check"
import { expect, test } from "vitest"
import { prose } from "../../../test/shared-form"
import { parseExactly, stringifyExactly } from "../../base/lib/exact-json"
import { fieldTexts } from "./field-texts"
import { measure } from "./measure"
import { packSkeleton, unpackSkeleton } from "./packed-skeleton"
import { PieceSet } from "./piece-set"
import { splitPayload } from "./splitter"

const payloadOf = (input) => `{"rawSpan": {"span_data": {"input": ${input}}}}`

const space = fc.constantFrom("", "", " ", "\n\t")
const fragment = fc.constantFrom(
  ...String.raw`\n \\ \\n \" }, a é 😀 \ud83d \u0001a; ~`.split(" "),
  ". ",
)
const string = fc
  .tuple(fc.array(fragment, { maxLength: 12 }), fc.constantFrom(1, 1, 1, 1, 1, 40, 40, 1500))
  .map(([parts, times]) => Array.from({ length: times }, (_, at) => parts.join("") + at).join(""))
  .map((text) => `"${text}"`)
const oddKey = fc.constantFrom('"__proto__"', '"1"', '"a"')
const key = fc.oneof(oddKey, { arbitrary: fc.uuid().map(JSON.stringify), weight: 15 })
const padded = (text) => fc.tuple(space, text, space).map((parts) => parts.join(""))
const listOf = (entry) => fc.array(padded(entry), { maxLength: 50, size: "max" })

function jsonText(levels) {
  const scalar = fc.constantFrom("null", "true", "-1.50e3", "12345678901234567890", "[ ]", "{}")
  if (levels === 0) return fc.oneof({ arbitrary: scalar, weight: 6 }, string)
  const value = fc.oneof({ arbitrary: jsonText(0), weight: 6 }, jsonText(levels - 1))
  const field = fc.tuple(key, padded(value)).map((parts) => parts.join(" :"))
  return fc.oneof(
    listOf(value).map((items) => `[${items}]`),
    listOf(field).map((fields) => `{${fields}}`),
  )
}

test("any JSON comes back from its pieces as the same text and the same value", () => {
  const kinds = new Set()
  const property = fc.property(jsonText(2), (input) => {
    const payload = payloadOf(input)
    const pieces = new PieceSet()
    const skeleton = unpackSkeleton(packSkeleton(splitPayload(payload, pieces.texts)))
    for (const text of pieces.texts.values()) {
      for (const mark of ["\x01", "\x02", "\x03", "\x04"]) if (text.includes(mark)) kinds.add(mark)
    }
    expect(pieces.expand(skeleton) === payload).toBe(true)
    const [shared, whole] = [pieces.parse(skeleton, parseExactly), parseExactly(payload)]
    expect(stringifyExactly(shared) === stringifyExactly(whole)).toBe(true)

    const sizeOf = (id) => measure(pieces.texts.get(id), sizeOf)
    const size = measure(skeleton, sizeOf)
    expect(size.chars).toBe(payload.length)
    expect(size.bytes).toBeGreaterThanOrEqual(Buffer.byteLength(JSON.stringify(payload)) - 2)
    if (!input.startsWith("{")) return
    const fields = [...fieldTexts(input)].map(([name, text]) => [name, JSON.parse(text)])
    expect(Object.fromEntries(fields)).toEqual(JSON.parse(input))
  })
  fc.assert(property, { seed: 22, numRuns: 40, endOnFailure: true })
  expect(kinds.size).toBe(4)
})

const message = (at) => ({ role: "user", content: prose(`topic${at}`, 1000) })
const SHAPES = {
  "a growing list": (history) => history,
  "a sliding window": (history) => history.slice(-60),
  "a system prompt that changes": (history) => [{ content: `Step ${history.length}` }, ...history],
  "a mark on the last message": (history) => history.with(-1, { ...history.at(-1), cache: true }),
  "one long string": (history) => history.map(({ content }) => content).join(""),
  "JSON in a string": (history) => JSON.stringify(history),
  "numbered fields": (history) => Object.fromEntries(history.map((each, at) => [`m.${at}`, each])),
}

test.each(Object.keys(SHAPES))("a history kept as %s takes room in step with its text", (shape) => {
  const history = Array.from({ length: 150 }, (_, at) => message(at))
  const texts = new Map()
  const skeletons = history.map((_, at) =>
    splitPayload(payloadOf(JSON.stringify(SHAPES[shape](history.slice(0, at + 1)))), texts),
  )
  const stored = [...skeletons, ...texts.values()].join("").length
  expect(stored / JSON.stringify(history).length).toBeLessThan(4)
})

test("a list that is longer than can be held at once keeps its text", () => {
  const payload = payloadOf(JSON.stringify(Array.from({ length: 25_000 }, (_, at) => at)))
  const pieces = new PieceSet()
  expect(pieces.expand(splitPayload(payload, pieces.texts)) === payload).toBe(true)
  expect(pieces.texts.size).toBeLessThan(500)
})
