import { expect, test } from "vitest"
import { serveFreshAccounts } from "../../../test/fresh-account"
import { exportText, jsonLines, readBack, runImport, scratchFiles } from "../../../test/interchange"

const { account } = await serveFreshAccounts()
const file = scratchFiles()

const traceID = "abc123"
const TRACE_ID = "00000000-0000-0000-0000-000000abc123"
const START_US = 1_767_225_600_000_000

const tagsOf = (tags) =>
  Object.entries(tags).map(([key, value]) => ({ key, type: "string", value }))
const from = (refType, spanID, trace = traceID) => ({ refType, traceID: trace, spanID })

function span(id, tags = {}, rest = {}) {
  return {
    traceID,
    spanID: String(id),
    operationName: `step ${id}`,
    references: id === 1 ? [] : [from("CHILD_OF", "1")],
    startTime: START_US + id,
    duration: 2000,
    tags: tagsOf(tags),
    logs: [],
    processID: "p1",
    ...rest,
  }
}

const processes = { p1: { serviceName: "shop", tags: tagsOf({ "service.version": "2" }) } }
const traceOf = (...spans) => ({ traceID, spans, processes, warnings: null })
const download = (trace) => JSON.stringify({ data: [trace], total: 0, errors: null }, null, 2)
const root = span(1, { "span.kind": "server", "input.value": "Refund A" })
const refund = span(2, { "gen_ai.tool.name": "refund", "gen_ai.tool.call.arguments": '{"id":1}' })

async function spansOf(...spans) {
  await runImport(account, [file(download(traceOf(...spans)))])
  return (await readBack(account, TRACE_ID)).spans
}

test.each([
  ["a download", download(traceOf(refund, root))],
  ["one trace to a line", jsonLines([traceOf(refund, root)])],
  [
    "a download that is larger than a request's share",
    download(traceOf(span(2, { "gen_ai.tool.name": "refund", note: "x ".repeat(400_000) }), root)),
  ],
])("reads %s, and changes nothing the second time", async (_, content) => {
  const { messages } = await runImport(account, [file(content)])
  expect(messages).toEqual(["Imported 1 trace with 2 spans."])
  const stored = await readBack(account, TRACE_ID)
  expect(stored).toMatchObject({
    replayable: true,
    metadata: { "service.name": "shop", "service.version": "2" },
    spans: [
      { input: ["Refund A"], startedAtUs: START_US + 1, endedAtUs: START_US + 2001 },
      { name: "refund", type: "function", parentId: stored.rootSpanId },
    ],
  })
  const before = await exportText(account)
  await runImport(account, [file(content)])
  expect((await exportText(account)) === before).toBe(true)
})

test("an error comes from the tags, with the message of its log or its status", async () => {
  const logged = (fields) => ({ logs: [{ timestamp: START_US, fields: tagsOf(fields) }] })
  const spans = await spansOf(
    span(1, { error: false }),
    span(2, { error: true }, logged({ event: "exception", "exception.message": "No stock" })),
    span(3, { "otel.status_code": "ERROR", "otel.status_description": "Timed out" }),
    span(4, { error: "true" }, logged({ event: "error", message: "Refused" })),
  )
  expect(spans.map(({ error }) => error)).toEqual([null, "No stock", "Timed out", "Refused"])
})

test("a parent is the span that it is a child of, else one of its trace that it follows", async () => {
  const spans = await spansOf(
    span(1, {}, { references: [from("FOLLOWS_FROM", "9", "def")] }),
    span(2, {}, { references: [from("FOLLOWS_FROM", "1")] }),
    span(3, {}, { references: [from("FOLLOWS_FROM", "1"), from("CHILD_OF", "2")] }),
  )
  expect(spans.map(({ parentId }) => parentId)).toEqual([null, spans[0].id, spans[1].id])
})

test("a bad span is named with Jaeger's own word for the field", async () => {
  const trace = traceOf(root, span(2, {}, { startTime: "1/2/26" }), span(3, {}, { spanID: "x" }))
  const { messages, failed } = await runImport(account, [
    file(jsonLines([trace, { traceID, spans: 1 }])),
  ])
  expect(failed).toBe(true)
  expect(messages).toEqual([
    'line 1: span "step 2" (id "2"): startTime must be a whole number of microseconds.',
    'line 1: span "step 3" (id "x"): spanID must be up to 16 hex digits.',
    "line 2: spans must be an array of objects.",
    "Imported 1 trace with 1 span. Not imported: 3 parts with a problem.",
  ])
})
