import { describe, expect, it, vi } from "vitest"
import { silenceWarnings, useServer } from "../../test/harness"
import { reseedTrace, seedTrace } from "../index"

const newApp = useServer()

const details = { name: "pool", sessionId: "chat-1", metadata: { suite: "smoke" } }

async function stored(app, traceId) {
  await app.client.flush()
  const { trace } = await app.api.http.request("GET /traces/:traceId", { traceId })
  return { ...trace, spans: await app.spansOf(traceId) }
}

describe("seeding a case", () => {
  it("stores a lone root and runs nothing, even with capture off", async () => {
    const app = newApp({ captureEnabled: false })
    const fn = vi.fn((_question) => {})
    const traceId = seedTrace(app.client, app.key, {
      input: ["Heated?"],
      expected: "yes",
      fn,
      ...details,
    })
    expect(await stored(app, traceId)).toMatchObject({
      ...details,
      ingestionType: "seeded",
      hasDbSnapshot: false,
      spans: [{ name: app.key, type: "function", input: ["Heated?"], output: "yes" }],
    })
    expect(fn).not.toHaveBeenCalled()

    const named = seedTrace(app.client, app.key, { input: [], spanName: "ask", spanType: "agent" })
    expect((await stored(app, named)).spans).toMatchObject([{ name: "ask", type: "agent" }])
  })

  it("gives a miss that names the three ways out", async () => {
    const app = newApp()
    seedTrace(app.client, app.key, { input: [] })
    const body = vi.fn()
    const [item] = (await app.replay(() => app.tool("look", body)())).items
    for (const way of ["--run", "onMiss", '"read"']) expect(item.error).toContain(way)
    expect(body).not.toHaveBeenCalled()
  })

  it("is refused without an argument array, enough arguments, or a key", () => {
    const { client, key } = newApp()
    expect(() => seedTrace(client, key, { input: "hello" })).toThrow("the array of arguments")
    const fn = (_a, _b) => {}
    expect(() => seedTrace(client, key, { input: [1], fn })).toThrow("takes 2 argument(s)")
    vi.stubEnv("BITFAB_API_KEY", "")
    expect(() => seedTrace(newApp({ apiKey: "" }).client, key, { input: [] })).toThrow("API key")
  })
})

describe("seeding by running", () => {
  it("mocks nothing, and leaves a recording that a replay can use", async () => {
    const app = newApp({ captureEnabled: false })
    const body = vi.fn(async (id) => `order ${id}`)
    const look = app.tool("look", body)
    const agent = (id) => look(id)
    const traceId = await seedTrace(app.client, app.key, agent, { args: [7], ...details })
    expect(await stored(app, traceId)).toMatchObject({
      ...details,
      spanCount: 2,
      hasDbSnapshot: false,
    })
    expect((await app.replay(agent)).items).toMatchObject([
      { originalTraceId: traceId, result: "order 7", ingestionType: "seeded" },
    ])
    expect(body).toHaveBeenCalledTimes(1)
  })

  it("records a throw, then rethrows it", async () => {
    const app = newApp()
    const thrown = new Error("no stock")
    await expect(seedTrace(app.client, app.key, () => Promise.reject(thrown))).rejects.toBe(thrown)
    const { traces } = await app.api.http.request("POST /traces/list", {
      traceFunctionKey: app.key,
    })
    expect(traces).toMatchObject([{ hasError: true }])
  })

  it("refuses an expected output, and fails when the trace is not stored", async () => {
    silenceWarnings()
    const { client, key } = newApp({ apiKey: "bf_wrong" })
    await expect(seedTrace(client, key, () => 1, { expected: 1 })).rejects.toThrow(
      'drop "expected"',
    )
    await expect(seedTrace(client, key, () => 1)).rejects.toThrow("did not reach")
  })
})

describe("reseeding", () => {
  it("puts a new run of the stored inputs under the old id", async () => {
    const app = newApp()
    const traceId = seedTrace(app.client, app.key, {
      input: [new Date(0)],
      expected: "old",
      ...details,
    })
    const result = await reseedTrace(app.client, app.key, (date) => date.getTime(), { traceId })
    expect(result.traceId).toBe(traceId)
    expect(await stored(app, traceId)).toMatchObject({ ...details, spans: [{ output: 0 }] })
    expect((await stored(app, result.previousRunTraceId)).spans).toMatchObject([{ output: "old" }])
  })

  it("leaves the trace alone when the run throws, or is of another key", async () => {
    const app = newApp()
    const traceId = seedTrace(app.client, app.key, { input: [], expected: "old" })
    const fn = vi.fn(() => Promise.reject(new Error("crash")))
    await expect(reseedTrace(app.client, "other", fn, { traceId })).rejects.toThrow(app.key)
    expect(fn).not.toHaveBeenCalled()
    await expect(reseedTrace(app.client, app.key, fn, { traceId })).rejects.toThrow("crash")
    expect((await stored(app, traceId)).spans).toMatchObject([{ output: "old" }])
  })
})
