import { setTimeout } from "node:timers/promises"
import type { AssertionCheck, BitfabApi } from "@bitfab/api"
import type { SuiteOptions } from "../harness/suite"
import { printTable } from "../harness/table"
import { withServer } from "./server-process"
import { deliver, requestBodies, type Shape } from "./traffic"

const WARM_UP_TRACES = 200
const ROUNDS = 3

/** Every trace fails the last, which is how the benchmark knows that all of them were scored. */
const CHECKS: AssertionCheck[] = [
  { kind: "order", spans: ["step-2", "step-4"], when: { kind: "called", span: "step-4" } },
  { kind: "notCalled", span: "refund", with: { cents: 0 } },
  { kind: "noError" },
  { kind: "budget", maxTokens: 100_000, maxCalls: 50 },
  { kind: "output", contains: "escalated" },
]

const SHAPES: Record<string, Shape> = {
  "100 B, 10 a trace": { spansPerTrace: 10, textBytes: 100 },
  "2 KB, 1 a trace": { spansPerTrace: 1, textBytes: 2000 },
  "2 KB, 10 a trace": { spansPerTrace: 10, textBytes: 2000 },
  "8 KB, 10 a trace": { spansPerTrace: 10, textBytes: 8000 },
}

async function awaitScored(api: BitfabApi, traces: number): Promise<void> {
  const failing = (): Promise<{ total: number }> =>
    api.http.request("POST /traces/count", { failedGrader: true })
  while ((await failing()).total < traces) await setTimeout(250)
}

/** Seconds until the traces are stored, and until the rules have scored them. */
function time(
  bodies: BodyInit[],
  traces: number,
  shape: Shape,
  checks: AssertionCheck[],
): Promise<{ stored: number; scored: number }> {
  return withServer(async ({ api }) => {
    for (const [at, check] of checks.entries()) {
      await api.graders.save({ traceFunctionKey: "support", name: `Rule ${at}`, check, live: true })
    }
    await deliver(api, requestBodies(0, WARM_UP_TRACES, shape))
    await awaitScored(api, checks.length > 0 ? WARM_UP_TRACES : 0)
    const startedAt = performance.now()
    const seconds = (): number => (performance.now() - startedAt) / 1000
    await deliver(api, bodies.values())
    const stored = seconds()
    await awaitScored(api, checks.length > 0 ? WARM_UP_TRACES + traces : 0)
    return { stored, scored: seconds() }
  })
}

export async function run({ quick, spans = quick ? 10_000 : 50_000 }: SuiteOptions): Promise<void> {
  const rows = []
  for (const [name, shape] of Object.entries(SHAPES)) {
    const traces = Math.ceil(spans / shape.spansPerTrace)
    const bodies = [...requestBodies(0, traces, shape)]
    const rounds = []
    for (let round = 0; round < (quick ? 1 : ROUNDS); round++) {
      const { stored: plain } = await time(bodies, traces, shape, [])
      const ruled = await time(bodies, traces, shape, CHECKS)
      rounds.push({ plain, ...ruled, ratio: plain / ruled.stored })
    }
    const median = rounds.sort((a, b) => a.ratio - b.ratio)[Math.floor(rounds.length / 2)]
    if (!median) continue
    const { plain, stored, scored, ratio } = median
    rows.push([name, spans / plain, spans / stored, ratio.toFixed(2), spans / scored])
  }
  printTable(
    `Ingestion of ${spans.toLocaleString("en-US")} spans with five live rules, in spans a second`,
    ["Spans", "No rules", "Five rules", "Five ÷ none", "Stored and scored"],
    rows,
  )
}
