import { gzipSync } from "node:zlib"
import fc from "fast-check"
import { expect, test } from "vitest"
import { serveFreshAccounts } from "../../../test/fresh-account"
import {
  exportText,
  jsonLines,
  otlpRequest,
  otlpTraceId,
  readBack,
  runImport,
  scratchFiles,
} from "../../../test/interchange"
import { readPieces } from "./files/read-pieces"

const { account } = await serveFreshAccounts()
const file = scratchFiles()

const startTime = "2026-01-01T00:00:01Z"
const agent = { id: "a", type: "AGENT", name: "agent run", startTime, input: "its own prompt" }
const lookup = {
  id: "b",
  parentObservationId: "a",
  type: "TOOL",
  name: "lookup",
  startTime: "2026-01-01T00:00:02Z",
  input: '["café",{"raw":"[1]"}]',
  output: "true",
}
const chat = {
  id: "c",
  parentObservationId: "a",
  type: "GENERATION",
  name: "chat",
  startTime: "2026-01-01T00:00:03Z",
  model: "claude-sonnet-4-5",
  usageDetails: {
    input: 5,
    cache_read_input_tokens: 128_955,
    cache_creation_input_tokens: 1253,
    output: 4,
    output_reasoning: 5,
  },
}
const header = {
  id: "t1",
  timestamp: "2026-01-01T00:00:00Z",
  name: "Ticket",
  sessionId: "chat-1",
  input: [1, 2],
  output: "done",
}
const whole = { ...header, observations: [chat, agent, lookup] }
const rows = whole.observations.map((row) => ({ ...row, traceId: "t1" }))
const pretty = (value: unknown) => JSON.stringify(value, null, 2)

function inSnakeCase(row: object) {
  const entries = Object.entries(row).map(([key, value]) => [
    key === "model" ? "provided_model_name" : key.replace(/[A-Z]/g, (c) => `_${c.toLowerCase()}`),
    /^2026/.test(value) ? value.replace("T", " ").replace("Z", ".000000") : value,
  ])
  return Object.fromEntries(entries)
}

function expectTicket(stored: Awaited<ReturnType<typeof readBack>>) {
  expect(stored).toMatchObject({
    name: "Ticket",
    traceFunctionKey: "agent run",
    sessionId: "chat-1",
    createdAt: "2026-01-01T00:00:00.000000Z",
    replayable: true,
    incomplete: false,
    spanCount: 3,
    tokens: { input: 130_213, cached: 128_955, output: 9 },
    spans: [
      { input: [[1, 2]], output: "done" },
      { type: "function", input: [["café", { raw: "[1]" }]], output: "true" },
      { type: "llm" },
    ],
  })
}

test.each([
  ["a line", jsonLines([whole])],
  ["a line with a BOM, CRLF and blank lines", `\uFEFF\r\n${JSON.stringify(whole)}\r\n\r\n`],
  ["an indented object with a BOM", `\uFEFF${pretty(whole)}`],
  ["an array with an item to a line", `[\n${JSON.stringify(whole)}\n]`],
  ["a page of the API", pretty({ data: [whole], meta: { page: 1 } })],
  ["gzip", gzipSync(pretty([whole]))],
  [
    "the web app's download",
    pretty({ trace: { ...header, input: '"[1,2]"' }, observations: whole.observations }),
  ],
  ["rows in snake case", jsonLines([...rows, header].map(inSnakeCase))],
])("reads a Langfuse trace from %s, and changes nothing the second time", async (_, content) => {
  const first = await runImport(account, [file(content)])
  expect(first).toMatchObject({ failed: false, messages: ["Imported 1 trace with 3 spans."] })
  expectTicket(await readBack(account, first.traceIds[0]))
  const before = await exportText(account)
  expect(await runImport(account, [file(content)])).toMatchObject({
    traceIds: first.traceIds,
    messages: ["Imported 1 trace (1 already here) with 3 spans."],
  })
  expect(await exportText(account)).toBe(before)
})

test("a trace and its observations may come in separate files, in any order", async () => {
  let number = 0
  const orders = fc.shuffledSubarray<object>([header, ...rows], { minLength: 4 })
  const property = fc.asyncProperty(orders, async (order) => {
    const id = `"trace-${++number}"`
    const paths = order.map((row) => file(JSON.stringify(row).replace('"t1"', id)))
    const stored = await readBack(account, (await runImport(account, paths)).traceIds[0])
    expectTicket(stored)
    expect(stored.spans[2]?.input).toBeUndefined()
  })
  await fc.assert(property, { seed: 2, numRuns: 12 })
})

test("gives a trace that no one span encloses a root of its own, so that its tools can answer", async () => {
  const observations = [lookup, chat].map((row) => ({ ...row, parentObservationId: null }))
  const { traceIds } = await runImport(account, [file(pretty({ ...header, observations }))])
  const { root, spans, traceFunctionKey } = await readBack(account, traceIds[0])
  expect([traceFunctionKey, root?.input]).toEqual(["Ticket", [[1, 2]]])
  expect(spans.map(({ parentId }) => parentId)).toEqual([null, root?.id, root?.id])
})

test("--function sets the key, also of traces that were imported without it", async () => {
  const path = file(jsonLines([whole]))
  await runImport(account, [path])
  await runImport(account, [path], { function: "returns" })
  const { traceIds } = await runImport(account, [path])
  expect((await readBack(account, traceIds[0])).traceFunctionKey).toBe("returns")
})

const request = otlpRequest([{ id: 1 }, { id: 2, parent: 1 }], {
  "bitfab.trace_function_key": "support",
})

test.each([
  ["a request", pretty(request)],
  ["the collector's lines", jsonLines([request, { resourceSpans: [] }])],
  ["an array of requests", pretty([request])],
  ["Tempo's batches", pretty({ batches: request.resourceSpans })],
  ["Tempo's second API", pretty({ trace: request })],
  [
    "snake case",
    pretty(request).replace(/"[a-z]+[A-Z]\w+":/g, (key) =>
      key.replace(/[A-Z]/g, (c) => `_${c.toLowerCase()}`),
    ),
  ],
])("reads OTLP from %s", async (_, content) => {
  expect(await runImport(account, [file(content)])).toMatchObject({ traceIds: [otlpTraceId()] })
  expect(await readBack(account, otlpTraceId())).toMatchObject({
    traceFunctionKey: "support",
    spanCount: 2,
    status: "completed",
  })
})

test("cuts one large request into parts that each keep their resource", async () => {
  const attributes = { "output.value": "x".repeat(10_000) }
  const spans = Array.from({ length: 300 }, (_, at) => ({ trace: at + 1, id: 1, attributes }))
  const path = file(pretty(otlpRequest(spans, { "bitfab.trace_function_key": "support" })))
  const sizes = []
  for await (const piece of readPieces(path)) sizes.push("text" in piece ? piece.text.length : 0)
  expect(Math.max(...sizes)).toBeLessThan(600_000)
  expect((await runImport(account, [path])).messages).toEqual([
    "Imported 300 traces with 300 spans.",
  ])
  expect((await readBack(account, otlpTraceId(300))).traceFunctionKey).toBe("support")
})

test("the items of an indented array come out as they went in", async () => {
  const item = fc.record({ input: fc.jsonValue({ stringUnit: "binary" }) })
  const property = fc.asyncProperty(fc.array(item), async (items) => {
    const texts = []
    for await (const piece of readPieces(file(pretty(items)))) {
      texts.push("text" in piece && piece.text)
    }
    expect(texts).toEqual(items.map((each) => JSON.stringify(each)))
  })
  await fc.assert(property, { seed: 3, numRuns: 40 })
})

test("names each bad line, and imports the others", async () => {
  const broken = { ...header, id: "t2", observations: [agent, { ...lookup, startTime: "1/2/26" }] }
  const score = { id: "s", trace_id: "t1", data_type: "NUMERIC", source: "API" }
  const path = file(`{"id":"cut\n${jsonLines([whole, broken, { prompt: "Hi" }, score])}`)
  const { messages, traceIds, failed } = await runImport(account, [path])
  expect([failed, traceIds.length]).toEqual([true, 1])
  expect(messages).toEqual([
    expect.stringMatching(/^line 1: This is not valid JSON/),
    "line 3: observations[1]: startTime must be a time such as 2026-01-31T09:30:00Z, not 1/2/26.",
    expect.stringMatching(/^line 4: This is not OTLP JSON.*\["prompt"\]/),
    "Imported 1 trace with 3 spans. Not imported: 3 parts with a problem, 1 Langfuse score.",
  ])
})

test("says where a document is cut off, and how far the import came", async () => {
  const { messages, failed } = await runImport(account, [
    file(pretty([whole, whole]).slice(0, -40)),
  ])
  expect(failed).toBe(true)
  expect(messages).toEqual([
    expect.stringMatching(/^The JSON ends before it is complete, at line \d+, column \d+\.$/),
    "Imported 1 trace with 3 spans. Not imported: everything after item 1.",
  ])
})

test.each([
  ["CSV", "id,name\n1,Ticket\n", "at line 1, column 1. Only JSON"],
  ["UTF-16", Buffer.from(`\uFEFF${pretty(whole)}`, "utf16le"), "Save the file as UTF-8"],
  ["Latin-1", Buffer.from(jsonLines([whole]), "latin1"), "line 1: This is not UTF-8"],
  ["damaged gzip", gzipSync(pretty(whole)).subarray(0, 99), "unexpected end of file"],
  ["nothing", "", "no trace"],
])("refuses a file of %s", async (_, content, message) => {
  const { messages, traceIds, failed } = await runImport(account, [file(content)])
  expect([failed, traceIds]).toEqual([true, []])
  expect(messages[0]).toContain(message)
  expect(messages.at(-1)).toContain("Nothing was imported.")
})
