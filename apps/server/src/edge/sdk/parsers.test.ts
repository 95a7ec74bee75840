import { buildTrace } from "@bitfab/test-support"
import fc from "fast-check"
import { expect, test } from "vitest"
import { storableParameter } from "../../base/db/columns"
import { HttpError } from "../../base/http/errors"
import { parseExactly, stringifyExactly } from "../../base/lib/exact-json"
import { textWindow } from "../../base/lib/text-window"
import type { IngestRecord } from "../../traces/ingestion/records"
import { formatMicroseconds, parseMicroseconds } from "../../traces/microseconds"
import { parseSpanRecord } from "./parse-span"
import { parseTraceRecord } from "./parse-trace"

const options = { seed: 2027, numRuns: 500 }
const awkwardText = fc.string({ unit: fc.constantFrom(...'a"\\\0:,[ 1😀', "\ud83d", "\ude00") })
const anyJson = fc.oneof(fc.jsonValue({ maxDepth: 2 }), awkwardText)

function pathsIn(value, path = []) {
  if (typeof value !== "object" || value === null) return [path]
  return [path, ...Object.keys(value).flatMap((key) => pathsIn(value[key], [...path, key]))]
}

const { records } = buildTrace({
  input: [1],
  usage: { model: "m", inputTokens: 1, outputTokens: 1 },
  metadata: { a: 1 },
  data: { metadata: { a: 1 } },
  replay: { experimentId: crypto.randomUUID(), originalTraceId: crypto.randomUUID() },
})

test.each([
  ["span", parseSpanRecord, records[0].payload, (record) => record.span],
  ["trace", parseTraceRecord, records[1].payload, (record) => record.facts],
])(
  "a %s record with any field replaced is storable or refused",
  (_name, parse, valid, columnsOf) => {
    const paths = fc.constantFrom(...pathsIn(valid).slice(1))
    const property = fc.property(paths, anyJson, (path, value) => {
      const payload = structuredClone(valid)
      path.slice(0, -1).reduce((parent, key) => parent[key], payload)[path.at(-1)] = value
      let record: IngestRecord
      try {
        record = parse(JSON.stringify(payload))
      } catch (error) {
        expect(error).toBeInstanceOf(HttpError)
        return
      }
      expect(record.traceId).toMatch(/^[0-9a-f-]{36}$/)
      for (const column of Object.values(columnsOf(record))) {
        const isText = typeof column === "string" && storableParameter(column) === column
        expect(column === null || isText || Number.isSafeInteger(column)).toBe(true)
      }
    })
    fc.assert(property, options)
  },
)

test("a stored payload means what was sent, even with raw lone surrogates", () => {
  const property = fc.property(awkwardText, (output) => {
    const { payload } = buildTrace({ output }).records[0]
    const sent = JSON.stringify(payload).replace(/\\ud(83d|e00)/g, (half) =>
      JSON.parse(`"${half}"`),
    )
    const stored = storableParameter(parseSpanRecord(sent).span.payload)
    expect(JSON.parse(stored).rawSpan.span_data.output).toBe(output)
  })
  fc.assert(property, options)
})

test("JSON comes back digit for digit", () => {
  const item = fc.oneof(
    fc.bigInt().map(String),
    fc
      .oneof(
        anyJson,
        fc.bigInt().map((digits) => `\\":${digits},`),
      )
      .map((value) => JSON.stringify(value)),
  )
  const property = fc.property(fc.array(item), (items) => {
    expect(stringifyExactly(parseExactly(`[${items}]`))).toBe(`[${items}]`)
  })
  fc.assert(property, options)
})

test("times keep their microseconds", () => {
  const property = fc.property(
    fc.maxSafeNat(),
    (us) => parseMicroseconds(formatMicroseconds(us)) === us,
  )
  fc.assert(property, options)
})

test("windows add up to the whole text and never split a pair", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "😀") })
  const property = fc.property(text, fc.integer({ min: 1, max: 4 }), (whole, maxChars) => {
    const parts = []
    for (let offset = 0; offset !== null; ) {
      const window = textWindow(whole, offset, maxChars)
      parts.push(window.text)
      offset = window.nextOffset
    }
    expect(parts.join("")).toBe(whole)
    expect(parts.every((part) => part.isWellFormed())).toBe(true)
  })
  fc.assert(property, options)
})
