import { setTimeout } from "node:timers/promises"
import { afterEach, expect, test, vi } from "vitest"
import { startTracing } from "../../test/sink"
import { shared } from "./shared"

const MONTH_MS = 30 * 86_400_000

afterEach(() => {
  vi.useRealTimers()
  vi.restoreAllMocks()
})

/** Times a span of 20 ms, during which `jump` is called and then another trace starts. */
async function recordAcross(jump) {
  const { tracer, recorded } = await startTracing()
  const open = tracer.startSpan("open")
  jump()
  tracer.startSpan("other").end()
  await setTimeout(20)
  open.end()
  vi.useRealTimers()
  vi.restoreAllMocks()
  const times = (await recorded()).map(({ payload: { traceFunctionKey, rawSpan } }) => {
    const startedMs = Date.parse(rawSpan.started_at)
    return [traceFunctionKey, { startedMs, durationMs: Date.parse(rawSpan.ended_at) - startedMs }]
  })
  return Object.fromEntries(times)
}

test.each([
  ["Date.now", () => vi.spyOn(Date, "now").mockReturnValue(Date.now() - MONTH_MS)],
  ["Date", () => vi.useFakeTimers({ now: Date.now() - MONTH_MS, toFake: ["Date"] })],
  ["performance.now", () => vi.spyOn(performance, "now").mockReturnValue(0)],
])("faking %s changes no span's times", async (_name, fake) => {
  const { open, other } = await recordAcross(fake)
  expect(open.durationMs).toBeGreaterThan(15)
  expect(open.durationMs).toBeLessThan(MONTH_MS / 2)
  expect(Math.abs(other.startedMs - Date.now())).toBeLessThan(MONTH_MS / 2)
})

test("when the machine's date is set, new traces follow it and open ones keep their duration", async () => {
  const clocks = shared("clock", () => undefined)
  const { open, other } = await recordAcross(() =>
    vi.spyOn(clocks, "dateMs").mockReturnValue(Date.now() - MONTH_MS),
  )
  expect(open.durationMs).toBeGreaterThan(15)
  expect(open.startedMs - other.startedMs).toBeGreaterThan(MONTH_MS / 2)
})
