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
import { closeQuietTraces } from "../otlp/close-quiet-traces"

const { server, account } = await serveFreshAccounts()
const file = scratchFiles()

const IDS = [1, 2, 3]
const timeOf = (second) => `2026-01-01T00:00:0${second}Z`
const attributesOf = (id) =>
  id === 1
    ? { "input.value": "Hi" }
    : {
        "gen_ai.request.model": "gpt-5",
        "gen_ai.usage.input_tokens": 1000,
        "gen_ai.usage.output_tokens": 100,
      }

// Each format's trace is a root and two model calls, of which the last gets the `fault`.
const spansOf = (fault, write) => IDS.map((id) => ({ ...write(id), ...(id === 3 && fault) }))

const langsmith = (fault) =>
  spansOf(fault, (id) => ({
    id: String(id),
    trace_id: "1",
    parent_run_id: id === 1 ? null : "1",
    run_type: id === 1 ? "chain" : "llm",
    start_time: timeOf(id),
    end_time: timeOf(5),
    inputs: { question: "Hi" },
    outputs: { model: "gpt-5", usage: { input_tokens: 1000, output_tokens: 100 } },
  }))

const langfuse = (fault) =>
  spansOf(fault, (id) => ({
    id: String(id),
    traceId: "1",
    type: "AGENT",
    startTime: timeOf(id),
    input: "Hi",
    ...(id > 1 && {
      parentObservationId: "1",
      type: "GENERATION",
      model: "gpt-5",
      usageDetails: { input: 1000, output: 100 },
    }),
  }))

function jaeger(fault) {
  const spans = spansOf(fault, (id) => ({
    traceID: "a",
    spanID: String(id),
    operationName: "step",
    references: id === 1 ? [] : [{ refType: "CHILD_OF", traceID: "a", spanID: "1" }],
    startTime: 1_767_225_600_000_000 + id,
    duration: 2000,
    tags: Object.entries(attributesOf(id)).map(([key, value]) => ({ key, value })),
  }))
  return [{ traceID: "a", spans }]
}

const otlp = (fault) =>
  spansOf(fault, (id) => ({ id, ...(id > 1 && { parent: 1 }), attributes: attributesOf(id) })).map(
    (span) => otlpRequest([span]),
  )

const PARTIAL = { incomplete: true, replayable: false, costUsd: null, expectedSpanCount: 3 }
const WHOLE = { incomplete: false, replayable: true, costUsd: 0.0045, expectedSpanCount: null }

async function imported(documents) {
  const { traceIds } = await runImport(account, [file(jsonLines(documents))])
  return readBack(account, traceIds[0])
}

test.each([
  ["LangSmith", { end_time: null }, langsmith],
  ["LangSmith", { id: null }, langsmith],
  ["Langfuse", { startTime: "1/2/26" }, langfuse],
  ["Jaeger", { duration: "long" }, jaeger],
  ["Jaeger", { spanID: "x" }, jaeger],
  ["Jaeger", { traceID: "x" }, jaeger],
  ["OTLP", { spanId: "xyz" }, otlp],
])("a %s span with %j leaves its trace incomplete until it is mended", async (_, fault, write) => {
  expect(await imported(write(fault))).toMatchObject(PARTIAL)
  expect(await account.api.traces.list({ cost: "unknown" })).toMatchObject({
    traces: [{ incomplete: true }],
  })
  const partial = await exportText(account)
  await imported(write(fault))
  expect(await exportText(account)).toBe(partial)

  const mended = await imported(write({}))
  expect(mended).toMatchObject(WHOLE)
  expect(Object.keys(mended.metadata)).not.toContain("bitfab.refused_spans")
  expect(await imported(write(fault))).toMatchObject(WHOLE)
})

test.each([
  ["before", (runs) => runs.toReversed()],
  ["after", (runs) => runs],
])("a span that is refused in a request %s the rest of its trace is missed", async (_, order) => {
  const [root, call, refused] = langsmith({ end_time: null })
  const filler = Array.from({ length: 2000 }, () => [])
  expect(await imported(order([root, call, ...filler, refused]))).toMatchObject(PARTIAL)
})

test("a file with only refused spans stores no trace", async () => {
  await runImport(account, [file(jsonLines(langsmith({ end_time: null }).slice(2)))])
  expect(await account.api.traces.list()).toMatchObject({ traces: [] })
})

test("an exporter's refused span is missed, although its trace arrives later", async () => {
  const headers = {
    authorization: `Bearer ${account.config.apiKey}`,
    "content-type": "application/json",
  }
  const send = async (requests) => {
    for (const request of requests) {
      await fetch(`${server.url}/v1/traces`, {
        method: "POST",
        headers,
        body: JSON.stringify(request),
      })
      await closeQuietTraces(server.services, 0)
    }
    return readBack(account, otlpTraceId())
  }
  const [root, call, refused] = otlp({ spanId: "xyz" })
  expect(await send([refused])).toMatchObject({ incomplete: true, spanCount: 0 })
  expect(await send([call, root])).toMatchObject(PARTIAL)
  expect(await send(otlp({}))).toMatchObject(WHOLE)
})
