import { randomBytes } from "node:crypto"
import { afterEach, describe, expect, test, vi } from "vitest"
import { captureWarnings, runProgram } from "../../test/program"
import { closedSink, startSink, startTracing } from "../../test/sink"
import { createTracer, flushTraces } from "../index"

afterEach(() => vi.unstubAllEnvs())

const incompressible = (length) => randomBytes(length).toString("base64").slice(0, length)

function record(tracer, count, value = "x") {
  const call = tracer.withSpan("k", (_value) => "ok")
  for (let n = 0; n < count; n++) call(value)
}

describe("a failing server", () => {
  test.each([
    ["401", { status: 401, body: { error: "Unknown key" } }, /2 spans .* 401 \(Unknown key\)/],
    ["413", { status: 413 }, /413/],
    ["an error in a 200", { body: { error: "Over quota" } }, /Over quota/],
    ["a web page", { body: "<html>" }, /not a Bitfab server/],
    [
      "a partial rejection",
      { body: { partialSuccess: { rejectedSpans: "1", errorMessage: "bad id" } } },
      /1 span .*bad id/,
    ],
  ])("%s is not retried, fails the flush and warns once", async (_name, answer, warning) => {
    const warnings = captureWarnings()
    const sink = await startSink(() => answer)
    const tracer = createTracer(sink.config)
    for (const flush of [() => tracer.flush(), flushTraces]) {
      record(tracer, 2)
      expect(await flush()).toBe(false)
    }
    expect(sink.requests).toHaveLength(2)
    expect(tracer.deliveryStats.droppedSpans).toBeGreaterThan(1)
    expect(warnings).toEqual([expect.stringMatching(warning)])
  })

  test("500 fails the flush with one warning, and the spans arrive once it recovers", async () => {
    const warnings = captureWarnings()
    let status = 500
    const sink = await startSink(() => ({ status }))
    const tracer = createTracer(sink.config)
    record(tracer, 300)
    await expect.poll(() => sink.requests.length).toBeGreaterThan(3)
    expect([await tracer.flush(100), await tracer.flush(100)]).toEqual([false, false])
    expect(warnings).toEqual([expect.stringMatching(/300 spans .* 500/)])
    status = 200
    await expect
      .poll(() => tracer.deliveryStats)
      .toEqual({ queuedSpans: 0, queuedBytes: 0, deliveredSpans: 300, droppedSpans: 0 })
    expect(sink.spans()).toHaveLength(300)
  })

  test("a server that starts late gets everything", async () => {
    captureWarnings()
    const { config } = await closedSink()
    const tracer = createTracer(config)
    record(tracer, 5)
    expect(await tracer.flush(200)).toBe(false)
    const sink = await startSink(undefined, Number(new URL(config.serviceUrl).port))
    expect(await tracer.flush()).toBe(true)
    expect(sink.spans()).toHaveLength(5)
  })

  test("Retry-After is obeyed, even during a flush", async () => {
    const sink = await startSink((_request, index) =>
      index === 0 ? { status: 429, headers: { "retry-after": "1" } } : {},
    )
    const tracer = createTracer(sink.config)
    record(tracer, 1)
    expect(await tracer.flush(30_000)).toBe(true)
    expect(sink.requests[1].receivedAtMs - sink.requests[0].receivedAtMs).toBeGreaterThanOrEqual(
      990,
    )
  })

  test("a request that gets no answer is made again", async () => {
    const sink = await startSink((_request, index) => ({ hang: index === 0 }))
    const tracer = createTracer({ ...sink.config, timeout: 300 })
    record(tracer, 1)
    expect(await tracer.flush(30_000)).toBe(true)
  })

  test("a batch that the server always fails on holds up no other, and is given up", async () => {
    captureWarnings()
    const sink = await startSink(({ text }) => ({ status: text.includes("poison") ? 500 : 200 }))
    const tracer = createTracer(sink.config)
    record(tracer, 1, "poison")
    await tracer.flush(1)
    for (let sent = 1; tracer.deliveryStats.droppedSpans === 0; sent++) {
      record(tracer, 1)
      await tracer.flush(30)
      await expect.poll(() => sink.spans().length).toBe(sent)
    }
    expect(tracer.deliveryStats.droppedSpans).toBe(1)
  })

  test("an address that is no URL is named as the cause", async () => {
    const warnings = captureWarnings()
    const tracer = createTracer({ apiKey: "k", serviceUrl: "not a url" })
    record(tracer, 1)
    expect(await tracer.flush()).toBe(false)
    expect(warnings).toEqual([expect.stringContaining("must start with http://")])
  })
})

describe("requests", () => {
  test("a burst of 20,000 arrives, at most 256 records to a request", async () => {
    const { sink, tracer } = await startTracing()
    record(tracer, 20_000)
    expect(await tracer.flush(100_000)).toBe(true)
    const sizes = sink.requests.map(({ payloads }) => payloads.length)
    expect([sizes.reduce((sum, size) => sum + size), Math.max(...sizes)]).toEqual([40_000, 256])
  })

  test("each carrier mirrors its record's ids, times, name and failure", async () => {
    const { sink, tracer, recorded } = await startTracing()
    const fail = tracer.withSpan("k", { name: 'a "b"' }, () => Promise.reject(new Error("no")))
    await tracer.withSpan("k", { name: "root" }, () => fail().catch(() => {}))()
    await recorded()
    const [{ text, payloads }] = sink.requests
    const hex = (id) => id.replaceAll("-", "")
    const nanos = (iso) => `${Date.parse(iso)}${iso.slice(-4, -1)}000`
    expect(JSON.parse(text).resourceSpans[0].scopeSpans[0].spans).toMatchObject(
      payloads.map(({ id, traceId = id, rawSpan, externalTrace: raw = rawSpan }, index) => ({
        traceId: hex(traceId),
        spanId: hex(id).slice(16),
        startTimeUnixNano: nanos(raw.started_at),
        endTimeUnixNano: nanos(raw.ended_at),
        name: ['a "b"', "root", "k"][index],
        status: { code: [2, 0, 0][index] },
      })),
    )
    expect(payloads).toHaveLength(3)
  })

  test("spans are sent without a flush", async () => {
    const { sink, tracer } = await startTracing()
    record(tracer, 1)
    await expect.poll(() => sink.spans()).toHaveLength(1)
  })

  test.each([
    ["on loopback, under the wire limit", {}, 100_000, undefined],
    ["on loopback, over the wire limit", {}, 5e6, "gzip"],
    ["when asked, from 8 KB", { compress: true }, 9000, "gzip"],
    ["when asked, under 8 KB", { compress: true }, 100, undefined],
  ])("compression %s", async (_name, config, length, encoding) => {
    const { sink, tracer, recorded } = await startTracing(config)
    record(tracer, 1, "x".repeat(length))
    expect((await recorded())[0].input[0]).toHaveLength(length)
    expect(sink.requests.find(({ text }) => text.includes("xxx")).headers["content-encoding"]).toBe(
      encoding,
    )
  })

  test("a record that cannot fit loses its largest value, and keeps the rest", async () => {
    captureWarnings()
    const { sink, tracer, recorded } = await startTracing()
    const call = tracer.withSpan("k", { name: "big" }, (_input, length) => incompressible(length))
    call([...Array.from({ length: 4000 }, () => incompressible(997)), new Date()], 1e6)
    call(new Array(2000).fill("\0".repeat(1000)), 10)

    const [noisy, escaped] = await recorded()
    expect(noisy).toMatchObject({
      name: "big",
      input: expect.stringMatching(/^<unserializable: too_large_40000\d\d_bytes>$/),
    })
    expect(noisy).not.toHaveProperty("input_meta")
    expect(noisy.payload.errors).toMatchObject([{ source: "sdk", step: "payload_budget" }])
    expect([noisy.output.length, escaped.output.length]).toEqual([1e6, 10])
    expect(escaped.input).toContain("too_large")
    expect(Math.max(...sink.requests.map(({ wireBytes }) => wireBytes))).toBeLessThanOrEqual(3e6)
  })

  test.each([
    ["base64 text", (bytes) => bytes.toString("base64"), 3.5e6],
    ["bytes", (bytes) => bytes, 3.5e6],
    ["text over the limit for a whole value", (bytes) => bytes.toString("base64"), 24e6],
  ])("an image that cannot fit, as %s, is stubbed alone", async (_name, form, size) => {
    captureWarnings()
    const { tracer, recorded } = await startTracing()
    const rest = { text: "What is this?", at: new Date(0) }
    tracer.withSpan("k", (_message) => "A cat")({ image: form(randomBytes(size)), ...rest })

    const [{ input, input_meta, output, payload }] = await recorded()
    expect(tracer.codec.decode({ json: input, meta: input_meta })).toEqual([
      { image: expect.stringMatching(/^<unserializable: too_large_\d+_bytes>$/), ...rest },
    ])
    expect(output).toBe("A cat")
    expect(payload.errors).toMatchObject([{ step: "payload_budget" }])
  })

  test("a lower wire limit splits batches, and stubs a name only as a last resort", async () => {
    captureWarnings()
    vi.stubEnv("BITFAB_OTEL_MAX_REQUEST_BYTES", "20000")
    vi.stubEnv("BITFAB_DISABLE_COMPRESSION", "1")
    const { sink, tracer, recorded } = await startTracing()
    record(tracer, 50, "x".repeat(3000))
    tracer.withSpan("k", { name: "n".repeat(30_000) }, () => "x".repeat(1000))()

    const spans = await recorded()
    expect(spans.filter(({ input }) => input[0]?.length === 3000)).toHaveLength(50)
    expect(spans[50]).toMatchObject({
      name: expect.stringContaining("too_large"),
      output: expect.stringContaining("too_large"),
    })
    expect(
      sink.requests.filter(
        ({ wireBytes, headers }) => wireBytes > 20_000 || headers["content-encoding"],
      ),
    ).toEqual([])
  })
})

describe("the end of a process", () => {
  const callOnce = `tracer.withSpan("k", () => 1)()`

  test.each([
    ["is refused", closedSink, /1 span could not be delivered.*ECONNREFUSED/],
    [
      "is never answered",
      () => startSink(() => ({ hang: true })),
      /1 span could not be delivered.*did not answer/,
    ],
    [
      "keeps getting 503",
      () => startSink(() => ({ status: 503 })),
      /1 span could not be delivered.*503/,
    ],
  ])("a script that %s still ends or exits, with one warning", async (_name, start, warning) => {
    const { env } = await start()
    const scripts = [callOnce, `${callOnce}; process.exit(0)`]
    for (const { code, stderr } of await Promise.all(scripts.map((s) => runProgram(s, env)))) {
      expect(code).toBe(0)
      expect(stderr.trim().split("\n")).toEqual([expect.stringMatching(warning)])
    }
  })

  test.each([
    ["process.exit", "process.exit(3)", 3],
    ["an uncaught error", "setTimeout(() => { throw new Error('crash') })", 1],
  ])("%s without a flush delivers, and keeps its exit code", async (_name, ending, exitCode) => {
    const sink = await startSink((_request, index) => ({ status: index === 0 ? 503 : 200 }))
    const { code, stderr } = await runProgram(
      `for (let n = 0; n < 1500; n++) ${callOnce}
      tracer.withSpan("k", () => "x".repeat(4e6))()
      ${ending}`,
      sink.env,
    )
    expect(code).toBe(exitCode)
    expect(stderr).not.toContain("[bitfab]")
    expect(new Set(sink.spans().map(({ id }) => id)).size).toBe(1501)
    expect(sink.spans().at(-1).output).toHaveLength(4e6)
  })

  test("process.exit sends again a request that has had no answer", async () => {
    const sink = await startSink((_request, index) => ({ hang: index === 0 }))
    await runProgram(
      `${callOnce}
      setInterval(() => {}, 1000)
      const { subscribe } = process.getBuiltinModule("node:diagnostics_channel")
      subscribe("http.client.request.start", () => setTimeout(() => process.exit(0), 300))`,
      sink.env,
    )
    expect([sink.requests.length, sink.spans().length]).toEqual([2, 1])
  })
})

describe("memory", () => {
  const heap = `const heapMb = () => { gc(); gc(); return process.memoryUsage().heapUsed / 2 ** 20 }
    const text = (n) => Buffer.alloc(10_000, String(n)).toString()
    const child = tracer.withSpan("k", (_text) => "ok")
    const before = heapMb();`

  test("with the server down, the queue keeps to its cap and counts what it drops", async () => {
    const { stdout, stderr } = await runProgram(
      `${heap}
      for (let n = 0; n < 50_000; n++) { child(text(n)); if (n % 500 === 0) await new Promise(setImmediate) }
      console.log(JSON.stringify({ grownMb: heapMb() - before, ...tracer.deliveryStats }))`,
      (await closedSink()).env,
    )
    const { grownMb, queuedSpans, droppedSpans } = JSON.parse(stdout)
    expect(grownMb).toBeLessThan(66)
    expect(queuedSpans).toBeGreaterThan(4000)
    expect(queuedSpans + droppedSpans).toBe(50_000)
    expect(stderr.match(/queue is full/g)).toHaveLength(1)
  })

  test("a loop that schedules itself from inside its span leaves no chain behind", async () => {
    const sink = await startSink(
      (request) => void Object.assign(request, { text: "", payloads: [] }),
    )
    const { stdout } = await runProgram(
      `${heap}
      const poll = tracer.withSpan("k", (left) => void setImmediate(async () => {
        if (left > 0) return poll(left - 1)
        await tracer.flush(60_000)
        console.log(heapMb() - before)
      }))
      poll(40_000)`,
      sink.env,
    )
    expect(Number.parseFloat(stdout)).toBeLessThan(6)
  })

  test("a long-lived root holds on to none of its finished children", async () => {
    const sink = await startSink(
      (request) => void Object.assign(request, { text: "", payloads: [] }),
    )
    const { stdout } = await runProgram(
      `${heap}
      await tracer.withSpan("root", async () => {
        for (let n = 1; n <= 20_000; n++) { child(text(n)); if (n % 2000 === 0) await tracer.flush(60_000) }
        console.log(JSON.stringify({ grownMb: heapMb() - before, ...tracer.deliveryStats }))
      })()`,
      sink.env,
    )
    const { grownMb, deliveredSpans } = JSON.parse(stdout)
    expect(deliveredSpans).toBe(20_000)
    expect(grownMb).toBeLessThan(6)
  })
})
