import { mapStrings } from "../codec/map-strings"
import { tooLargeStub } from "../codec/markers"
import { LARGE_TEXT_LENGTH } from "../limits"
import { warnOnce } from "../runtime/warn"
import { EscapedJsonWriter } from "./escaped-json-writer"
import type { TraceRecord } from "./records"

interface Field {
  name: string
  value: unknown
  /** The notes that go with the value, and are removed with it. */
  meta?: unknown
  replace(value: unknown, meta?: unknown): void
}

// A stub and the entry that reports it take about this much, so smaller values are left alone.
const STUB_BYTES = 200

function contentOf(record: TraceRecord): Field[] {
  const data: Record<string, unknown> = { ...record.data }
  record.data = data
  const fields = Object.entries(data).map(([name, value]): Field => {
    const replace = (value: unknown): void => {
      data[name] = value
    }
    return { name, value, replace }
  })
  if (record.operation === "external_trace") return fields
  for (const name of ["input", "output"] as const) {
    const replace = (json: unknown, meta?: unknown): void => {
      // The record's weight and problems are already counted, so these are no longer read.
      record[name] = { json, meta, weight: 0, stub: undefined }
    }
    fields.push({ name, value: record[name]?.json, meta: record[name]?.meta, replace })
  }
  return fields
}

function identityOf(record: TraceRecord): Field[] {
  const names =
    record.operation === "external_span"
      ? ["name", "functionName", "traceFunctionKey"]
      : ["sessionId"]
  return names.map((name) => ({
    name,
    value: Reflect.get(record, name),
    replace: (stub) => Reflect.set(record, name, stub),
  }))
}

function largestFirst<Item>(items: Item[], jsonOf: (item: Item) => unknown): [Item, number][] {
  const out = new EscapedJsonWriter()
  const measured = items.map((item): [Item, number] => {
    out.reset()
    out.value(jsonOf(item))
    return [item, out.output.length]
  })
  return measured.sort((a, b) => b[1] - a[1])
}

/** Notes the loss on the record, and returns the stub that stands for `value`. */
function stubFor(record: TraceRecord, what: string, value: unknown): string {
  const jsonBytes = new TextEncoder().encode(JSON.stringify(value)).length
  const error = `${what} took ${jsonBytes} bytes, too many to send, and was stubbed.`
  record.problems = [...(record.problems ?? []), { source: "sdk", step: "payload_budget", error }]
  warnOnce("payload-budget", `${error} Its trace may not be replayable.`)
  return tooLargeStub(jsonBytes)
}

/** Stubs the largest texts, such as images, if that alone sheds `excessBytes`. */
function stubLargeTexts(record: TraceRecord, fields: Field[], excessBytes: number): boolean {
  const large = new Map<string, { where: string; count: number }>()
  for (const { name, value } of fields) {
    mapStrings(value, (text) => {
      if (text.length < LARGE_TEXT_LENGTH) return text
      large.set(text, { where: name, count: (large.get(text)?.count ?? 0) + 1 })
      return text
    })
  }
  let remaining = excessBytes
  const chosen = largestFirst([...large], ([text]) => text).filter(([[, { count }], wireBytes]) => {
    const isNeeded = remaining > 0
    remaining -= (wireBytes - STUB_BYTES) * count
    return isNeeded
  })
  if (remaining > 0) return false
  const stubs = new Map(
    chosen.map(([[text, { where }]]) => [text, stubFor(record, `A value in the ${where}`, text)]),
  )
  for (const { value, meta, replace } of fields) {
    replace(
      mapStrings(value, (text) => stubs.get(text) ?? text),
      meta,
    )
  }
  return stubs.size > 0
}

/**
 * Makes a record shed `excessBytes`. It stubs single large texts where that is enough. Otherwise it
 * stubs whole fields, largest first and identifying ones last. Returns whether it stubbed anything.
 */
export function trimRecord(record: TraceRecord, excessBytes: number): boolean {
  const content = contentOf(record)
  if (stubLargeTexts(record, content, excessBytes)) return true
  let remaining = excessBytes
  const fields = [content, identityOf(record)].flatMap((group) =>
    largestFirst(group, ({ value, meta }) => [value, meta]),
  )
  for (const [field, wireBytes] of fields) {
    if (remaining <= 0) break
    if (wireBytes <= STUB_BYTES) continue
    field.replace(stubFor(record, `The ${field.name}`, field.value))
    remaining -= wireBytes - STUB_BYTES
  }
  return remaining < excessBytes
}
