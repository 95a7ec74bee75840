import { randomUUID } from "node:crypto"
import { gzipSync } from "node:zlib"
import {
  buildTrace,
  envelope,
  INGEST_PATH,
  ingestTrace,
  sendRecords,
  startTestServer,
} from "@bitfab/test-support"
import fc from "fast-check"
import { afterAll, describe, expect, test, vi } from "vitest"
import { failQuietTraces } from "../../traces/fail-quiet-traces"

const server = await startTestServer()
afterAll(() => server.close())
const { http, spans } = server.api

const read = async (traceId) => (await http.request("GET /traces/:traceId", { traceId })).trace
const outline = async (traceId) =>
  (await http.request("GET /traces/:traceId/outline", { traceId })).spans
const post = (path, body, headers = {}) =>
  fetch(server.url + path, {
    method: "POST",
    body,
    duplex: "half",
    headers: { authorization: `Bearer ${server.config.apiKey}`, ...headers },
  })
const call = (inputTokens, outputTokens) => ({ model: "gpt-4o", inputTokens, outputTokens })

test("a child span links its trace to an experiment only in a replay", async () => {
  const experimentId = randomUUID()
  const linkOf = async (lineage) => {
    const { traceId, records } = buildTrace({ children: [{ name: "tool" }] })
    const child = records[1]
    Object.assign(child.payload, { experimentId })
    Object.assign(child.payload.rawSpan, lineage)
    await sendRecords(server, [child])
    return (await read(traceId)).experimentId
  }
  expect(await linkOf({})).toBeNull()
  expect(await linkOf({ input_source_span_id: randomUUID() })).toBe(experimentId)
})

describe("any order", () => {
  const sketch = {
    input: ["hello"],
    output: "done",
    metadata: { tier: "gold" },
    children: [
      { name: "plan", usage: call(100, 10), children: [{ name: "model", usage: call(100, 10) }] },
      { name: "middle", children: [{ name: "leaf", usage: call(7, 3) }] },
    ],
  }

  test("a trace reads the same however its records are shuffled, split and repeated", async () => {
    const order = fc.shuffledSubarray([0, 1, 2, 3, 4, 5, 0, 1, 2, 3, 4, 5], { minLength: 12 })
    const property = fc.asyncProperty(
      order,
      fc.integer({ min: 1, max: 6 }),
      async (picks, size) => {
        const { traceId, records, rootSpanId } = buildTrace(sketch)
        const shuffled = picks.map((index) => records[index])
        for (let at = 0; at < shuffled.length; at += size) {
          const reply = await sendRecords(server, shuffled.slice(at, at + size))
          expect(reply).toEqual({ traceIds: { [traceId]: traceId }, sharedForm: 1 })
        }
        expect(await read(traceId)).toMatchObject({
          status: "completed",
          rootSpanId,
          spanCount: 5,
          tokens: { input: 107, output: 13, total: 120 },
          costUsd: 0.0003975,
          incomplete: false,
          replayable: true,
          inputPreview: "hello",
          outputPreview: "done",
          metadata: { tier: "gold" },
        })
      },
    )
    await fc.assert(property, { seed: 19, numRuns: 12 })
  })

  test.each([false, true])("a missing middle span is marked (reversed: %s)", async (reversed) => {
    const { traceId, records, spanIds, rootSpanId } = buildTrace(sketch)
    const sent = records.filter(({ payload }) => payload.id !== spanIds.middle)
    for (const record of reversed ? sent.toReversed() : sent) await sendRecords(server, [record])
    expect(await read(traceId)).toMatchObject({
      status: "pending",
      incomplete: true,
      tokens: { input: 107, output: 13 },
      unreplayableReason: "Only 4 of its 5 spans arrived.",
    })
    expect((await outline(traceId)).filter((span) => span.parentMissing)).toMatchObject([
      { name: "leaf", parentSpanId: rootSpanId },
    ])
  })

  test("a span whose parent is never sent hangs from its nearest captured ancestor", async () => {
    const { traceId, records, spanIds } = buildTrace(sketch)
    Object.assign(records[4].payload.rawSpan, {
      parent_id: randomUUID(),
      nearest_captured_ancestor_id: spanIds.plan,
    })
    await sendRecords(server, records)
    expect(await spans.get(spanIds.leaf)).toMatchObject({ parentSpanId: spanIds.plan })
    expect((await read(traceId)).incomplete).toBe(false)
  })

  test("spans that name each other as parents still form a tree", async () => {
    const { traceId, records, spanIds, rootSpanId } = buildTrace(sketch)
    records[1].payload.rawSpan.parent_id = spanIds.model
    await sendRecords(server, records)
    const { root } = await http.request("GET /replay/spanTree/:spanId", { spanId: rootSpanId })
    expect(root.children.map((node) => node.spanName)).toEqual(["plan", "middle"])
    expect((await read(traceId)).tokens.input).toBe(107)
  })

  test("concurrent requests with parts of one long trace all land, counted once", async () => {
    const children = Array.from({ length: 400 }, () => sketch.children[0])
    const { traceId, records } = buildTrace({ children })
    await sendRecords(server, [records.at(-1), ...records.slice(0, 600)])
    const parts = [0, 1, 2, 3, 0, 2].map((part) => records.filter((_, at) => at % 4 === part))
    await Promise.all(parts.map((part) => sendRecords(server, part)))
    expect(await read(traceId)).toMatchObject({ spanCount: 801, tokens: { input: 40_000 } })
  })

  test("the trace takes its root's key, and an experiment id that comes late", async () => {
    const { traceId, records } = buildTrace({ key: "outer", children: [{ name: "child" }] })
    const experimentId = randomUUID()
    await sendRecords(server, [
      { ...records[1], payload: { ...records[1].payload, traceFunctionKey: "inner" } },
    ])
    await sendRecords(server, [
      { ...records[0], payload: { ...records[0].payload, testRunId: experimentId } },
    ])
    expect(await read(traceId)).toMatchObject({ traceFunctionKey: "outer", experimentId })
  })
})

describe("a trace's life", () => {
  test("an opening record that comes late fills gaps but neither reopens nor overwrites", async () => {
    const { traceId, records } = await ingestTrace(server, { name: "final", metadata: { a: 2 } })
    const rawTrace = { id: traceId, name: "draft", metadata: { a: 1, b: 1 } }
    const payload = { id: traceId, completed: false, sessionId: "chat", rawTrace }
    await sendRecords(server, [{ operation: "external_trace", payload }, ...records])
    expect(await read(traceId)).toMatchObject({
      status: "completed",
      name: "final",
      sessionId: "chat",
      metadata: { a: 2, b: 1 },
    })
  })

  test("patches outlast a closing record that arrives after them", async () => {
    const raw = { contexts: [{ from: "sdk" }] }
    const { traceId, records } = buildTrace({ name: "sdk", metadata: { a: 1, b: 1 }, raw })
    await sendRecords(server, records.slice(0, 1))
    const mergeMetadata = JSON.parse('{"a":2,"__proto__":"kept"}')
    await Promise.all([
      http.request("PATCH /traces/:traceId", { traceId, mergeMetadata, setName: "patched" }),
      http.request("PATCH /traces/:traceId", {
        traceId,
        appendContexts: [{ from: "patch" }],
        setSessionId: "s",
      }),
    ])
    await sendRecords(server, records)
    const trace = await read(traceId)
    expect(trace).toMatchObject({ name: "patched", sessionId: "s" })
    expect(trace.contexts).toEqual([{ from: "sdk" }, { from: "patch" }])
    expect(Object.entries(trace.metadata).sort().join(";")).toBe("__proto__,kept;a,2;b,1")
    await expect(
      http.request("PATCH /traces/:traceId", { traceId: randomUUID(), setName: "x" }),
    ).rejects.toMatchObject({ status: 404 })
  })

  test("a dropped trace loses what had arrived, and takes nothing more", async () => {
    const marker = "confidential4711"
    const { traceId, records } = buildTrace({
      input: [marker],
      metadata: { marker },
      children: [{ name: "late", input: [marker] }],
    })
    const search = () =>
      http.request("POST /traces/list", { searchQuery: marker, status: "dropped" })
    await sendRecords(server, [records[0]])
    await search()
    await sendRecords(server, [
      { ...records[2], payload: { ...records[2].payload, dropped: true } },
    ])
    await sendRecords(server, records)
    const trace = await read(traceId)
    expect(trace).toMatchObject({ status: "dropped", spanCount: 0, replayable: false })
    expect(await outline(traceId)).toEqual([])
    expect((await search()).traces).toEqual([])
    const rows = await server.services.db.selectFrom("traces").selectAll().execute()
    expect(JSON.stringify(rows)).not.toContain(marker)
  })

  test("a trace that goes quiet fails as incomplete, and recovers if the rest comes", async () => {
    const { traceId, records } = buildTrace({ children: [{ name: "step" }] })
    await sendRecords(server, records.slice(0, 1))
    await failQuietTraces(server.services)
    expect(await read(traceId)).toMatchObject({ status: "pending", incomplete: false })
    const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 16 * 60_000)
    await failQuietTraces(server.services).finally(() => clock.mockRestore())
    expect(await read(traceId)).toMatchObject({ status: "failed", incomplete: true })
    await sendRecords(server, records)
    expect(await read(traceId)).toMatchObject({ status: "completed", incomplete: false })
  })

  test("a thrown error completes the trace, and a stub in the input bars replay", async () => {
    const failed = await ingestTrace(server, { error: "boom" })
    expect(await read(failed.traceId)).toMatchObject({
      status: "completed",
      hasError: true,
      replayable: true,
    })
    const stubbed = await ingestTrace(server, { input: [{ body: "<unserializable: Request>" }] })
    expect((await read(stubbed.traceId)).unreplayableReason).toContain("input.0.body is a stub")
  })

  test("two organizations can hold the same ids without meeting", async () => {
    const other = await server.newAccount()
    const { traceId, rootSpanId, records } = await ingestTrace(server, { name: "ours" })
    expect(await other.api.spans.get(rootSpanId)).toBeNull()
    await sendRecords(other, [{ ...records[1], payload: { ...records[1].payload, dropped: true } }])
    expect(await read(traceId)).toMatchObject({ status: "completed", spanCount: 1 })
  })
})

describe("other senders", () => {
  test("an OpenAI Agents trace keeps both ids, its raw spans and its usage", async () => {
    const [traceId, agentId, modelId] = [randomUUID(), randomUUID(), randomUUID()]
    const usage = {
      input_tokens: 17_903,
      output_tokens: 9,
      input_tokens_details: { cached_tokens: 17_817 },
    }
    const span = (id, rawSpan) => ({
      operation: "external_span",
      payload: { id, traceId, sourceTraceId: "trace_1", type: "openai", rawSpan },
    })
    const rawModel = {
      id: "span_2",
      parent_id: "span_1",
      started_at: "2027-01-01T01:00:00.250001+01:00",
      error: { message: "rate limited", data: null },
      span_data: { type: "response", input: "hi", response: { model: "gpt-4o", usage } },
    }
    const externalTrace = { id: "trace_1", workflow_name: "Triage", group_id: "chat-9" }
    const reply = await sendRecords(server, [
      span(modelId, rawModel),
      span(agentId, { id: "span_1", parent_id: null, span_data: { type: "task", usage } }),
      { operation: "external_trace", payload: { id: traceId, completed: true, externalTrace } },
    ])
    expect(reply.traceIds).toEqual({ trace_1: traceId })
    expect(await read(traceId)).toMatchObject({
      status: "completed",
      traceFunctionKey: "Triage",
      sessionId: "chat-9",
      tokens: { input: 17_903, output: 9, cached: 17_817 },
    })
    expect(await spans.get("span_2")).toMatchObject({
      id: modelId,
      parentSpanId: agentId,
      type: "llm",
      startedAt: "2027-01-01T00:00:00.250001Z",
      errors: [{ source: "code", error: "rate limited" }],
    })
    const { rawData } = await http.request("GET /spans/:spanId/raw", { spanId: modelId })
    expect(rawData).toEqual(rawModel)
  })

  test("the earliest clients post bare records without public ids", async () => {
    const rawSpan = { id: "s1", trace_id: "old-1", span_data: { name: "root", input: 1 } }
    const span = JSON.stringify({ sourceTraceId: "old-1", traceFunctionKey: "old", rawSpan })
    await post("/api/sdk/externalSpans", span)
    await post("/api/sdk/externalSpans", span)
    const closing = JSON.stringify({ completed: true, externalTrace: { id: "old-1" } })
    const { traceIds } = await (await post("/api/sdk/externalTraces", closing)).json()
    expect(await read(traceIds["old-1"])).toMatchObject({ status: "completed", spanCount: 1 })
  })

  test("a key trimmed to a stub string does not cost the span", async () => {
    const stub = "<unserializable: too_large_9_bytes>"
    const { rootSpanId } = await ingestTrace(server, { data: { contexts: stub, metadata: stub } })
    expect(await spans.get(rootSpanId)).toMatchObject({ contexts: [], metadata: {} })
  })

  test("the capture plan is empty", async () => {
    const response = await http.send("/api/sdk/sim-plan", { method: "GET" })
    expect(await response.json()).toEqual({ nodes: [] })
  })
})

describe("text and digits", () => {
  test("U+0000 and a lone surrogate survive, escaped or raw", async () => {
    const odd = "a\u0000b\ud83d"
    const { traceId, rootSpanId, records } = buildTrace({
      key: odd,
      name: odd,
      output: { [odd]: odd },
      metadata: { [odd]: odd },
      input: [`${"x".repeat(299)}😀`],
    })
    const unescaped = records.map((record) => ({
      ...record,
      payload: JSON.stringify(record.payload).replaceAll("\\ud83d", "\ud83d"),
    }))
    await sendRecords(server, unescaped)
    expect(await spans.get(rootSpanId)).toMatchObject({ name: odd, output: { [odd]: odd } })
    const trace = await read(traceId)
    expect(trace).toMatchObject({ metadata: { [odd]: odd }, inputPreview: "x".repeat(299) })
    const filters = { traceFunctionKey: odd, callerMetadata: { [odd]: odd } }
    expect((await server.api.traces.search(filters)).traces).toMatchObject([{ id: traceId }])
  })

  test("long integers keep their digits and strings their type, stored and read", async () => {
    const values = '[107505301260286111,"123456","true","107505301260286111",1.2345678901234567]'
    const { traceId, rootSpanId, records } = buildTrace({ output: "@", metadata: { ids: "@" } })
    const sent = records.map((record) => ({
      ...record,
      payload: JSON.stringify(record.payload).replace('"@"', values),
    }))
    await sendRecords(server, sent)
    const stored = await server.services.db
      .selectFrom("spans")
      .select("payload")
      .where("traceId", "=", traceId)
      .execute()
    expect(stored).toEqual([{ payload: sent[0].payload }])
    for (const path of [`/externalSpans/${rootSpanId}?view=replay`, `/traces/${traceId}`]) {
      const response = await http.send(`/api/sdk${path}`, { method: "GET" })
      expect(await response.text()).toContain(values)
    }
    const { window } = await http.request("GET /spans/:spanId/field", { spanId: rootSpanId })
    expect(window.text).toBe(values)
  })
})

describe("bad input", () => {
  test("the valid records of a batch are kept, and the rest are explained", async () => {
    const { traceId, records } = buildTrace()
    const { partialSuccess } = await sendRecords(server, [
      { operation: "external_span", payload: "{oops" },
      ...records,
      { operation: "external_span", payload: { ...records[0].payload, traceId: "nope" } },
      { operation: "teleport", payload: {} },
      { operation: "external_span", payload: "[".repeat(100_000) },
      { operation: "external_trace", payload: { id: traceId } },
    ])
    expect(partialSuccess.rejectedSpans).toBe(5)
    expect(partialSuccess.errorMessage).toMatch(
      /Record 1: .*not valid JSON.*Record 4: traceId must be a UUID.*"teleport".*nested.*externalTrace/,
    )
    expect((await read(traceId)).status).toBe("completed")
  })

  const gzip = { "content-encoding": "gzip" }
  test.each([
    ["malformed JSON", "{", {}, 400, "not valid JSON"],
    ["another shape", '{"spans":[]}', {}, 400, "resourceSpans"],
    ["deep nesting", "[".repeat(2_000_000), {}, 400, "nested"],
    ["broken gzip", "plain", gzip, 400, "not valid gzip"],
    ["too many bytes", " ".repeat(3_000_001), {}, 413, "3,000,000"],
    [
      "too many bytes, undeclared",
      new Blob([" ".repeat(3_000_001)]).stream(),
      {},
      413,
      "3,000,000",
    ],
    ["a gzip bomb", gzipSync(Buffer.alloc(50_000_000)), gzip, 413, "8,000,000"],
    ["a wrong key", envelope([]), { authorization: "Bearer wrong" }, 401, "unknown"],
  ])("%s is refused", async (_name, body, headers, status, cause) => {
    const response = await post(INGEST_PATH, body, headers)
    expect(response.status).toBe(status)
    expect((await response.json()).error).toContain(cause)
  })

  test("a payload just under the limit is stored whole", async () => {
    const { rootSpanId } = await ingestTrace(server, { output: "x".repeat(7_790_000) })
    expect((await spans.get(rootSpanId)).output).toHaveLength(7_790_000)
  })
})
