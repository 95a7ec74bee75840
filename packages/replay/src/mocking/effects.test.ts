import { setTimeout as sleep } from "node:timers/promises"
import { createTracer } from "@bitfab/core"
import { startEndpoint } from "@bitfab/test-support"
import { describe, expect, it, onTestFinished, vi } from "vitest"
import { startProxy, useServer } from "../../test/harness"
import { ReplayError, replay } from "../index"

const newApp = useServer()
const nothing = () => {}

/** A shop whose balance is read, and changed by a refund. */
function newShop(app, refundSetting = { effect: "write", onMiss: () => "assumed" }) {
  const shop = { cents: 100, refunds: 0, reads: 0 }
  const read = async () => {
    shop.reads++
    return shop.cents
  }
  const write = async (cents) => {
    shop.refunds++
    shop.cents -= cents
    return "paid"
  }
  const balance = app.tool("balance", read, { mockOnReplay: "read" })
  return { shop, balance, refund: app.tool("refund", write, { mockOnReplay: refundSetting }) }
}

/** A client of a model on loopback, which echoes the last message. */
async function newModel(app, { model = "gpt-4o", failures = 0, options = {}, reply = {} } = {}) {
  const endpoint = await startEndpoint(({ messages }, response) => {
    if (failures-- > 0) response.statusCode = 429
    const message = { role: "assistant", content: `Re: ${messages.at(-1).content}` }
    const usage = { prompt_tokens: 400_000, completion_tokens: 0 }
    return { model, choices: [{ index: 0, message, finish_reason: "stop" }], usage, ...reply }
  })
  onTestFinished(endpoint.close)
  const create = async (body) => {
    const init = { method: "POST", body: JSON.stringify(body) }
    const response = await fetch(`${endpoint.url}/v1/chat/completions`, init)
    if (!response.ok) throw new Error("Slow down")
    return response.json()
  }
  const asker = (send) => async (content) =>
    (await send({ model, messages: [{ role: "user", content }] })).choices[0].message.content
  const ask = asker(app.client.wrapOpenAI(create, options))
  return { ask, askUntraced: asker(create), calls: endpoint.requestCount }
}

describe("an effect", () => {
  it("pure runs, even with a recording and under mock: all", async () => {
    const app = newApp()
    const rate = (percent) => app.tool("rate", () => percent, { mockOnReplay: "pure" })
    const item = await app.roundTrip(rate(5), () => rate(7)(), { mock: "all" })
    expect(item).toMatchObject({ result: 7, fidelity: { level: "exact", newActions: [] } })
  })

  it("read is answered again until a write, and then runs for real", async () => {
    const app = newApp()
    const { shop, balance, refund } = newShop(app)
    const item = await app.roundTrip(
      () => balance(),
      async () => [await balance(), await balance(), await refund(5), await balance()],
    )
    expect(item.result).toEqual([100, 100, "assumed", 100])
    expect(shop).toMatchObject({ reads: 2, refunds: 0 })
    expect(item.fidelity).toMatchObject({
      level: "assumed",
      newActions: [{ name: "refund", input: [5] }],
      unrecorded: [{ name: "balance", afterWrite: true }],
    })
  })

  it("read gets the recording that saw the same writes", async () => {
    const app = newApp()
    const { balance, refund } = newShop(app)
    const original = async () => [await balance(), await refund(40), await balance()]
    const traceIds = [await app.record(original)]
    const replayed = async (fn) => (await app.replay(fn, { traceIds })).items[0]
    expect((await replayed(original)).result).toEqual([100, "paid", 60])
    expect((await replayed(async () => [await refund(40), await balance()])).result[1]).toBe(60)
    const dropped = await replayed(async () => [await balance(), await balance()])
    expect(dropped.result).toEqual([100, 100])
    expect(dropped.fidelity.unused.filter(({ isAction }) => isAction)).toMatchObject([
      { name: "refund", input: [40] },
    ])
  })

  it("write is answered once, and without a stand-in is then a miss", async () => {
    const app = newApp()
    const { shop, refund } = newShop(app, "write")
    const item = await app.roundTrip(
      () => refund(40),
      () => refund(40).then(() => refund(40)),
    )
    expect(shop.refunds).toBe(1)
    expect(item.fidelity).toMatchObject({ level: "diverged", newActions: [{ name: "refund" }] })
  })

  it("write cannot be made live, and a mistyped setting is refused", () => {
    const app = newApp()
    expect(() => newShop(app, { effect: "write", onMiss: "live" })).toThrow("run for real")
    expect(() => newShop(app, { onmiss: "live" })).toThrow('unknown key "onmiss"')
  })
})

describe("a miss", () => {
  it("offers a setting that finishes the item without running the call", async () => {
    const app = newApp()
    const undeclared = newShop(app, true)
    const missed = await app.roundTrip(nothing, () => undeclared.refund(40))
    expect(missed.error).not.toContain("live")
    const { mockOnReplay } = new Function(`return { ${missed.fidelity.misses[0].option} }`)()
    const { shop, refund } = newShop(app, mockOnReplay)
    const item = await app.roundTrip(nothing, () => refund(40))
    expect([item.error, item.fidelity.level, shop.refunds]).toEqual([null, "assumed", 0])
  })

  it("never offers to ignore part of a model's request", async () => {
    const app = newApp()
    const { ask } = await newModel(app, { options: { mockOnReplay: true } })
    const item = await app.roundTrip(
      () => ask("It is Monday"),
      () => ask("It is Tuesday"),
    )
    expect(item.error).not.toMatch(/ignore|matchOn/i)
    expect(item.fidelity.misses[0].option).toBe("reuseModels: true")
  })

  it("points to the recording that a minified build renamed", async () => {
    const app = newApp()
    const unnamed = (fn) => app.client.withSpan(app.key, { mockOnReplay: true }, fn)
    const [minified, source] = [unnamed(function e() {}), unnamed(function sendEmail() {})]
    const item = await app.roundTrip(
      () => minified("ann"),
      () => source("ann"),
    )
    expect(item.fidelity.misses).toMatchObject([{ reason: "renamed", option: 'name: "sendEmail"' }])
    expect(item.error).toContain('under the name "e"')
  })

  it("is the end of the item's model calls, traced or not", async () => {
    const app = newApp()
    const model = await newModel(app)
    const { refund } = newShop(app, true)
    const item = await app.roundTrip(nothing, async () => {
      await refund(40).catch(nothing)
      await Promise.allSettled([model.ask("What now?"), model.askUntraced("What now?")])
    })
    expect([model.calls(), item.fidelity.misses.length]).toEqual([0, 1])
  })

  it("ends an item that retries it for ever", async () => {
    const app = newApp()
    const { refund } = newShop(app, true)
    const item = await app.roundTrip(nothing, async () => {
      for (;;) await refund(40).catch(nothing)
    })
    expect(item.errorKind).toBe("miss")
  })
})

describe("reuseModels", () => {
  it("answers only the very same request, whatever would loosen a match", async () => {
    const app = newApp()
    const { ask, calls } = await newModel(app)
    const traceIds = [await app.record(() => ask("Hello"))]
    const replayed = async (content, options) =>
      (await app.replay(() => ask(content), { traceIds, ...options })).items[0]

    const same = await replayed("Hello", { reuseModels: true })
    expect([same.result, same.fidelity.level, calls()]).toEqual(["Re: Hello", "exact", 1])
    const loose = { reuseModels: true, mockIgnore: ["content"], mockMatch: "order", mock: "all" }
    const changed = await replayed("Hi", loose)
    expect([changed.result, changed.fidelity.level, calls()]).toEqual(["Re: Hi", "live", 2])
    expect((await replayed("Hello")).fidelity.repeatedModelCalls).toBe(1)
    expect((await replayed("Hi")).fidelity.repeatedModelCalls).toBe(0)
  })

  it("passes over a request that failed, and gives the reply to its retry", async () => {
    const app = newApp()
    const { ask, calls } = await newModel(app, { failures: 1 })
    const retrying = () => ask("Hello").catch(() => ask("Hello"))
    const item = await app.roundTrip(retrying, () => ask("Hello"), { reuseModels: true })
    expect([item.result, calls()]).toEqual(["Re: Hello", 2])
  })
})

describe("maxCostUsd", () => {
  async function recordFive(app) {
    for (let order = 0; order < 5; order++) await app.record(nothing, order)
  }

  it("starts no item past the cap, and the run can be resumed", async () => {
    const app = newApp()
    await recordFive(app)
    // Each call takes 400,000 tokens at $2.50 a million.
    const { ask, calls } = await newModel(app)
    const capped = { maxConcurrency: 1, maxCostUsd: 2.5 }
    const error = await app.replay(() => ask("Hello"), capped).catch((thrown) => thrown)
    expect(error).toBeInstanceOf(ReplayError)
    expect(error.message).toContain("cost $3")
    expect([error.items.length, calls()]).toEqual([3, 3])

    const resumed = await app.replay(() => ask("Hello"), { ...capped, resume: error.experimentId })
    expect(resumed.items.map(({ carriedOver }) => carriedOver)).toEqual([
      true,
      true,
      true,
      false,
      false,
    ])
    expect(calls()).toBe(5)
  })

  it("is an error when a model has no price, or its tokens are not reported", async () => {
    const app = newApp()
    await recordFive(app)
    const { ask, askUntraced } = await newModel(app, { model: "our-own-model" })
    const capped = { maxCostUsd: 100 }
    await expect(app.replay(() => ask("Hi"), capped)).rejects.toThrow(
      '"our-own-model" has no price',
    )
    await expect(app.replay(() => askUntraced("Hi"), capped)).rejects.toThrow("no span reported")
  })

  it("is an error when the trace of a call is lost, before another item spends", async () => {
    const app = newApp()
    await recordFive(app)
    const { askUntraced, calls } = await newModel(app)
    const serviceUrl = await startProxy(app.server.url, { "/otel/v1/traces": () => 400 })
    const client = createTracer({ ...app.server.config, serviceUrl })
    const capped = { maxConcurrency: 1, maxCostUsd: 100 }
    await expect(replay(client, app.key, () => askUntraced("Hi"), capped)).rejects.toThrow(
      "did not arrive whole",
    )
    expect(calls()).toBe(1)
  })

  it("counts a tier's own rates, and is an error when one call of two has no tokens", async () => {
    const app = newApp()
    await recordFive(app)
    const capped = { maxConcurrency: 1, maxCostUsd: 1.5 }
    const { ask } = await newModel(app, { reply: { service_tier: "priority" } })
    await expect(app.replay(() => ask("Hi"), capped)).rejects.toThrow("cost $1.7,")
    const silent = await newModel(app, { reply: { usage: null } })
    const askBoth = async () => silent.ask(await ask("Hi"))
    await expect(app.replay(askBoth, capped)).rejects.toThrow("did not report")
  })
})

it("fails an item whose root span ended with an error that its function never threw", async () => {
  const app = newApp()
  const streaming = app.client.withSpan(app.key, { finalize: ({ text }) => text }, () => ({
    text: sleep(1).then(() => Promise.reject(new Error("The connection dropped"))),
  }))
  const graded = vi.fn(() => true)
  const item = await app.roundTrip(nothing, streaming, { graders: { graded } })
  expect(item).toMatchObject({ error: "The connection dropped", errorKind: "trace" })
  expect(item.graderResults[0].replay).toBeNull()
})
