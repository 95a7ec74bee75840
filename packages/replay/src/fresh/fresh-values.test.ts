import { randomUUID } from "node:crypto"
import { setTimeout as sleep } from "node:timers/promises"
import fc from "fast-check"
import { describe, expect, it } from "vitest"
import { useServer } from "../../test/harness"
import { splitAtTokens, toToken } from "./tokens"

const newApp = useServer()
const DAY_MS = 86_400_000

function uuidV7() {
  const time = Date.now().toString(16).padStart(12, "0")
  return `${time.slice(0, 8)}-${time.slice(8)}-7${randomUUID().slice(15)}`
}

describe("a value that the run has just made", () => {
  it.each(["recorded", "live"])("causes no miss 40 days later, on the %s clock", async (clock) => {
    const app = newApp()
    const send = app.tool("send", async () => "sent")
    const run = async () => {
      await sleep(3)
      const key = randomUUID()
      await send({ key, web: crypto.randomUUID(), v7: uuidV7(), at: new Date(), ms: Date.now() })
      await send(`Now: ${new Date().toISOString()}, ${new Date().toUTCString()}. Retry ${key}.`)
      await send({ expires: Date.now() + 30 * DAY_MS, exp: Math.floor(Date.now() / 1000) + 3600 })
      return { key, at: Date.now() }
    }
    const traceIds = [await app.recordDaysAgo(40, run)]
    const [item] = (await app.replay(run, { traceIds, clock })).items
    expect(item).toMatchObject({ error: null, sameOutput: true, fidelity: { level: "exact" } })
  })

  const FIXED = ["3f2c1a9e-5b7d-4c8e-9a1b-2c3d4e5f6a7b", "9d8c7b6a-5f4e-4d3c-8b2a-1f0e9d8c7b6a"]

  it.each([
    ["a UUID in the code changes", () => FIXED[0], () => FIXED[1]],
    ["a deadline moves by a day", () => Date.now() + DAY_MS, () => Date.now() + 2 * DAY_MS],
    ["a fixed time moves by a second", () => "2030-01-01T10:00:00Z", () => "2030-01-01T10:00:01Z"],
    ["the text beside it changes", () => `Pay ${randomUUID()}`, () => `Void ${randomUUID()}`],
    ["a tool's id gives way to a new one", (order) => order.id, () => randomUUID()],
    ["a tool's time gives way to now", (order) => order.at, () => new Date()],
    ["the input's id gives way to a new one", (_, input) => input, () => randomUUID()],
  ])("is no excuse when %s", async (_, original, changed) => {
    const app = newApp()
    const load = app.tool("load", async () => {
      const order = { id: randomUUID(), at: new Date() }
      await sleep(80)
      return order
    })
    const send = app.tool("send", async () => "sent")
    const run = (argument) => async (input) => send(argument(await load(), input))
    const traceIds = [await app.record(run(original), randomUUID())]
    expect((await app.replay(run(original), { traceIds })).items[0].error).toBeNull()
    expect((await app.replay(run(changed), { traceIds })).items[0].errorKind).toBe("miss")
  })

  it("stands for one value throughout, so a retry that no longer reuses its key misses", async () => {
    const app = newApp()
    const charge = app.tool("charge", async (key) => ({ key }))
    const twice = (secondKey) => async () => {
      const key = randomUUID()
      await charge(key)
      await charge(secondKey(key))
    }
    const reuses = twice((key) => key)
    expect((await app.roundTrip(reuses)).error).toBeNull()
    const item = await app.roundTrip(
      reuses,
      twice(() => randomUUID()),
    )
    expect(item.fidelity).toMatchObject({ mocked: 1, misses: [{ name: "charge" }] })
  })
})

it("reads a moment in any of its spellings, and loses none of the text around it", () => {
  const spellings = [
    (date) => [date.toISOString(), 1],
    (date) => [encodeURIComponent(date.toISOString()), 1],
    (date) => [String(date.getTime()), 1],
    (date) => [String(Math.floor(date.getTime() / 1000)), 1000],
    (date) => [date.toUTCString(), 1000],
    (date) => [`${date.toISOString().slice(0, 16)}Z`, 60_000],
  ]
  const dates = fc.date({ min: new Date("2002"), max: new Date("2200"), noInvalidDate: true })
  const property = fc.property(
    dates,
    fc.constantFrom(...spellings),
    fc.lorem(),
    (date, spell, words) => {
      const [spelled, precisionMs] = spell(date)
      const text = `${words} ${spelled} ${words}`
      const parts = splitAtTokens(text)
      expect([parts.length, parts.join("")]).toEqual([3, text])
      const ms = date.getTime() - (date.getTime() % precisionMs)
      expect(toToken(parts[1]).moment).toEqual({ ms, precisionMs })
    },
  )
  fc.assert(property, { seed: 16, numRuns: 300 })
})
