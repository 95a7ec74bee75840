import { setImmediate } from "node:timers/promises"
import { afterEach, describe, expect, test, vi } from "vitest"
import { captureWarnings } from "../../test/program"
import { startTracing } from "../../test/sink"
import {
  __version__,
  BitfabError,
  createTracer,
  getCurrentSpan,
  getCurrentTrace,
  MixedTracingError,
} from "../index"
import { getWrappedKey, isWithinSpan } from "../integration/index"

const UUID = /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/

afterEach(() => vi.unstubAllEnvs())

describe("withSpan", () => {
  test("sends a span and its closing record as the protocol spells them", async () => {
    vi.stubEnv("BITFAB_COMMIT_SHA", "abc123")
    const { sink, tracer, recorded } = await startTracing({ dbSnapshot: { provider: "neon" } })
    const quote = tracer.withSpan("shipping", function quote(_sku, _at) {
      return { cents: 740 }
    })
    expect(quote("sku-9", new Date(0))).toEqual({ cents: 740 })

    const [{ payload }] = await recorded()
    const { id, traceId, rawSpan } = payload
    const time = expect.stringMatching(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{6}Z$/)
    const sender = {
      type: "sdk-function",
      source: "typescript-sdk-function",
      sdkVersion: __version__,
      traceFunctionKey: "shipping",
    }
    expect([id, traceId]).toEqual([expect.stringMatching(UUID), expect.stringMatching(UUID)])
    expect(Math.abs(Date.parse(rawSpan.started_at) - Date.now())).toBeLessThan(60_000)
    expect(payload).toEqual({
      ...sender,
      id,
      traceId,
      sourceTraceId: traceId,
      rootTraceFunctionKey: "shipping",
      rawSpan: {
        id,
        trace_id: traceId,
        started_at: time,
        ended_at: time,
        span_origin: {
          name: "bitfab.sdk.typescript",
          version: __version__,
          instrumentation: { name: "span" },
        },
        span_data: {
          name: "quote",
          type: "custom",
          function_name: "quote",
          result_kind: "value",
          input: ["sku-9", "1970-01-01T00:00:00.000Z"],
          input_meta: { values: { 1: ["Date"] }, v: 1 },
          output: { cents: 740 },
        },
      },
    })
    expect(sink.closings()).toEqual([
      {
        ...sender,
        id: traceId,
        completed: true,
        expectedSpanCount: 1,
        externalTrace: {
          id: traceId,
          started_at: rawSpan.started_at,
          ended_at: time,
          db_snapshot_ref: { sdkWallClockBeforeFn: rawSpan.started_at, provider: "neon" },
          commit_ref: { sha: "abc123", branch: null, dirty: null, remote: null, root_sha: null },
        },
      },
    ])
    expect(sink.requests[0].headers.authorization).toBe("Bearer test-key")
  })

  test("the wrapper keeps the function's name, length and receiver, and carries its key", async () => {
    const { tracer } = await startTracing()
    const add = tracer.withSpan("k", function add(a, b) {
      return this.base + a + b
    })
    expect([add.name, add.length, add.call({ base: 1 }, 2, 3), getWrappedKey(add)]).toEqual([
      "add",
      2,
      6,
      "k",
    ])
    await tracer.flush()
  })

  test("each call is named after its receiver, then its function, then the key", async () => {
    const { tracer, recorded } = await startTracing()
    const process = tracer.withSpan("key", function process() {})
    class Order {}
    class Rush extends Order {}
    for (const receiver of [new Order(), new Rush(), Order, undefined, {}]) process.call(receiver)
    tracer.withSpan("key", () => {})()
    tracer.withSpan("key", { name: "given", type: "llm" }, function raw() {}).call(new Order())

    const spans = await recorded()
    expect(spans.map(({ name }) => name)).toEqual([
      "Order.process",
      "Rush.process",
      "Order.process",
      "process",
      "process",
      "key",
      "given",
    ])
    expect(spans.at(-1)).toMatchObject({ function_name: "raw", type: "llm" })
  })

  test("the decorator covers instance, static and private methods", async () => {
    const { tracer, recorded } = await startTracing()
    class Order {
      cents = 5
      @tracer.span("orders", { type: "function" })
      static build() {
        return new Order()
      }
      @tracer.span("orders")
      async process(count) {
        return this.#price() * count
      }
      @tracer.span("orders")
      #price() {
        return this.cents
      }
    }
    expect(await Order.build().process(2)).toBe(10)
    const [build, process, price] = await recorded()
    expect([build.name, build.type, process.name, price.name]).toEqual([
      "Order.build",
      "function",
      "Order.process",
      "Order.#price",
    ])
    expect(price.parentId).toBe(process.id)
    expect(() => tracer.span("k")(Order.prototype, "process")).toThrow(/experimentalDecorators/)
  })

  test("concurrent calls nest under their own parents", async () => {
    const { tracer, recorded } = await startTracing()
    const child = tracer.withSpan("child", async (n) => n)
    const root = tracer.withSpan("root", async (n) => child(await setImmediate(n)))
    await Promise.all([1, 2, 3].map((n) => root(n)))

    const spans = await recorded()
    for (const span of spans.slice(3)) {
      expect(spans.find(({ id }) => id === span.parentId)).toMatchObject({
        input: span.input,
        traceId: span.traceId,
      })
      expect(span.payload).toMatchObject({
        traceFunctionKey: "child",
        rootTraceFunctionKey: "root",
      })
    }
    expect(new Set(spans.map(({ payload }) => payload.rawSpan.started_at)).size).toBe(6)
  })

  test("whatever is thrown is recorded, then thrown again", async () => {
    const { tracer, recorded } = await startTracing()
    const error = Object.assign(new RangeError("too far"), { status: 416 })
    await expect(tracer.withSpan("k", () => Promise.reject(error))()).rejects.toBe(error)
    await expect(tracer.withSpan("k", () => Promise.reject())()).rejects.toBeUndefined()

    const [first, second] = await recorded()
    expect(first).toMatchObject({ error: "too far", error_source: "code", result_kind: "promise" })
    expect(first).not.toHaveProperty("output")
    expect(first.error_stack).toMatch(/^ +at .*with-span\.test\.ts/)
    expect(tracer.codec.decode(first.error_detail)).toMatchObject({
      name: "RangeError",
      status: 416,
    })
    expect(second.error).toBe("undefined")
  })

  test("inputs are copied when the call starts, and outputs when it ends", async () => {
    const { tracer, recorded } = await startTracing()
    const messages = [{ text: "m1", at: new Date(0) }]
    const result = await tracer.withSpan("k", async (list) => ({
      length: list.push({ text: "m2" }),
    }))(messages)
    messages[0].at.setTime(5)
    result.length = 0
    expect(await recorded()).toMatchObject([
      { input: [[{ text: "m1", at: "1970-01-01T00:00:00.000Z" }]], output: { length: 2 } },
    ])
  })

  test("a stub is reported on the span and in one warning", async () => {
    const warnings = captureWarnings()
    const { tracer, recorded } = await startTracing()
    const handle = tracer.withSpan("stubbed", () => 1)
    for (const path of ["a", "b"]) handle(new Request(`http://example.com/${path}`))
    expect((await recorded())[0].payload.errors).toMatchObject([
      { source: "sdk", step: "serialization_degraded" },
    ])
    expect(warnings).toEqual([expect.stringContaining("may not be replayable")])
  })

  test("captureWhen nested records only beneath a span, and an unknown value warns once", async () => {
    const warnings = captureWarnings()
    const { tracer, recorded } = await startTracing()
    const nested = tracer.withSpan("k", { name: "nested", captureWhen: "nested" }, () =>
      isWithinSpan(),
    )
    expect(nested()).toBe(false)
    for (const name of ["a", "b"]) tracer.withSpan("k", { name, captureWhen: "often" }, nested)()
    expect((await recorded()).map(({ name }) => name)).toEqual(["a", "nested", "b", "nested"])
    expect(warnings).toEqual([expect.stringContaining('captureWhen "often"')])
  })

  test("an experiment links the span, and the trace only if the span starts it", async () => {
    const { sink, tracer, recorded } = await startTracing()
    const linked = tracer.withSpan("k", { testRunId: "e1" }, () => {})
    linked()
    tracer.withSpan("k", () => linked())()
    const spans = await recorded()
    expect(spans.map(({ payload }) => [payload.experimentId, payload.testRunId])).toEqual([
      ["e1", "e1"],
      [undefined, undefined],
      ["e1", "e1"],
    ])
    expect(sink.closings().map(({ experimentId }) => experimentId)).toEqual(["e1", undefined])
    expect(() => tracer.withSpan("k", { experimentId: "a", testRunId: "b" }, () => {})).toThrow(
      BitfabError,
    )
  })

  test("a trace closes only after a child that outlives its root", async () => {
    const { sink, tracer, recorded } = await startTracing()
    let finish = () => {}
    const slow = tracer.withSpan("k", () => new Promise((resolve) => (finish = resolve)))
    tracer.withSpan("k", () => void slow())()
    expect(await recorded()).toHaveLength(1)
    expect(sink.closings()).toEqual([])
    finish()
    await setImmediate()
    await recorded()
    expect(sink.closings()).toMatchObject([{ expectedSpanCount: 2 }])
  })

  test("it refuses to run beneath withTrace", async () => {
    captureWarnings()
    const { tracer } = await startTracing()
    const inner = tracer.withSpan("k", () => {})
    expect(tracer.withTrace("k", () => inner())).toThrow(MixedTracingError)
    await tracer.flush()
  })

  test("misuse is named when wrapping", async () => {
    const { tracer } = await startTracing()
    expect(() => tracer.withSpan("k", {})).toThrow(/needs a function/)
    expect(() => tracer.withSpan("", () => {})).toThrow(/non-empty string/)
    expect(() => createTracer({ dbSnapshot: { provider: "mysql" } })).toThrow(/neon or postgres/)
  })

  test("a tracer for another account keeps its spans to itself", async () => {
    const [ours, theirs] = [await startTracing(), await startTracing()]
    const inner = ours.tracer.withSpan("inner", () => {})
    ours.tracer.withSpan(
      "outer",
      theirs.tracer.withSpan("library", () => inner()),
    )()
    const [outer, child] = await ours.recorded()
    expect(child.parentId).toBe(outer.id)
    expect(await theirs.recorded()).toMatchObject([{ name: "library", parentId: undefined }])
  })
})

describe("the current span and trace", () => {
  test("collect contexts, a prompt, a name, a session and metadata", async () => {
    const { sink, tracer, recorded } = await startTracing()
    const ids = tracer.withSpan("k", () => {
      const [span, trace] = [getCurrentSpan(), getCurrentTrace()]
      for (const n of [1, 2]) {
        span.addContext({ n })
        span.setPrompt(`prompt ${n}`)
        trace.addContext({ n })
        trace.setMetadata({ last: n, [`key${n}`]: true })
      }
      trace.setName("A title")
      trace.setSessionId("s1")
      for (const wrong of [null, 5, []]) {
        for (const method of [
          span.addContext,
          span.setPrompt,
          trace.addContext,
          trace.setMetadata,
          trace.setName,
          trace.setSessionId,
        ])
          method(wrong)
      }
      return { id: span.id, traceId: span.traceId }
    })()

    const contexts = [{ n: 1 }, { n: 2 }]
    expect(await recorded()).toMatchObject([{ ...ids, contexts, prompt: "prompt 2" }])
    expect(sink.closings()).toMatchObject([
      {
        sessionId: "s1",
        externalTrace: { name: "A title", contexts, metadata: { last: 2, key1: true, key2: true } },
      },
    ])
  })

  test("are inert outside a span", () => {
    expect(getCurrentSpan()).toMatchObject({ id: "", traceId: "" })
    expect(() => getCurrentTrace().drop()).not.toThrow()
  })

  test("after drop nothing more is sent, not even what was queued", async () => {
    const { sink, tracer, recorded } = await startTracing()
    const child = tracer.withSpan("k", () => "private")
    tracer.withSpan("k", () => {
      getCurrentTrace().setMetadata({ note: "private" })
      child()
      getCurrentTrace().drop()
      return child()
    })()
    expect(await recorded()).toEqual([])
    expect(sink.closings()).toMatchObject([{ dropped: true }])
    expect(sink.requests[0].text).not.toContain("private")
  })
})

describe("startSpan", () => {
  test("nests by the given parent, takes its key, and ends once", async () => {
    const { tracer, recorded } = await startTracing()
    const root = tracer.startSpan("graph", { input: ["hi"], instrumentation: "langgraph" })
    const model = tracer.startSpan(undefined, { parent: root, name: "model", type: "llm" })
    model.run(tracer.withSpan("tool", () => {}))
    model.addUsage({ model: "m", inputTokens: 3, outputTokens: Number.NaN })
    model.end({ output: "first", content: "text" })
    model.end({ output: "second" })
    root.end({ error: new Error("stopped") })

    const spans = await recorded()
    expect(spans).toMatchObject([
      {
        input: ["hi"],
        error: "stopped",
        payload: { rawSpan: { span_origin: { instrumentation: { name: "langgraph" } } } },
      },
      {
        parentId: root.id,
        output: "first",
        content: "text",
        payload: { traceFunctionKey: "graph" },
      },
      { parentId: model.id },
    ])
    expect(spans[1].contexts).toEqual([{ model: "m", inputTokens: 3 }])
  })

  test("gives an inert handle when there is nothing to record", async () => {
    const { tracer } = await startTracing()
    const span = tracer.startSpan(undefined)
    expect([span.recording, span.run(() => 1), span.intercept()]).toEqual([false, 1, undefined])
  })
})
