import { describe, expect, test, vi } from "vitest"
import { captureWarnings } from "../../test/program"
import { startTracing } from "../../test/sink"
import { BitfabError, getCurrentTrace } from "../index"
import { getRunAttachment, getWrappedKey } from "../integration/index"

const mustNotRun = () => expect.unreachable("the body ran")

/** Calls `fn` as a child in a run whose interceptor gives `answer`. */
async function mocked(fn, answer, options = {}) {
  const { tracer, recorded } = await startTracing()
  const interceptor =
    typeof answer === "function" ? answer : () => ({ source: "recorded", ...answer })
  const child = tracer.withSpan("k", options, fn)
  const root = tracer.createRun({ interceptor }).enter(() => tracer.startSpan("root"))
  return { call: () => root.run(child), spans: recorded }
}

async function drain(iterable) {
  const items = []
  try {
    for await (const item of iterable) items.push(item)
  } catch (error) {
    items.push(error)
  }
  return items
}

describe("a run", () => {
  test("records with capture off, offers every call but the root, and closes with its lineage", async () => {
    const { sink, tracer } = await startTracing({ captureEnabled: false })
    const [calls, finished] = [[], []]
    const run = tracer.createRun({
      experimentId: "e1",
      name: "case",
      attachment: "branch",
      source: { traceId: "t0", spanId: "s0", attempt: 2 },
      interceptor: (call) => void calls.push(call),
      onSpan: (span) => finished.push(span.name),
    })
    const leaf = tracer.withSpan("leaf", { mockOnReplay: true }, (_input) => getRunAttachment())
    const step = tracer.withSpan("step", () => leaf({ password: "p" }))
    expect(run.enter(tracer.withSpan("root", () => step()))).toBe("branch")
    await run.ended()
    expect(await run.close({ fields: { replay_outcome: { error: null } } })).toBe(true)

    expect(finished).toEqual(["leaf", "step", "root"])
    expect(calls).toMatchObject([
      { name: "step", parentPath: [] },
      {
        name: "leaf",
        parentPath: ["step"],
        mockOnReplay: true,
        args: [{ password: "p" }],
        input: { json: [{ password: "<bitfab:redacted>" }] },
      },
    ])
    expect(sink.spans()[2].payload).toMatchObject({
      experimentId: "e1",
      rawSpan: { input_source_span_id: "s0" },
    })
    expect(sink.closings()).toMatchObject([
      {
        id: run.traceId,
        expectedSpanCount: 3,
        externalTrace: {
          name: "case",
          input_source_trace_id: "t0",
          replay_attempt: 2,
          replay_outcome: { error: null },
        },
      },
    ])
  })

  test("a function that is only captured when nested can be its root", async () => {
    const { tracer, recorded } = await startTracing()
    const run = tracer.createRun({ interceptor: () => ({ source: "recorded", value: "mock" }) })
    const child = tracer.withSpan("child", mustNotRun)
    expect(run.enter(tracer.withSpan("root", { captureWhen: "nested" }, () => child()))).toBe(
      "mock",
    )
    expect(await recorded()).toHaveLength(2)
  })

  test("seeded ones have no database snapshot, and share a request when they close together", async () => {
    const { sink, tracer } = await startTracing()
    const runs = [1, 2, 3].map(() => tracer.createRun({ seeded: true }))
    for (const run of runs) run.enter(tracer.withSpan("k", () => {}))
    expect(await Promise.all(runs.map((run) => run.close()))).toEqual([true, true, true])
    expect(sink.requests).toHaveLength(1)
    expect(sink.closings()[0].externalTrace.ingestion_type).toBe("seeded")
    expect(sink.closings()[0].externalTrace).not.toHaveProperty("db_snapshot_ref")
  })

  test("once abandoned or dropped it records nothing, but its calls are still mocked", async () => {
    const { tracer, recorded } = await startTracing()
    const run = tracer.createRun({ interceptor: () => ({ source: "recorded", value: "mock" }) })
    const sendEmail = tracer.withSpan("email", mustNotRun)
    run.enter(tracer.withSpan("root", () => new Promise(() => {})))
    run.abandon(new Error("timed out"))
    await run.ended()
    expect(run.enter(sendEmail)).toBe("mock")
    expect(await recorded()).toMatchObject([{ name: "root", error: "timed out" }])
    run.enter(() => getCurrentTrace().drop())
    expect(run.enter(sendEmail)).toBe("mock")
    expect(await run.close()).toBe(false)
  })

  test("a second copy of the package joins the same trace, and is mocked", async () => {
    captureWarnings()
    const { sink, tracer, recorded } = await startTracing()
    vi.resetModules()
    const copy = await import("../index")
    expect(copy.BitfabError).not.toBe(BitfabError)
    const child = copy.createTracer(sink.config).withSpan("child", () => "live")
    const root = tracer.withSpan("root", () => child())

    expect([root(), getWrappedKey(child)]).toEqual(["live", "child"])
    expect(await copy.flushTraces()).toBe(true)
    const [first, second] = sink.spans()
    expect(second).toMatchObject({ parentId: first.id, traceId: first.traceId })
    expect(sink.closings()).toMatchObject([{ expectedSpanCount: 2 }])
    expect(
      tracer.createRun({ interceptor: () => ({ source: "recorded", value: "mock" }) }).enter(root),
    ).toBe("mock")
    expect(await recorded()).toHaveLength(4)
  })
})

describe("a mocked call", () => {
  const error = new Error("recorded failure")

  test("is flagged, and skips its finalize", async () => {
    const { call, spans } = await mocked(
      mustNotRun,
      { value: 5, source: "override" },
      { finalize: mustNotRun },
    )
    expect(call()).toBe(5)
    expect(await spans()).toMatchObject([
      { output: 5, payload: { mocked: true, mockTarget: "output", mockSource: "override" } },
    ])
  })

  test("returns or throws at once, or through a promise, as it was recorded", async () => {
    await expect((await mocked(mustNotRun, { kind: "promise", value: 5 })).call()).resolves.toBe(5)
    await expect((await mocked(async () => mustNotRun(), { value: 5 })).call()).resolves.toBe(5)
    await expect((await mocked(mustNotRun, { kind: "promise", error })).call()).rejects.toBe(error)
    expect((await mocked(mustNotRun, { kind: "value", error })).call).toThrow(error)
  })

  test.each([
    ["generator", "[object Generator]"],
    ["async_generator", "[object AsyncGenerator]"],
    ["stream", "[object ReadableStream]"],
  ])("comes back as a %s, with its values before its error", async (kind, tag) => {
    const value = kind === "stream" ? [1, 2] : { yielded: [1, 2], return: undefined }
    const direct = await mocked(mustNotRun, { kind, value, error })
    const result = direct.call()
    expect(Object.prototype.toString.call(result)).toBe(tag)
    expect(await drain(result)).toEqual([1, 2, error])
    expect(await direct.spans()).toMatchObject([{ result_kind: kind, error: error.message }])

    const promised = await mocked(mustNotRun, { kind: `promised_${kind}`, value })
    expect(await promised.call().then(drain)).toEqual([1, 2])
    expect(await promised.spans()).toMatchObject([{ result_kind: `promised_${kind}` }])
  })

  test("may be answered later, or let through later", async () => {
    const later = async () => ({ source: "override", value: ["a"] })
    expect(await (await mocked(async () => mustNotRun(), later)).call()).toEqual(["a"])
    expect(
      await (
        await mocked(
          async () => "live",
          async () => undefined,
        )
      ).call(),
    ).toBe("live")
    const generator = await mocked(async function* () {
      yield mustNotRun()
    }, later)
    expect(await drain(generator.call())).toEqual(["a"])
    const sync = await mocked(function* () {
      yield mustNotRun()
    }, later)
    expect(sync.call).toThrow(/synchronous generator/)
  })

  test("does not run when the interceptor throws", async () => {
    const block = () => {
      throw error
    }
    const { call, spans } = await mocked(async () => mustNotRun(), block)
    await expect(call()).rejects.toBe(error)
    expect(await spans()).toMatchObject([{ error: error.message }])
  })
})
