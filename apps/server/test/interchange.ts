import { randomUUID } from "node:crypto"
import { readdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { type TestAccount, type TestServer, temporaryFolder } from "@bitfab/test-support"
import { sql } from "kysely"
import { afterAll, vi } from "vitest"
import { importFiles } from "../src/cli/import"

/** Writes files into a folder that goes when the test file ends. */
export function scratchFiles() {
  const folder = temporaryFolder()
  afterAll(() => folder.remove())
  return (content: string | Uint8Array) => {
    const path = join(folder.path, randomUUID())
    writeFileSync(path, content)
    return path
  }
}

export function jsonLines(values: unknown[]) {
  return values.map((value) => `${JSON.stringify(value)}\n`).join("")
}

/** `bitfab import`, in this process. Messages come without the file's name. */
export async function runImport(account: TestAccount, paths: string[], flags = {}) {
  for (const [name, value] of Object.entries(account.env)) vi.stubEnv(name, value)
  const stdout = vi.spyOn(console, "log").mockImplementation(() => {})
  const stderr = vi.spyOn(process.stderr, "write").mockImplementation(() => true)
  try {
    await importFiles(paths, flags)
    const { traceIds } = JSON.parse(stdout.mock.calls[0]?.[0]) as { traceIds: string[] }
    const messages = stderr.mock.calls
      .map(([text]) =>
        String(text)
          .replace(/^\S+: /, "")
          .trim(),
      )
      .filter((text) => !text.endsWith("%"))
    return { traceIds, messages, failed: process.exitCode === 1 }
  } finally {
    process.exitCode = undefined
    stdout.mockRestore()
    stderr.mockRestore()
    vi.unstubAllEnvs()
  }
}

export async function exportText({ api }: TestAccount, datasetId?: string, conversations = false) {
  const query = datasetId ? `?datasetId=${datasetId}&conversations=${conversations}` : ""
  return (await api.http.send(`/api/sdk/export${query}`, { method: "GET" })).text()
}

/** A trace's header, and its spans as a replay gets them. */
export async function readBack({ api }: TestAccount, traceId = "") {
  const { trace } = await api.http.request("GET /traces/:traceId", { traceId })
  const { recordings } = await api.http.request("POST /traces/recordings", { traceIds: [traceId] })
  const spans = recordings[0]?.spans ?? []
  return { ...trace, spans, root: spans.find(({ id }) => id === trace.rootSpanId) }
}

/** Every row of every table that the database has, the search index's own included. */
export async function dumpTables({ services: { db } }: TestServer) {
  const dump: Record<string, object[]> = {}
  for (const { name } of await db.introspection.getTables()) {
    dump[name] = (await sql<object>`select * from ${sql.table(name)}`.execute(db)).rows
  }
  return dump
}

/** The tables in which some value holds the text. */
export async function tablesHolding(server: TestServer, text: string) {
  return Object.entries(await dumpTables(server))
    .filter(([, rows]) => rows.some((row) => Object.values(row).join(" ").includes(text)))
    .map(([name]) => name)
}

/** The files of a folder that hold the text. */
export function filesHolding(folder: string, text: string) {
  return readdirSync(folder).filter((name) => readFileSync(join(folder, name)).includes(text))
}

function anyValue(value: unknown): object {
  if (typeof value === "string") return { stringValue: value }
  if (typeof value === "number") return { intValue: String(value) }
  return value as object
}

export function keyValues(attributes: Record<string, unknown> = {}) {
  return Object.entries(attributes).map(([key, value]) => ({ key, value: anyValue(value) }))
}

interface OtlpSketch {
  trace?: number
  id: number
  parent?: number
  name?: string
  /** An object is sent as the AnyValue that it is. */
  attributes?: Record<string, unknown>
  [field: string]: unknown
}

export function otlpTraceId(trace = 1) {
  return `00000000-0000-0000-0000-${String(trace).padStart(12, "0")}`
}

/** An OTLP/JSON request. Spans start in the order of their ids. */
export function otlpRequest(sketches: OtlpSketch[], resource: Record<string, unknown> = {}) {
  const spans = sketches.map(({ trace = 1, id, parent, name = "agent", attributes, ...rest }) => ({
    traceId: otlpTraceId(trace).replaceAll("-", ""),
    spanId: String(id).padStart(16, "0"),
    parentSpanId: parent ? String(parent).padStart(16, "0") : "",
    name,
    startTimeUnixNano: `${1_767_225_600_000 + id}000000`,
    endTimeUnixNano: "1767225700000000000",
    attributes: keyValues(attributes),
    ...rest,
  }))
  return {
    resourceSpans: [{ resource: { attributes: keyValues(resource) }, scopeSpans: [{ spans }] }],
  }
}
