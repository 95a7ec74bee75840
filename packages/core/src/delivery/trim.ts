import { tooLargeStub } from "../codec/markers"
import { plainSnapshot } from "../codec/snapshot"
import { warnOnce } from "../runtime/warn"
import { EscapedJsonWriter } from "./escaped-json-writer"
import type { TraceRecord } from "./records"

interface Field {
  name: string
  value: unknown
  /** The notes that go with the value, and are removed with it. */
  meta?: unknown
  replace(stub: string): void
}

// A stub and the entry that reports it take about this much, so smaller values are left alone.
const STUB_BYTES = 200

function contentOf(record: TraceRecord): Field[] {
  const data: Record<string, unknown> = { ...record.data }
  record.data = data
  const fields = Object.entries(data).map(([name, value]): Field => {
    const replace = (stub: string): void => {
      data[name] = stub
    }
    return { name, value, replace }
  })
  if (record.operation === "external_trace") return fields
  for (const name of ["input", "output"] as const) {
    const replace = (stub: string): void => {
      record[name] = plainSnapshot(stub, stub.length, stub)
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

function largestFirst(fields: Field[]): (Field & { wireBytes: number })[] {
  const out = new EscapedJsonWriter()
  const measured = fields.map((field) => {
    out.reset()
    out.value([field.value, field.meta])
    return { ...field, wireBytes: out.output.length }
  })
  return measured.sort((a, b) => b.wireBytes - a.wireBytes)
}

/**
 * Stubs a record's values, largest first and its identifying fields last, until it has shed
 * `excessBytes`. Returns whether there was anything to stub.
 */
export function trimRecord(record: TraceRecord, excessBytes: number): boolean {
  let remaining = excessBytes
  for (const field of [...largestFirst(contentOf(record)), ...largestFirst(identityOf(record))]) {
    if (remaining <= 0) break
    if (field.wireBytes <= STUB_BYTES) continue
    const jsonBytes = new TextEncoder().encode(JSON.stringify(field.value)).length
    field.replace(tooLargeStub(jsonBytes))
    remaining -= field.wireBytes - STUB_BYTES
    const error = `The ${field.name} took ${jsonBytes} bytes, too many to send, and was stubbed.`
    record.problems = [...(record.problems ?? []), { source: "sdk", step: "payload_budget", error }]
    warnOnce("payload-budget", `${error} Its trace may not be replayable.`)
  }
  return remaining < excessBytes
}
