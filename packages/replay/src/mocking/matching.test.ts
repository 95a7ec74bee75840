import { setTimeout as sleep } from "node:timers/promises"
import { MASK } from "@bitfab/core"
import { describe, expect, it, vi } from "vitest"
import { latch, silenceWarnings, useServer } from "../../test/harness"
import { MockMissError } from "../index"

const newApp = useServer()

/** Returns another value on every call, so that a test can tell which recording answered. */
function counter() {
  let calls = 0
  return vi.fn((..._args) => ++calls)
}

describe("pairing a call with a recording", () => {
  it("goes by arguments, not by order, and runs no body", async () => {
    const app = newApp()
    const body = vi.fn(async (item) => ({ hat: 12, coat: 90 })[item])
    const price = app.tool("price", body)
    const item = await app.roundTrip(
      async () => [await price("hat"), await price("coat")],
      async () => [await price("coat"), await price("hat")],
    )
    expect(item.result).toEqual([90, 12])
    expect(body).toHaveBeenCalledTimes(2)
    expect(item.fidelity).toEqual({
      level: "exact",
      mocked: 2,
      live: 0,
      repeatedModelCalls: 0,
      misses: [],
      unused: [],
      newActions: [],
      unrecorded: [],
      masked: [],
    })
    expect((await app.spansOf(item.traceId)).map((span) => span.mocked)).toEqual([
      false,
      true,
      true,
    ])
  })

  it("hands out equal recordings earliest first, and each only once", async () => {
    const app = newApp()
    const next = app.tool("next", counter())
    const seen = []
    const item = await app.roundTrip(
      () => [next(), next()],
      () => [1, 2, 3].map(() => seen.push(next())),
    )
    expect(seen).toEqual([1, 2])
    expect(item.error).toContain("already answered an earlier call")
  })

  it("prefers the recording under the same parents", async () => {
    const app = newApp()
    const read = app.tool("read", counter())
    const [a, b] = ["a", "b"].map((name) => app.tool(name, () => read(), { mockOnReplay: false }))
    const item = await app.roundTrip(
      () => [a(), b(), read()],
      () => [read(), b(), a()],
    )
    expect(item.result).toEqual([3, 2, 1])
    expect(item.fidelity).toMatchObject({ mocked: 3, live: 2 })
  })

  it("still finds a recording after its call has moved to another parent", async () => {
    const app = newApp()
    const read = app.tool("read", counter())
    const step = app.tool("step", () => read("x"), { mockOnReplay: false })
    const item = await app.roundTrip(step, () => read("x"))
    expect(item.result).toBe(1)
    expect(item.fidelity.unused).toEqual([{ name: "step", input: [] }])
  })

  it("neither hands out nor reports what lies beneath a mocked call", async () => {
    const app = newApp()
    const read = app.tool("read", counter())
    const outer = app.tool("outer", () => read("x"))
    const moved = app.tool("moved", () => read("x"), { mockOnReplay: false })
    const original = () => [outer(), read("x")]

    const item = await app.roundTrip(original, () => [outer(), moved()])
    expect(item.result).toEqual([1, 2])
    expect(item.fidelity.unused).toEqual([])

    const greedy = await app.roundTrip(outer, original)
    expect(greedy.error).toContain("beneath a call that was mocked")
  })

  it("does not give a mocked call the result of an earlier live one", async () => {
    const app = newApp()
    const body = counter()
    const [live, mocked] = [false, true].map((mockOnReplay) =>
      app.tool("now", body, { mockOnReplay }),
    )
    expect((await app.roundTrip(() => [live(), mocked()])).result).toEqual([3, 2])
  })

  it("keeps apart calls of one name under two keys", async () => {
    const app = newApp()
    const other = app.client.withSpan("other", { name: "read", mockOnReplay: true }, () => 2)
    const read = app.tool("read", () => 1)
    const item = await app.roundTrip(read, () => other())
    expect(item.error).toContain(`recorded under the key "${app.key}", not "other"`)
  })

  it.each([
    ["a number and its text", 1, "1"],
    ["a date and its text", new Date(0), new Date(0).toISOString()],
    ["a BigInt and a number", 1n, 1],
    ["null and undefined", null, undefined],
    ["NaN and null", Number.NaN, null],
    ["a set and an array", new Set([1]), [1]],
    ["a map and an object", new Map([["a", 1]]), { a: 1 }],
    ["a URL and its text", new URL("http://localhost/a"), "http://localhost/a"],
    ["other bytes", new Uint8Array([1, 2]), new Uint8Array([1, 3])],
    ["lists in another order", [1, 2], [2, 1]],
    ["other values under __proto__", JSON.parse('{"__proto__":1}'), JSON.parse('{"__proto__":2}')],
  ])("tells apart %s", async (_, recorded, live) => {
    const app = newApp()
    const body = counter()
    const tool = app.tool("tool", body)
    const item = await app.roundTrip(
      () => tool({ value: recorded }),
      () => tool({ value: live }),
    )
    expect(item.errorKind).toBe("miss")
    expect(body).toHaveBeenCalledTimes(1)
  })

  it("sets aside key order, credentials, functions and abort signals", async () => {
    const app = newApp()
    const tool = app.tool("tool", counter())
    const { signal } = new AbortController()
    const item = await app.roundTrip(
      () => tool({ a: 1, b: new Set([1, 2]), apiKey: "old", onDone() {} }, signal),
      () => tool({ b: new Set([2, 1]), a: 1, password: "new", signal }),
    )
    expect(item).toMatchObject({ result: 1, error: null })
  })

  it("matches a credential that the root input brings back as its mask", async () => {
    const app = newApp()
    const login = app.tool("login", (user) => ({ user, accessToken: "t-1" }))
    const agent = ({ user, password }) => login(user, password)
    await app.record(agent, { user: "ada", password: "p-1" })
    const [item] = (await app.replay(agent)).items
    expect(item.result.user).toBe("ada")
    expect(item.fidelity.masked).toEqual(["input.0.password", "login.output.accessToken"])
  })

  it("answers thousands of calls of one name in reverse", async () => {
    const app = newApp()
    const square = app.tool("square", ({ n }) => n * n)
    const numbers = Array.from({ length: 3000 }, (_, n) => n)
    const item = await app.roundTrip(
      () => numbers.map((n) => square({ n })),
      () => numbers.toReversed().map((n) => square({ n })),
    )
    expect(item.result).toEqual(numbers.toReversed().map((n) => n * n))
    expect(item.fidelity.mocked).toBe(3000)
  })
})

describe("a miss", () => {
  it("runs no body, and fails the item even when the code catches it", async () => {
    const app = newApp()
    const body = vi.fn(async () => "refunded")
    const refund = app.tool("refund", body)
    const item = await app.roundTrip(
      () => refund({ order: "A-1", amount: 40 }),
      () => refund({ order: "A-1", amount: 45 }).catch(() => "sorry"),
    )
    expect(body).toHaveBeenCalledTimes(1)
    expect(item).toMatchObject({ result: "sorry", errorKind: "miss", traceError: null })
    expect(item.replayError).toBeInstanceOf(MockMissError)
    expect(item.error).toContain("args[0].amount: recorded 40, now 45")
    expect(item.error).toContain('mockOnReplay: { ignore: ["amount"] }')
    const [, { id: spanId }] = await app.spansOf(item.traceId)
    expect(item.fidelity.misses).toMatchObject([
      { name: "refund", input: [{ order: "A-1", amount: 45 }], spanId },
    ])
    expect(item.fidelity.unused).toEqual([
      { name: "refund", input: [{ order: "A-1", amount: 40 }], isAction: true },
    ])
  })

  it("is compared with the nearest recording, and shows where long texts part", async () => {
    const app = newApp()
    const send = app.tool("send", counter())
    const opening = "Dear customer, ".repeat(50)
    const item = await app.roundTrip(
      () => [send({ to: "a", text: "x" }), send({ to: "b", text: `${opening}yes` })],
      () => send({ to: "b", text: `${opening}no` }),
    )
    expect(item.error).toMatch(/args\[0\]\.text: recorded ….*yes", now ….*no"/)
    expect(item.error).not.toContain("args[0].to")
  })

  it.each([
    ["a field", [{ id: 1, at: [new Date(0)] }], [{ id: 1, at: [new Date(1)] }]],
    ["an argument", ["a", "old text"], ["a", "new text"]],
    ["an extra argument", ["a"], ["a", 2]],
    ["a stub", ["a", new Request("http://localhost/a")], ["a", new Request("http://localhost/b")]],
  ])("over %s prints an option that lets it through when pasted", async (_, recorded, live) => {
    silenceWarnings()
    const app = newApp()
    const body = counter()
    const missed = await app.roundTrip(
      () => app.tool("tool", body)(...recorded),
      () => app.tool("tool", body)(...live),
    )
    const [, option] = /allow it with\n +(.*)/.exec(missed.error)
    const pasted = new Function(`return { ${option} }`)()
    const { items } = await app.replay(() => app.tool("tool", body, pasted)(...live))
    expect(items[0]).toMatchObject({ result: 1, error: null })
  })

  it("is what a stub gets, even from the same stub", async () => {
    silenceWarnings()
    const app = newApp()
    const send = app.tool("send", counter())
    const item = await app.roundTrip(() => send(new Request("http://localhost/a")))
    expect(item.error).toContain("equals nothing")
  })

  it("is not avoided by a matchOn that reads into two stubs", async () => {
    silenceWarnings()
    const app = newApp()
    const mockOnReplay = { matchOn: (request) => request.url }
    const send = app.tool("send", counter(), { mockOnReplay })
    const item = await app.roundTrip(
      () => send(new Request("http://localhost/a")),
      () => send(new Request("http://localhost/b")),
    )
    expect(item.errorKind).toBe("miss")
  })

  it.each([
    ["a stub", () => new Response("hi"), {}, "stub in place of its output"],
    ["holding a stub", () => ({ reply: new Response("hi") }), {}, "(at reply)"],
    ["too large", () => Buffer.alloc(24_000_000, "bitfab"), {}, "stub in place of its output"],
    ["a summary", () => "whole", { finalize: () => "summary" }, "only a summary"],
  ])("is what an output gets that is %s", async (_, body, options, reason) => {
    silenceWarnings()
    const app = newApp()
    const spy = vi.fn(body)
    const tool = app.tool("tool", spy, options)
    const item = await app.roundTrip(() => void tool())
    expect(item.error).toContain(reason)
    expect(spy).toHaveBeenCalledTimes(1)
  })

  it("is what a wholly redacted input or output gets", async () => {
    const app = newApp({ redact: (value) => (/^\d{3}-\d{2}$/.test(value) ? MASK : value) })
    const reveal = app.tool("reveal", () => "123-45")
    expect((await app.roundTrip(() => reveal())).error).toContain("wholly redacted")
    const look = app.tool("look", counter())
    const item = await app.roundTrip(
      () => look("111-11"),
      () => look("222-22"),
    )
    expect(item.error).toContain("wholly redacted")
  })

  it("fails the item from a call that the root did not wait for", async () => {
    const app = newApp()
    const body = vi.fn()
    const send = app.tool("send", async (to) => body(to))
    const later = app.tool("later", (to) => sleep(20).then(() => send(to).catch(() => {})), {
      mockOnReplay: false,
    })
    const item = await app.roundTrip(
      () => later("a"),
      () => void later("b"),
    )
    expect(item.errorKind).toBe("miss")
    expect(body.mock.calls).toEqual([["a"]])
  })
})

describe("a call made after its item has ended", () => {
  it("is still answered, or blocked, and never run", async () => {
    const warnings = silenceWarnings()
    const app = newApp()
    const body = counter()
    const send = app.tool("send", async (to) => body(to))
    const ended = latch()
    let late: unknown
    await app.roundTrip(
      () => send("a"),
      () => {
        late = ended.promise.then(() => Promise.allSettled([send("a"), send("b")]))
      },
    )
    ended.resolve()
    expect(await late).toMatchObject([{ value: 1 }, { reason: expect.any(MockMissError) }])
    expect(body).toHaveBeenCalledTimes(1)
    expect(String(warnings.mock.calls)).toContain("had ended")
  })
})

describe("loosening the match", () => {
  it("leaves out ignored keys at any depth, for one function or a whole run", async () => {
    const app = newApp()
    const args = (n) => [{ to: "a", meta: [{ at: n, id: new Map([["requestId", n]]) }] }]
    const send = app.tool("send", counter(), { mockOnReplay: { ignore: ["at"] } })
    const runs = [() => send(...args(1)), () => send(...args(2))]
    const strict = await app.roundTrip(...runs)
    expect(strict.error).toContain('mockOnReplay: { ignore: ["at", "requestId"] }')
    expect((await app.roundTrip(...runs, { mockIgnore: ["requestId"] })).result).toBe(2)
  })

  it("compares only what matchOn returns", async () => {
    const app = newApp()
    const mockOnReplay = { matchOn: (to) => to }
    const send = app.tool("send", counter(), { mockOnReplay })
    const original = () => [send("a", "hello"), send("b", "hello")]
    expect((await app.roundTrip(original, () => send("b", "hi"))).result).toBe(2)
    expect((await app.roundTrip(original, () => send("c", "hello"))).error).toContain(
      'matchOn(): recorded "a", now "c"',
    )
  })

  it("misses when matchOn throws", async () => {
    const app = newApp()
    const send = app.tool("send", counter(), { mockOnReplay: { matchOn: (to) => to.name.first } })
    expect((await app.roundTrip(() => send("a"))).error).toContain("matchOn threw")
  })

  it("runs the body, or a stand-in, only when there is no recording", async () => {
    const app = newApp()
    const read = app.tool("read", counter(), { mockOnReplay: { onMiss: "live" } })
    const write = vi.fn(async () => "written")
    const save = app.tool("save", write, { mockOnReplay: { onMiss: async (id) => `fake ${id}` } })
    const item = await app.roundTrip(
      async () => [read(1), await save(1)],
      async () => [read(2), read(1), await save(2), await save(1)],
    )
    expect(item).toMatchObject({ result: [2, 1, "fake 2", "written"], error: null })
    expect(item.fidelity).toMatchObject({ mocked: 3, live: 1, misses: [] })
    expect(write).toHaveBeenCalledTimes(1)
  })

  it("pairs by position under mockMatch: order, skipping what a mocked parent holds", async () => {
    const app = newApp()
    const price = app.tool("price", (item) => item.length)
    const outer = app.tool("outer", () => price("umbrella"))
    const original = () => [outer(), price("hat"), price("coat")]
    const options = { mockMatch: "order" }
    const swapped = await app.roundTrip(
      original,
      () => [outer(), price("coat"), price("hat")],
      options,
    )
    expect(swapped.result).toEqual([8, 3, 4])
    const extra = await app.roundTrip(
      () => price("hat"),
      () => [price("a"), price("b")],
      options,
    )
    expect(extra.error).toContain(`call 2 of ${app.key}:price`)
  })
})
