import crypto from "node:crypto"
import { Socket } from "node:net"
import { setTimeout as sleep } from "node:timers/promises"
import { startEndpoint } from "@bitfab/test-support"
import fc from "fast-check"
import { describe, expect, it, onTestFinished, vi } from "vitest"
import { latch, silenceWarnings, useServer } from "../../test/harness"

const newApp = useServer()
const DAY_MS = 86_400_000

async function startShop() {
  const received = []
  const shop = await startEndpoint((_body, _response, { method, url }) => {
    received.push(`${method} ${url}`)
    return { ok: true }
  })
  onTestFinished(shop.close)
  const call = (method) => async (path) => (await fetch(shop.url + path, { method })).json()
  return { received, host: new URL(shop.url).host, get: call("GET"), post: call("POST") }
}

describe("the network", () => {
  it("blocks a forgotten write even when caught, and names the host and the line", async () => {
    const [app, shop] = [newApp(), await startShop()]
    const item = await app.roundTrip(
      () => {},
      () => shop.post("/refunds").catch(() => "caught"),
    )
    expect(shop.received).toEqual([])
    expect(item).toMatchObject({ result: "caught", errorKind: "miss" })
    const [miss] = item.fidelity.misses
    expect(miss).toMatchObject({ name: `POST ${shop.host}`, reason: "network" })
    expect(miss.message).toMatch(
      /seal\.test\.ts:\d+ .*to \/refunds .*wrapFetch.*--allow 127\.0\.0\.1:\d+/,
    )
    expect(miss.option).toBeUndefined()
    expect((await app.spansOf(item.traceId)).map(({ id }) => id)).toContain(miss.spanId)
  })

  it("lets an unrecorded read through, and marks one that follows a mocked write", async () => {
    const [app, shop] = [newApp(), await startShop()]
    const save = app.tool("save", () => {})
    const { fidelity } = await app.roundTrip(save, async () => {
      await shop.get("/before")
      save()
      await shop.get("/after")
    })
    expect(fidelity.level).toBe("live")
    expect(fidelity.unrecorded.map(({ afterWrite }) => afterWrite)).toEqual([undefined, true])
  })

  it.each([
    ["a read", { mockOnReplay: "read" }, true],
    ["a call that is live on a miss", { mockOnReplay: { onMiss: "live" } }, true],
    ["a call that is told to run", { mockOnReplay: false }, true],
    ["a model span", { mockOnReplay: undefined, type: "llm" }, true],
    ["a pure call", { mockOnReplay: "pure" }, false],
    ["an unmarked call", { mockOnReplay: undefined }, false],
  ])("beneath %s, passes a request: %j, %s", async (_, options, passes) => {
    const [app, shop] = [newApp(), await startShop()]
    const search = app.tool("search", shop.post, options)
    const item = await app.roundTrip(
      () => {},
      () => search("/search"),
    )
    expect(shop.received).toHaveLength(Number(passes))
    expect(item.fidelity.level).toBe(passes ? "live" : "diverged")
  })

  it("gives nothing to a timer that a read left behind", async () => {
    const [app, shop] = [newApp(), await startShop()]
    let later: unknown
    const leave = async () => {
      later = sleep(5).then(() => shop.post("/audit"))
    }
    const read = app.tool("read", leave, { mockOnReplay: "read" })
    const item = await app.roundTrip(
      () => {},
      () => read().then(() => later),
    )
    expect([item.errorKind, shop.received]).toEqual(["miss", []])
  })

  it("opens for an allowed host, an open network, or no mocking", async () => {
    const [app, shop] = [newApp(), await startShop()]
    const traceIds = [await app.record(() => {})]
    for (const options of [
      { network: { allow: [shop.host] } },
      { network: "open" },
      { mock: "none" },
    ]) {
      const { items } = await app.replay(() => shop.post("/"), { traceIds, ...options })
      expect(items[0]).toMatchObject({ error: null, fidelity: { level: "live" } })
    }
    expect(shop.received).toHaveLength(3)
    const allowed = await app.replay(() => shop.post("/"), {
      traceIds,
      network: { allow: [shop.host] },
    })
    expect(allowed.items[0].fidelity.unrecorded).toMatchObject([{ name: `POST ${shop.host}` }])
  })

  it("checks a write that starts from a timer after the function has returned", async () => {
    const [app, shop] = [newApp(), await startShop()]
    const item = await app.roundTrip(
      () => {},
      () => void sleep(50).then(() => shop.post("/audit")),
    )
    expect([item.errorKind, shop.received]).toEqual(["miss", []])
  })

  it("stays sealed for a timer that is due long after the replay", async () => {
    silenceWarnings()
    const [app, shop] = [newApp(), await startShop()]
    let late: unknown
    const leave = () => {
      late = sleep(2500).then(() => shop.post("/late"))
      late.catch(() => {})
    }
    await app.roundTrip(() => {}, leave)
    await expect(late).rejects.toThrow()
    expect(shop.received).toEqual([])
  })

  it("stays sealed for code that goes on after its time-out, and after the replay", async () => {
    silenceWarnings()
    const [app, shop] = [newApp(), await startShop()]
    const replayEnded = latch()
    let late: unknown
    const slow = () => {
      late = replayEnded.promise.then(() => shop.post("/late"))
      return late
    }
    await app.roundTrip(() => {}, slow, { itemTimeoutMs: 10 })
    replayEnded.resolve()
    await expect(late).rejects.toThrow()
    expect(shop.received).toEqual([])
  })
})

describe("in a live process", () => {
  it("leaves other traffic and its clock alone, and nothing patched afterwards", async () => {
    const [app, shop] = [newApp(), await startShop()]
    const globals = () => [Date, Date.now, crypto.randomUUID, Socket.prototype.write]
    const before = globals()
    const traceIds = [await app.recordDaysAgo(40, () => {})]
    const [started, served] = [latch(), latch()]
    const replaying = app.replay(
      () => {
        started.resolve()
        return served.promise
      },
      { traceIds },
    )
    await started.promise
    const charge = app.tool("charge", shop.post)
    let servedAtMs = 0
    await app.record(async () => {
      await charge("/charges")
      await shop.post("/audit")
      servedAtMs = Date.now()
    })
    served.resolve()
    expect((await replaying).items[0].error).toBeNull()
    expect(shop.received).toEqual(["POST /charges", "POST /audit"])
    expect(Date.now() - servedAtMs).toBeLessThan(DAY_MS)
    expect(globals()).toEqual(before)
  })

  it("blocks a marked call that has lost its item, and stores no original", async () => {
    const app = newApp()
    const body = vi.fn(async () => "sent")
    const send = app.tool("send", body)
    const jobs = []
    const timer = setInterval(() => jobs.shift()?.(), 2)
    onTestFinished(() => clearInterval(timer))
    const queued = () => new Promise((resolve) => jobs.push(() => send().then(resolve, resolve)))
    const item = await app.roundTrip(() => {}, queued)
    expect(body).not.toHaveBeenCalled()
    expect(item.fidelity.misses).toMatchObject([{ name: "send", reason: "outside-item" }])
    expect((await app.replay(() => {}, { dryRun: true })).items).toHaveLength(1)
  })

  it("gives callbacks the network, but never runs a marked call for them", async () => {
    const [app, shop] = [newApp(), await startShop()]
    const body = vi.fn()
    const graders = {
      asksAService: async () => (await shop.post("/judge")).ok,
      sends: () => app.tool("send", body)() ?? true,
    }
    const item = await app.roundTrip(() => {}, undefined, { graders })
    expect(item.graderResults.map(({ replay }) => replay.verdict)).toEqual(["pass", null])
    expect([item.error, body.mock.calls]).toEqual([null, []])
  })
})

it("notes a random draw by the app, and not one by a library", async () => {
  const app = newApp()
  const draws = async (fn) => (await app.roundTrip(() => {}, fn)).fidelity.usedRandom
  expect(await draws(() => Math.random() < 0.5)).toBe(true)
  expect(await draws(() => void fc.sample(fc.nat(), 1))).toBeUndefined()
})

describe("the clock", () => {
  const daysAgo = (ms) => Math.round((Date.now() - ms) / DAY_MS)

  it("shows the original's day, so a date policy decides as it did", async () => {
    const app = newApp()
    const policy = (boughtAt) => ({
      refundable: Date.now() - boughtAt.getTime() < 30 * DAY_MS,
      days: [
        new Date().toDateString(),
        Date().slice(0, 15),
        new Intl.DateTimeFormat("en").format(),
      ],
    })
    const traceIds = [await app.recordDaysAgo(40, () => {}, new Date(Date.now() - 50 * DAY_MS))]
    const then = new Date((await app.spansOf(traceIds[0]))[0].startedAtUs / 1000)
    expect((await app.replay(policy, { traceIds })).items[0].result).toEqual({
      refundable: true,
      days: [then.toDateString(), then.toDateString(), then.toLocaleDateString("en")],
    })
    const live = await app.replay(policy, { traceIds, clock: "live" })
    expect(live.items[0].result.refundable).toBe(false)
  })

  it("is real for a call that goes out, and for the replay's own trace", async () => {
    const app = newApp()
    const signed = app.tool("signed", () => Date.now(), { mockOnReplay: "read" })
    const traceIds = [await app.recordDaysAgo(40, () => {})]
    const [item] = (await app.replay(() => [signed(), Date.now()], { traceIds })).items
    expect(item.result.map(daysAgo)).toEqual([0, 40])
    expect(daysAgo((await app.spansOf(item.traceId))[0].startedAtUs / 1000)).toBe(0)
  })

  it("moves on to where a mocked call ended", async () => {
    const app = newApp()
    const slow = app.tool("slow", () => sleep(300))
    const item = await app.roundTrip(() => slow().then(Date.now))
    const [, recorded] = await app.spansOf(item.originalTraceId)
    expect(item.result).toBeGreaterThanOrEqual(Math.floor(recorded.endedAtUs / 1000))
  })

  it("lets the mocked call win a race that it won in the original", async () => {
    const app = newApp()
    const slowMayEnd = latch()
    const slow = app.tool("slow", () => slowMayEnd.promise.then(() => "slow"))
    const step = app.tool("step", async (name) => name)
    const race = () =>
      Promise.race([slow(), step("first").then(() => step("second"))]).finally(slowMayEnd.resolve)
    const item = await app.roundTrip(race)
    expect([item.originalOutput, item.result]).toEqual(["second", "second"])
  })
})
