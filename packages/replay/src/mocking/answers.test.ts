import { randomUUID } from "node:crypto"
import { createTracer } from "@bitfab/core"
import { observedToolOptions } from "@bitfab/core/integration"
import { collect, ingestTrace } from "@bitfab/test-support"
import { describe, expect, it, vi } from "vitest"
import { useServer } from "../../test/harness"
import { clearMockOverrides, NO_MOCK_OVERRIDE, registerMockOverride } from "../index"

const newApp = useServer()

describe("a recorded answer", () => {
  it("is never the miss that an earlier replay recorded", async () => {
    const app = newApp()
    const look = app.tool("look", async (id) => id)
    const changed = () => look("coat").catch(() => "sold out")
    const { traceId } = await app.roundTrip(() => look("hat"), changed)
    const { items } = await app.replay(changed, { traceIds: [traceId] })
    expect(items).toMatchObject([{ errorKind: "miss" }])
  })

  it("keeps its types, shared references and cycles, as arguments and as a result", async () => {
    const app = newApp()
    const make = () => {
      const shared = { n: 1 }
      const value = {
        map: new Map([[{ id: 1 }, new Set([1n])]]),
        date: new Date(5),
        list: [undefined, Number.NaN, /a/g],
        bytes: new Uint8Array([0, 255]),
        url: new URL("http://localhost/a?b=1"),
        query: new URLSearchParams("a=1&a=2"),
        headers: new Headers({ accept: "text/plain" }),
        error: Object.assign(new Error("no"), { status: 404 }),
        twice: [shared, shared],
        "nul\u0000 \ud83d": "nul\u0000 \ud83d",
      }
      return Object.assign(value, { self: value })
    }
    const body = vi.fn((_given) => make())
    const tool = app.tool("tool", body)
    const { result, error } = await app.roundTrip(() => tool(make()))
    expect(error).toBeNull()
    expect(result).toEqual(make())
    expect(result.twice[0]).toBe(result.twice[1])
    expect(body).toHaveBeenCalledTimes(1)
  })

  it("is found under a name that holds U+0000 and half a surrogate pair", async () => {
    const app = newApp()
    const tool = app.tool("odd\u0000\ud83d", () => "fine")
    expect(await app.roundTrip(() => tool())).toMatchObject({
      result: "fine",
      fidelity: { mocked: 1 },
    })
  })

  it("is thrown again with its name, message and fields", async () => {
    const app = newApp()
    const charge = app.tool("charge", async () => {
      throw Object.assign(new Error("declined"), { name: "CardError", status: 402 })
    })
    const item = await app.roundTrip(() => charge().catch((error) => error))
    expect(item.result).toBeInstanceOf(Error)
    expect(item.result).toMatchObject({ name: "CardError", message: "declined", status: 402 })
    expect(item.error).toBeNull()
  })

  it("is a copy of its own for each attempt, matched on the arguments as they were", async () => {
    const app = newApp()
    const chat = app.tool("chat", (messages) => ({ seen: [messages.length] }))
    const agent = (messages) => {
      const reply = chat(messages)
      messages.push("m2")
      reply.seen.push("edited")
      return reply
    }
    await app.record(agent, ["m1"])
    const { items } = await app.replay(agent, { attempts: 3 })
    expect(items.map(({ input, result }) => [input, result])).toEqual(
      Array(3).fill([[["m1"]], { seen: [1, "edited"] }]),
    )
  })

  it("comes back as the value, promise, generator or stream that it was", async () => {
    const app = newApp()
    const ran = vi.fn()
    const sync = app.tool("sync", () => ran() ?? 1)
    const promised = app.tool("promised", () => Promise.resolve(ran() ?? 2))
    const generator = app.tool("generator", function* () {
      yield* [ran() ?? 3, 4]
    })
    const asyncGenerator = app.tool("asyncGenerator", async function* () {
      yield ran() ?? 5
    })
    const stream = app.tool("stream", () => ran() ?? ReadableStream.from([6, 7]))
    const item = await app.roundTrip(async () => [
      sync(),
      await promised().then((value) => value),
      [...generator()],
      await collect(asyncGenerator()),
      await collect(stream().pipeThrough(new TransformStream())),
    ])
    expect(item.result).toEqual([1, 2, [3, 4], [5], [6, 7]])
    expect(ran).toHaveBeenCalledTimes(5)
  })

  function* threePages() {
    yield* [1, 2, 3]
  }
  it.each([
    ["generator", threePages],
    ["stream", () => ReadableStream.from(threePages())],
  ])("of a %s that was left early is a miss only when read further", async (_, body) => {
    const app = newApp()
    const pages = app.tool("pages", body)
    const first = async () => {
      for await (const page of pages()) return page
    }
    expect(await app.roundTrip(first)).toMatchObject({ result: 1, error: null })
    const [item] = (await app.replay(() => collect(pages()).catch(() => "caught"))).items
    expect(item).toMatchObject({ result: "caught", errorKind: "miss" })
    expect(item.error).toContain("read further than the original")
  })

  it("reaches a function of another tracer, or of another copy of core", async () => {
    vi.resetModules()
    const copy = await import("@bitfab/core")
    expect(copy.createTracer).not.toBe(createTracer)
    const app = newApp({ captureEnabled: false })
    const other = copy.createTracer(app.server.config)
    const body = vi.fn(() => "sent")
    const send = other.withSpan(app.key, { name: "send", mockOnReplay: true }, body)
    const agent = other.withSpan(app.key, { name: "agent" }, () => send())
    agent()
    await other.flush()
    other.captureEnabled = false

    const [item] = (await app.replay(agent)).items
    expect(item).toMatchObject({ result: "sent", error: null })
    expect(body).toHaveBeenCalledTimes(1)
    expect((await app.spansOf(item.traceId)).map(({ name }) => name)).toEqual(["agent", "send"])
  })

  it("is given beneath a root that is only captured when nested", async () => {
    const app = newApp()
    const body = vi.fn(() => "sent")
    const send = app.tool("send", body)
    const nested = app.client.withSpan(app.key, { captureWhen: "nested" }, () => send())
    expect((await app.roundTrip(() => send(), nested)).fidelity.mocked).toBe(1)
    expect(body).toHaveBeenCalledTimes(1)
  })
})

describe("the mock strategy", () => {
  it.each([
    ["marked", ["plain"], { mocked: 1, live: 1 }],
    ["all", [], { mocked: 2, live: 0 }],
    ["none", ["marked", "plain"], { mocked: 0, live: 2 }],
  ])("%s runs %j", async (mock, expected, counts) => {
    const app = newApp()
    const ran = []
    const marked = app.tool("marked", () => ran.push("marked"))
    const plain = app.tool("plain", () => ran.push("plain"), { mockOnReplay: false })
    const item = await app.roundTrip(() => [marked(), plain()], undefined, { mock })
    expect(ran.slice(2)).toEqual(expected)
    expect(item.fidelity).toMatchObject({ ...counts, unused: [] })
  })

  it("reports as unused only the calls that the replay did not make", async () => {
    const app = newApp()
    const model = app.tool("model", (prompt) => prompt, { mockOnReplay: false })
    const write = app.tool("write", () => 1)
    const refund = app.tool("refund", () => write())
    const observe = () => app.client.startSpan(app.key, { name: "observed" }).end()
    const item = await app.roundTrip(
      () => [model("old"), observe(), refund(1), refund(2)],
      () => [model("new"), observe(), refund(2)],
    )
    expect(item.fidelity.unused).toEqual([{ name: "refund", input: [1], isAction: true }])
  })

  it.each([
    ["marked", true, false],
    ["all", true, false],
    ["marked", false, true],
    ["all", false, true],
    ["none", true, true],
  ])(
    "%s, with mockToolsOnReplay %s, lets an observed tool run: %s",
    async (mock, mocking, runs) => {
      const app = newApp()
      const body = vi.fn()
      const agent = async () => {
        const span = app.client.startSpan(
          app.key,
          observedToolOptions("pay", mocking, "wrapTools()"),
        )
        await span.intercept()
        span.end({ output: body() })
      }
      const item = await app.roundTrip(agent, agent, { mock })
      expect(body).toHaveBeenCalledTimes(runs ? 2 : 1)
      expect(item.error).toEqual(runs ? null : expect.stringContaining("wrapTools()"))
    },
  )
})

describe("overrides", () => {
  function shop() {
    const app = newApp()
    const body = vi.fn(async (id) => ({ id, price: 10 }))
    const look = app.tool("look", body, { mockOnReplay: false, type: "function" })
    return { app, body, agent: () => look("hat"), look }
  }
  const isLook = (node) => node.spanName === "look"

  it("come first, the option's before the client's, under any strategy", async () => {
    const { app, body, agent } = shop()
    registerMockOverride(app.client, isLook, "registered")
    const mockOverride = [
      async () => NO_MOCK_OVERRIDE,
      { match: () => false, value: "unmatched" },
      { match: isLook, value: null },
    ]
    const item = await app.roundTrip(agent, agent, { mock: "none", mockOverride })
    expect(item).toMatchObject({ result: null, error: null, fidelity: { mocked: 1 } })
    expect((await app.replay(agent)).items[0].result).toBe("registered")
    expect(body).toHaveBeenCalledTimes(1)
  })

  it("register in four forms, until they are cleared", async () => {
    const { app, agent } = shop()
    await app.record(agent)
    const forms = [
      [[{ match: isLook, value: 1 }], 1],
      [[() => 2], 2],
      [[isLook, undefined], undefined],
      [[app.key, () => 4], 4],
      [[app.key, { match: isLook, value: 5 }], 5],
      [["another key", () => 6], { id: "hat", price: 10 }],
    ]
    for (const [registration, expected] of forms) {
      clearMockOverrides(app.client)
      registerMockOverride(app.client, ...registration)
      expect((await app.replay(agent)).items[0].result).toEqual(expected)
    }
    expect(() => registerMockOverride(app.client, { value: 1 })).toThrow("{ match")
  })

  it("are copied when a replay starts, and shared with another copy of the package", async () => {
    const { app, agent } = shop()
    await app.record(agent)
    vi.resetModules()
    const copy = await import("../index")
    copy.registerMockOverride(app.client, () => copy.NO_MOCK_OVERRIDE)
    copy.registerMockOverride(app.client, isLook, "from the copy")
    const running = app.replay(agent)
    clearMockOverrides(app.client)
    expect((await running).items[0].result).toBe("from the copy")
  })

  it("see the call, and the output that was recorded for its arguments", async () => {
    const { app, agent, look } = shop()
    const traceId = await app.record(agent)
    const mockOverride = vi.fn(async ({ getOriginalOutput }) => ({
      ...(await getOriginalOutput()),
      price: 0,
    }))
    const [item] = (await app.replay(agent, { mockOverride })).items
    expect(item.result).toEqual({ id: "hat", price: 0 })
    expect(mockOverride.mock.calls[0][0]).toMatchObject({
      inputs: ["hat"],
      node: {
        traceFunctionKey: app.key,
        spanName: "look",
        type: "function",
        originalSpanId: (await app.spansOf(traceId))[1].id,
      },
    })

    const [other] = (await app.replay(() => look("coat"), { mockOverride })).items
    expect(other.error).toContain('recorded "hat", now "coat"')
    expect(other.errorKind).toBe("miss")
    expect(mockOverride.mock.calls[1][0].node).not.toHaveProperty("originalSpanId")
  })

  it("fail the item when an async one would make a synchronous call return a promise", async () => {
    const app = newApp()
    const body = vi.fn((n) => n + 1)
    const add = app.tool("add", body)
    const mockOverride = async () => NO_MOCK_OVERRIDE
    const item = await app.roundTrip(() => add(1), undefined, { mockOverride })
    expect(item.fidelity.misses).toMatchObject([{ name: "add", reason: "async-answer" }])
    expect(item.errorKind).toBe("miss")
    expect(body).toHaveBeenCalledTimes(1)
  })

  it("throw at the call site, and the body does not run", async () => {
    const { app, body, agent } = shop()
    const outage = new Error(randomUUID())
    const mockOverride = () => {
      throw outage
    }
    const item = await app.roundTrip(agent, agent, { mockOverride })
    expect(item).toMatchObject({ errorKind: "trace", traceError: outage })
    expect(body).toHaveBeenCalledTimes(1)
  })
})

describe("an imported trace", () => {
  it("answers tools of any key, in the form that they declare, and lists only tools as unused", async () => {
    const app = newApp()
    await ingestTrace(app.server, {
      key: app.key,
      raw: { ingestion_type: "imported" },
      input: [{ orderId: "A-1" }],
      children: [
        { name: "plan", type: "llm", output: "look it up" },
        { name: "look", input: [{ orderId: "A-1" }], output: { total: 40 } },
        { name: "refund", input: [{ total: 40 }], error: "already refunded" },
        { name: "email", output: "sent" },
      ],
    })
    const body = vi.fn()
    const tool = (name, fn) => app.client.withSpan("tools", { name, mockOnReplay: true }, fn)
    const look = tool("look", () => body())
    const refund = tool("refund", async () => body())
    const { items } = await app.replay((order) =>
      refund(look(order)).catch((error) => error.message),
    )
    expect(items).toMatchObject([
      { result: "already refunded", error: null, ingestionType: "imported" },
    ])
    expect(items[0].fidelity.unused).toEqual([{ name: "email", input: [] }])
    expect(body).not.toHaveBeenCalled()
  })
})
