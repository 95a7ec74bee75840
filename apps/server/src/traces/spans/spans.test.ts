import { randomUUID } from "node:crypto"
import {
  buildTrace,
  ingestTrace,
  ingestTraces,
  sendRecords,
  startTestServer,
} from "@bitfab/test-support"
import { afterAll, describe, expect, test } from "vitest"

const server = await startTestServer()
afterAll(() => server.close())
const { http, spans } = server.api

const dateMeta = { values: ["Date"] }
const { traceId, rootSpanId, spanIds } = await ingestTrace(server, {
  input: ["T-1"],
  output: "solved",
  metadata: { suite: "smoke" },
  children: [
    { name: "ask", type: "llm", output: "first", data: { prompt: "Be brief.", reasoning: "hm" } },
    {
      name: "lookup",
      output: "2027-01-01T00:00:00.000Z",
      mocked: true,
      data: { output_meta: dateMeta, variant: "b", metadata: { Region: "EU", tries: 2 } },
      children: [
        {
          name: "query",
          error: "timeout",
          data: { error_detail: { json: 1 }, result_kind: "promise" },
        },
      ],
    },
    { name: "ask", type: "llm", output: "second", usage: { inputTokens: 3, outputTokens: 1 } },
  ],
})
const notFound = { status: 404 }
const refused = { status: 400 }

describe("one span", () => {
  test.each([
    [{ name: "ask" }, "second"],
    [{ name: "ask", occurrence: "first" }, "first"],
    [{ type: "llm", occurrence: 0 }, "first"],
    [{ name: "ask", type: "llm", occurrence: 1 }, "second"],
    [{ id: rootSpanId }, "solved"],
    [{ name: "ask", occurrence: 2 }, undefined],
    [{ name: "ask", type: "function" }, undefined],
    [{ id: randomUUID() }, undefined],
  ])("lookup %# finds its occurrence or null", async (lookup, output) => {
    expect((await spans.find(traceId, lookup))?.output).toBe(output)
  })

  test("a lookup needs one selector and a known trace", async () => {
    await expect(spans.find(traceId, {})).rejects.toMatchObject(refused)
    await expect(spans.find(traceId, { id: rootSpanId, name: "a" })).rejects.toMatchObject(refused)
    await expect(spans.find(traceId, { name: "a", occurrence: -1 })).rejects.toMatchObject(refused)
    await expect(spans.find(randomUUID(), { name: "a" })).rejects.toMatchObject(notFound)
  })

  test("it is read by id alone, with every key present", async () => {
    expect(await spans.get(spanIds.query.toUpperCase())).toEqual({
      id: spanIds.query,
      traceId,
      parentSpanId: spanIds.lookup,
      name: "query",
      type: "function",
      input: [],
      output: null,
      contexts: [],
      prompt: null,
      metadata: {},
      metrics: null,
      errors: [{ source: "code", error: "timeout" }],
      startedAt: expect.stringMatching(/\.\d{6}Z$/),
      endedAt: expect.any(String),
    })
    expect(await spans.get(randomUUID())).toBeNull()
    const input = { traceId, spanId: spanIds.lookup }
    const { span } = await http.request("GET /traces/:traceId/spans/:spanId", input)
    expect(span).toMatchObject({ mocked: true, outputMeta: dateMeta, traceFunctionKey: "agent" })
  })

  test("a field is read a window at a time", async () => {
    const field = (input) =>
      http.request("GET /spans/:spanId/field", { spanId: rootSpanId, ...input })
    expect((await field({ offset: 2, maxChars: 3 })).window).toEqual({
      text: "lve",
      offset: 2,
      totalChars: 6,
      nextOffset: 5,
    })
    expect((await field({ field: "input" })).window).toMatchObject({
      text: '["T-1"]',
      nextOffset: null,
    })
    expect((await field({ field: "contexts" })).window).toBeNull()
    await expect(field({ traceId: randomUUID() })).rejects.toMatchObject(notFound)
  })
})

describe("lists", () => {
  test("spans come in start order, a page at a time, with only the fields asked for", async () => {
    const first = await spans.list(traceId, { limit: 3 })
    expect(first.spans.map(({ name }) => name)).toEqual(["agent", "ask", "lookup"])
    expect(first.spans[1]).not.toHaveProperty("output")
    const rest = await spans.list(traceId, { cursor: first.nextCursor, fields: ["output"] })
    expect(rest).toMatchObject({
      spans: [{ parentSpanId: spanIds.lookup, output: null }, { output: "second" }],
      nextCursor: null,
      hasMore: false,
    })
    expect(rest.spans[0]).not.toHaveProperty("input")
  })

  test.each([
    [{ spanType: "llm" }, 2],
    [{ spanName: "query" }, 1],
    [{ metadata: { REGION: "eu", tries: "2" } }, 1],
    [{ metadata: { region: "e" } }, 0],
    [{ metadata: { region: "%" } }, 0],
  ])("%j narrows the list", async (params, count) => {
    expect((await spans.list(traceId, params)).spans).toHaveLength(count)
  })

  test("limits, cursors and unknown traces are refused", async () => {
    for (const params of [{ limit: 201 }, { limit: 51, fields: ["input"] }, { cursor: "x" }]) {
      await expect(spans.list(traceId, params)).rejects.toMatchObject(refused)
    }
    await expect(spans.list(randomUUID())).rejects.toMatchObject(notFound)
  })

  test("a page cuts each field and counts the spans by name and type", async () => {
    const page = await http.request("POST /spans/page", {
      traceId,
      spanTypes: ["llm", "function"],
      fields: ["output", "reasoning", "errors"],
      maxFieldChars: 3,
      limit: 1,
    })
    expect(page).toMatchObject({ total: 4, nextOffset: 1 })
    expect(page.countsByName[0]).toEqual({ value: "ask", count: 2 })
    expect(page.spans[0].fields).toEqual({
      output: { text: "fir", offset: 0, totalChars: 5, nextOffset: 3 },
      reasoning: { text: "hm", offset: 0, totalChars: 2, nextOffset: null },
    })
  })
})

describe("recordings", () => {
  test.each(["GET /externalSpans/:spanId", "GET /spans/:spanId/raw"])(
    "%s gives the replay view",
    async (route) => {
      expect(await http.request(route, { spanId: spanIds.lookup, view: "replay" })).toEqual({
        id: spanIds.lookup,
        traceId,
        externalTraceId: traceId,
        rawData: {
          span_data: { input: [], output: "2027-01-01T00:00:00.000Z", output_meta: dateMeta },
        },
      })
      await expect(http.request(route, { spanId: randomUUID() })).rejects.toMatchObject(notFound)
    },
  )

  test("the span tree leaves out the outputs that were not asked for", async () => {
    const tree = async (options) =>
      (await http.request("GET /replay/spanTree/:spanId", { spanId: rootSpanId, ...options })).root
    const full = await tree({ includeRootOutput: false })
    expect(full).not.toHaveProperty("output")
    expect(full.children).toMatchObject([
      { output: "first" },
      {
        spanId: spanIds.lookup,
        externalSpanId: spanIds.lookup,
        variant: "b",
        outputMeta: dateMeta,
        children: [{ output: null }],
      },
      { output: "second" },
    ])
    expect(JSON.stringify(await tree({ includeOutputs: false }))).not.toContain('"output')
  })

  test("many are read at once, with errors and result kinds", async () => {
    const unknown = randomUUID()
    const reply = await http.request("POST /traces/recordings", { traceIds: [unknown, traceId] })
    expect(reply).toMatchObject({ missingTraceIds: [unknown], remainingTraceIds: [] })
    const [recording] = reply.recordings
    expect(recording).toMatchObject({ metadata: { suite: "smoke" }, unreplayableReason: null })
    expect(recording.spans[3]).toMatchObject({
      parentId: spanIds.lookup,
      error: "timeout",
      errorDetail: { json: 1 },
      resultKind: "promise",
    })
    expect(recording.spans[3]).not.toHaveProperty("output")
    const roots = await http.request("POST /traces/recordings", {
      traceIds: [traceId],
      rootOnly: true,
    })
    expect(roots.recordings[0].spans).toMatchObject([{ id: rootSpanId, input: ["T-1"] }])
  })

  test("large payloads end an answer early, and it says how to go on", async () => {
    const output = "x".repeat(4_100_000)
    const [a] = await ingestTraces(server, [{ output }])
    const b = buildTrace({ output, children: [{ name: "big", output }] })
    for (const record of b.records) await sendRecords(server, [record])
    const traceIds = [b.traceId, a.traceId]
    const reply = await http.request("POST /traces/recordings", { traceIds })
    expect(reply.recordings.map((each) => each.traceId)).toEqual([b.traceId])
    expect(reply.remainingTraceIds).toEqual([a.traceId])
    const page = await spans.list(b.traceId, { fields: ["input"] })
    const rest = await spans.list(b.traceId, { fields: ["input"], cursor: page.nextCursor })
    expect([page.spans.length, rest.spans.length, rest.hasMore]).toEqual([1, 1, false])
  })
})
