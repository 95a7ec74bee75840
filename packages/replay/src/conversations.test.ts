import { randomUUID } from "node:crypto"
import { setTimeout as sleep } from "node:timers/promises"
import { createTracer, getCurrentTrace } from "@bitfab/core"
import { describe, expect, it, vi } from "vitest"
import { latch, silenceWarnings, startProxy, useServer } from "../test/harness"
import { getCurrentReplayBranch, replay } from "./index"

const newApp = useServer()
const WHOLE = { conversations: true }

/** Records one run of `fn` for each text, as the turns of a new session. */
async function recordChat(app, fn, texts, record = app.record) {
  const sessionId = randomUUID()
  const turn = (...args) => {
    getCurrentTrace().setSessionId(sessionId)
    return fn(...args)
  }
  const traceIds = []
  for (const text of texts) traceIds.push(await record(turn, text))
  return traceIds
}

const accountOf = async (app, { experimentId }) =>
  (await app.api.experiments.getGateSummary(experimentId)).account

const echo = (text) => text

describe("a conversation that is replayed whole", () => {
  it("fails a change that forgets earlier turns, which passes turn by turn", async () => {
    const app = newApp()
    const chatWith =
      ({ keepsMessages }) =>
      (text, history) => ({
        reply: `Orders: ${[...history, text].join(" ").match(/A-\d/g) ?? "none"}`,
        history: keepsMessages ? [...history, text] : history,
      })
    const [chat, forgetful] = [true, false].map((keepsMessages) => chatWith({ keepsMessages }))
    let history = []
    const traceIds = await recordChat(
      app,
      chat,
      ["I ordered A-1", "Where is it?"],
      async (turn, text) => {
        const traceId = await app.record(turn, text, history)
        history = chat(text, history).history
        return traceId
      },
    )
    const gate = async (fn, options) => {
      const result = await app.replay(fn, {
        traceIds,
        graders: { "Knows the order": ({ output }) => output.reply.includes("A-1") },
        adaptInputs: ([text, recorded], { previous }) => [
          text,
          previous.at(-1)?.result.history ?? recorded,
        ],
        ...options,
      })
      return (await accountOf(app, result)).gates.strict.outcome
    }
    expect(await gate(forgetful, {})).toBe("ok")
    expect(await gate(forgetful, WHOLE)).toBe("failed")
    expect(await gate(chat, WHOLE)).toBe("ok")
  })

  it("runs its turns in order, once for each attempt, and shows each its own earlier turns", async () => {
    const app = newApp()
    const [, , third] = await recordChat(app, echo, ["a", "b", "c", "d"])
    const { items } = await app.replay((text) => sleep(text.length > 1 ? 0 : 20, text), {
      ...{ traceIds: [third], attempts: 2, ...WHOLE },
      adaptInputs: ([text], { previous, attempt }) => [
        `${previous.at(-1)?.result ?? ""}${attempt || ""}${text}`,
      ],
    })
    expect(items.map(({ result }) => result)).toEqual([
      ...["a", "ab", "abc", "abcd"],
      ...["1a", "1a1b", "1a1b1c", "1a1b1c1d"],
    ])
    expect(items.slice(0, 4).map(({ turn }) => turn.number)).toEqual([1, 2, 3, 4])
  })

  it.each([
    ["stopped at a miss", (app) => app.tool("refund", echo)()],
    ["crashed", () => Promise.reject(new Error("A private detail"))],
    ["could not be run to its end", () => new Promise(() => {})],
  ])("does not compare the turns after one that %s, and no gate passes", async (why, fail) => {
    const app = newApp()
    const traceIds = await recordChat(app, echo, ["a", "b", "c"])
    await recordChat(app, echo, ["d", "e"])
    const fn = vi.fn((text) => (text === "b" ? fail(app) : text))
    const graders = { Answers: () => true }
    const result = await app.replay(fn, { graders, itemTimeoutMs: 2000, ...WHOLE })
    expect(fn.mock.calls.flat().sort()).toEqual(["a", "b", "d", "e"])
    expect(result.items.at(-1)).toMatchObject({
      traceId: null,
      errorKind: "earlier-turn",
      error: `Not run, because turn 2 of its conversation (trace ${traceIds[1]}) ${why}.`,
    })
    const { account, errored } = await app.api.experiments.getGateSummary(result.experimentId)
    expect(account.traces).toMatchObject({ "not-compared": 2, "still-passing": 3 })
    expect(account.notCompared.at(-1)).toMatchObject({
      reason: "earlier-turn",
      traces: 1,
      pairs: 1,
    })
    expect(errored.items.map(({ trace }) => trace.traceId)).not.toContain(traceIds[2])
    for (const gate of Object.values(account.gates)) expect(gate.outcome).toBe("couldNotTell")
  })

  it("counts once in the test of significance, however many turns it has", async () => {
    const app = newApp()
    const graders = { Answers: ({ output }) => output !== "" }
    const conclusion = async (options) =>
      (await accountOf(app, await app.replay(() => "", { graders, limit: 20, ...options })))
        .conclusion
    await recordChat(app, echo, [..."abcdefgh"])
    expect(await conclusion({})).toBe("worse")
    expect(await conclusion(WHOLE)).toBe("inconclusive")
    for (let more = 0; more < 5; more++) await recordChat(app, echo, ["a", "b"])
    expect(await conclusion(WHOLE)).toBe("worse")
  })

  it("goes on after a turn that throws as its original did", async () => {
    const app = newApp()
    const fn = (text) => (text === "a" ? Promise.reject(new Error("Too short")) : text)
    await recordChat(app, fn, ["a", "bb"])
    const result = await app.replay(fn, WHOLE)
    expect(result.items).toMatchObject([{ errorKind: "trace" }, { result: "bb" }])
    expect((await accountOf(app, result)).notCompared).toEqual([])
  })

  it("stops at a turn that was deleted while it ran", async () => {
    const app = newApp()
    const traceIds = await recordChat(app, echo, ["a", "b", "c"])
    const adaptInputs = (args) => app.api.traces.delete([traceIds[1]]).then(() => args)
    const result = await app.replay(echo, { adaptInputs, ...WHOLE })
    const { notCompared } = await accountOf(app, result)
    expect(notCompared.map(({ reason }) => reason)).toEqual(["original-deleted", "earlier-turn"])
  })

  it("starts each turn's clock at its own original, and never turns it back", async () => {
    const app = newApp()
    const days = [30, 10, 10]
    await recordChat(app, echo, ["a", "slow", "c"], (turn, text) =>
      app.recordDaysAgo(days.shift(), turn, text),
    )
    const read = async (text) => {
      const startedMs = Date.now()
      if (text === "slow") await sleep(1500)
      return [startedMs, Date.now()]
    }
    const [first, second, third] = (await app.replay(read, WHOLE)).items.map(({ result }) => result)
    const daysAgo = ([ms]) => Math.round((Date.now() - ms) / 86_400_000)
    expect([first, second].map(daysAgo)).toEqual([30, 10])
    expect(third[0]).toBeGreaterThanOrEqual(second[1])
  })

  it("matches an id and a time that an earlier turn made, but not one that a tool gave", async () => {
    const app = newApp()
    const openCart = app.tool("openCart", () => randomUUID())
    const checkOut = app.tool("checkOut", () => "paid")
    const shop = (pickCart) => {
      let order = {}
      return (text) => {
        if (text === "pay") return checkOut(order)
        order = { key: crypto.randomUUID(), at: new Date(), cart: pickCart(openCart()) }
        return sleep(100, "opened")
      }
    }
    await recordChat(app, shop(echo), ["open", "pay"])
    expect((await app.replay(shop(echo), WHOLE)).items[1]).toMatchObject({ result: "paid" })
    const madeUp = shop(() => crypto.randomUUID())
    expect((await app.replay(madeUp, WHOLE)).items[1]).toMatchObject({ errorKind: "miss" })
  })

  it("gives a turn the level of the earlier turns that it rests on", async () => {
    const app = newApp()
    await recordChat(app, echo, ["a", "b", "c"])
    const lookUp = app.tool("lookUp", echo, { mockOnReplay: "read" })
    const { items } = await app.replay((text) => (text === "b" ? lookUp(text) : text), WHOLE)
    expect(items.map(({ fidelity }) => fidelity.level)).toEqual(["exact", "live", "live"])
  })

  it("fails the running turn for a miss in a worker that an earlier turn started", async () => {
    const app = newApp()
    await recordChat(app, echo, ["a", "b"])
    const refund = vi.fn()
    const asked = latch()
    let worker = Promise.resolve()
    const fn = async (text) => {
      if (text === "a")
        worker = asked.promise.then(() => app.tool("refund", refund)()).catch(() => {})
      else await Promise.all([asked.resolve(), worker])
    }
    const { items } = await app.replay(fn, WHOLE)
    expect(items.map(({ errorKind }) => errorKind)).toEqual([null, "miss"])
    expect(refund).not.toHaveBeenCalled()
  })

  it("has one database branch, from the moment of its first turn", async () => {
    const app = newApp()
    const traceIds = await recordChat(app, echo, ["a", "b"])
    const calls = []
    const serviceUrl = await startProxy(app.server.url, {
      "/replay/resolveDbBranchLease": ({ traceId, attempt }) => {
        calls.push(`lease ${traceId}`)
        const databaseUrl = `postgres://127.0.0.1/copy${attempt}`
        const lease = { neonBranchId: "b", databaseUrl, expiresAt: "2099-01-01T00:00:00Z" }
        return { lease, leaseError: null, timings: null }
      },
      "/replay/releaseDbBranchLease": () => ({ released: calls.push("release") > 0 }),
    })
    const fn = (text) => {
      calls.push(
        text === "a"
          ? getCurrentReplayBranch().databaseUrl.slice(-5)
          : getCurrentReplayBranch().neonBranchId,
      )
    }
    const client = createTracer({ ...app.server.config, serviceUrl })
    const options = { dbBranch: true, attempts: 2, maxConcurrency: 1, ...WHOLE }
    const { items } = await replay(client, app.key, fn, options)
    const lease = `lease ${traceIds[0]}`
    expect(calls).toEqual([lease, "copy0", "b", "release", lease, "copy1", "b", "release"])
    expect(items.every(({ dbBranchAccessed }) => dbBranchAccessed)).toBe(true)
  })

  it("is finished under a cost cap, which stops the next one from starting", async () => {
    const app = newApp()
    await recordChat(app, echo, ["c", "d"])
    await recordChat(app, echo, ["a", "b"])
    const serviceUrl = await startProxy(app.server.url, {
      "/traces/costs": ({ traceIds }) => ({
        costs: Object.fromEntries(traceIds.map((id) => [id, { costUsd: 1 }])),
      }),
    })
    const client = createTracer({ ...app.server.config, serviceUrl })
    const capped = { maxConcurrency: 1, maxCostUsd: 0.5 }
    const error = await replay(client, app.key, echo, { ...capped, ...WHOLE }).catch(echo)
    expect(error.items.map(({ result }) => result)).toEqual(["a", "b"])

    const fn = vi.fn(echo)
    const { items } = await replay(client, app.key, fn, { ...capped, resume: error.experimentId })
    expect(fn.mock.calls.flat()).toEqual(["c", "d"])
    expect(items.map(({ turn }) => turn.number)).toEqual([1, 2, 1, 2])
  })

  it("does not resume past a turn that was deleted meanwhile", async () => {
    const app = newApp()
    silenceWarnings()
    const traceIds = await recordChat(app, echo, ["a", "b", "c"])
    const request = { traceFunctionKey: app.key, conversations: true }
    const { experimentId } = await app.api.http.request("POST /replay/start", request)
    await app.api.traces.delete([traceIds[1]])
    const { items } = await app.replay(echo, { resume: experimentId, force: true })
    expect(items).toMatchObject([
      { result: "a" },
      {
        errorKind: "earlier-turn",
        error: expect.stringContaining("turn 2 of its conversation was deleted"),
      },
    ])
  })

  it("warns of traces with no session, and of other functions in a session", async () => {
    const app = newApp()
    const warnings = silenceWarnings()
    const other = newApp()
    const records = [app.record, other.record, app.record]
    await recordChat(app, echo, ["a", "b", "c"], (...args) => records.shift()(...args))
    await app.record(echo, "alone")
    const { items } = await app.replay(echo, WHOLE)
    expect(items.map(({ result, turn }) => [result, turn?.number])).toEqual([
      ["alone", undefined],
      ["a", 1],
      ["c", 2],
    ])
    expect(warnings.mock.calls.flat()).toEqual([
      expect.stringContaining("1 selected trace(s) have no session"),
      expect.stringContaining(`also hold traces of "${other.key}"`),
    ])
  })

  it("lists every turn in a dry run, even after one that cannot be adapted", async () => {
    const app = newApp()
    await recordChat(app, echo, ["a", "b", "c"])
    const adaptInputs = ([text]) => (text === "b" ? text : [text])
    const { items } = await app.replay(echo, { dryRun: true, adaptInputs, ...WHOLE })
    expect(items.map(({ errorKind }) => errorKind)).toEqual([null, "replay", null])
  })
})
