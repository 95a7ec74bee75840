import type { AssertionCheck, TraceTarget } from "@bitfab/api"
import { createTracer, MASK } from "@bitfab/core"
import { ingestTrace, startTestServer, type TraceSketch } from "@bitfab/test-support"
import { afterAll, describe, expect, test } from "vitest"
import { approved, replayOf, settledVerdicts } from "../../../test/scoring"

const server = await startTestServer()
afterAll(() => server.close())

const STUB = "<unserializable: too_large_9000000_bytes>"
const llm = { name: "think", type: "llm", usage: { inputTokens: 90, outputTokens: 10 } } as const
const run: TraceSketch = {
  output: {
    reply: 'Refunded "A-7".\nSorry!',
    items: [{ sku: "a", qty: 2 }, { sku: "b" }],
    notes: ["late"],
  },
  durationMs: 250,
  children: [
    llm,
    { name: "lookup", input: [{ order: "A-7" }], output: "found" },
    { name: "refund", input: [{ order: "A-7", amount: { cents: 2500 } }, "x"], children: [llm] },
    { name: "lookup", input: [{ order: "B-1" }], output: "missing" },
  ],
}

type Claim = AssertionCheck & { target?: TraceTarget }

async function assertOn(sketch: TraceSketch, { target, ...check }: Claim) {
  const trace = await ingestTrace(server, sketch)
  await approved(server, trace.traceId, {
    assertion: "A check",
    check,
    targetOnEvaluatedTrace: target,
  })
  return trace
}

async function verdictOn(traceId: string) {
  const [line] = (await settledVerdicts(server, traceId)).assertions
  return { ...line, outcome: line?.verdict ?? line?.verdictStatus }
}

async function decide(sketch: TraceSketch, claim: Claim) {
  return verdictOn((await assertOn(sketch, claim)).traceId)
}

async function decideOnReplay(original: TraceSketch, replay: TraceSketch, claim: Claim) {
  const { traceId } = await assertOn(original, claim)
  return verdictOn((await replayOf(server, traceId, replay)).traceId)
}

test.each<[Claim, string, string]>([
  [
    { kind: "called", span: "refund" },
    "pass",
    '"refund" was called once. Expected "refund" to be called at least once.',
  ],
  [{ kind: "called", span: "email" }, "fail", '"email" was never called.'],
  [{ kind: "called", span: "refund", with: { amount: { cents: 2500 } } }, "pass", "called once"],
  [
    { kind: "called", span: "refund", with: { amount: { cents: 2000 } } },
    "fail",
    "amount.cents was 2500, not 2000.",
  ],
  [{ kind: "called", span: "refund", with: { reason: "late" } }, "fail", "reason was missing"],
  [{ kind: "called", span: "refund", with: "x" }, "fail", "the argument was {"],
  [{ kind: "called", span: "lookup", min: 2, max: 2 }, "pass", "exactly 2 times"],
  [
    { kind: "called", span: "lookup", max: 1 },
    "fail",
    'called 2 times. Expected "lookup" to be called exactly once.',
  ],
  [
    { kind: "called", span: "lookup", with: { order: "B-1" }, min: 2 },
    "fail",
    "1 of the 2 calls to",
  ],
  [{ kind: "called", span: "email", min: 0, max: 1 }, "pass", "at most once"],
  [{ kind: "notCalled", span: "email" }, "pass", "never to be called"],
  [
    { kind: "notCalled", span: "refund" },
    "fail",
    'called once. Expected "refund" never to be called.',
  ],
  [
    { kind: "notCalled", span: "refund", with: { order: "B-1" } },
    "pass",
    'but in the argument, order was "A-7", not "B-1".',
  ],
  [{ kind: "order", spans: ["lookup", "refund", "lookup"] }, "pass", "lookup → refund → lookup"],
  [
    { kind: "order", spans: ["refund", "lookup", "refund"] },
    "fail",
    "The order was lookup → refund → lookup.",
  ],
  [{ kind: "order", spans: ["lookup", "email"] }, "fail", '"email" was never called'],
  [{ kind: "output", equals: run.output }, "pass", "The output matched. Expected it to equal"],
  [
    { kind: "output", equals: { ...(run.output as object), notes: undefined } },
    "fail",
    'notes was ["late"], which is extra',
  ],
  [{ kind: "output", equals: null }, "fail", "The output was {"],
  [{ kind: "output", contains: '"A-7".\nSorry' }, "pass", "to contain"],
  [{ kind: "output", contains: "sorry" }, "fail", 'Expected it to contain "sorry".'],
  [{ kind: "output", includes: { items: [{ sku: "b" }, { qty: 2 }] } }, "pass", "to include"],
  [{ kind: "output", includes: { items: [{ sku: "b", qty: 2 }] } }, "fail", "items was ["],
  [{ kind: "output", includes: { notes: [] } }, "fail", 'notes was ["late"], not []'],
  [
    { kind: "output", contains: "Sorry", includes: { constructor: {} } },
    "fail",
    "constructor was missing",
  ],
  [{ kind: "noError" }, "pass", "Nothing threw"],
  [{ kind: "budget", maxTokens: 200, maxDurationMs: 250, maxCalls: 5 }, "pass", "Used 200 tokens"],
  [
    { kind: "budget", maxTokens: 199, maxCalls: 5 },
    "fail",
    "Used 200 tokens. Expected at most 199 tokens.",
  ],
  [{ kind: "budget", maxDurationMs: 249 }, "fail", "Took 250 ms"],
  [{ kind: "budget", maxCalls: 4 }, "fail", "Made 5 calls"],
])("%j is a %s", async (claim, outcome, words) => {
  const verdict = await decide(run, claim)
  expect(verdict).toMatchObject({ outcome, annotation: expect.stringContaining(words) })
  expect(verdict.evidence).not.toBeNull()
})

test("a verdict cites the spans that decided it", async () => {
  const { traceId, spanIds } = await assertOn(run, {
    kind: "called",
    span: "lookup",
    with: { order: "B-1" },
  })
  expect((await verdictOn(traceId)).evidence).toEqual([
    { spanId: spanIds.lookup, text: '[{"order":"B-1"}]' },
  ])
})

test("an error anywhere fails noError, unless it is aimed at the output", async () => {
  const caught = { output: "ok", children: [{ name: "lookup", error: "timeout" }] }
  expect((await decide(caught, { kind: "noError" })).annotation).toBe(
    '"lookup" threw "timeout". Expected no error.',
  )
  expect((await decide(caught, { kind: "noError", target: { kind: "output" } })).outcome).toBe(
    "pass",
  )
  expect(await decide({ error: "boom" }, { kind: "output", contains: "boom" })).toMatchObject({
    outcome: "fail",
  })
})

test.each<[Claim, string]>([
  [{ kind: "output", equals: "missing", target: { kind: "span", name: "lookup" } }, "pass"],
  [
    {
      kind: "output",
      equals: "missing",
      target: { kind: "span", name: "lookup", occurrence: "first" },
    },
    "fail",
  ],
  [
    { kind: "output", equals: "found", target: { kind: "span", name: "lookup", occurrence: 0 } },
    "pass",
  ],
  [
    { kind: "output", equals: "found", target: { kind: "span", name: "lookup", occurrence: 2 } },
    "skipped",
  ],
  [{ kind: "noError", target: { kind: "span", name: "email" } }, "skipped"],
  [{ kind: "notCalled", span: "lookup", target: { kind: "span", name: "refund" } }, "pass"],
  [
    { kind: "budget", maxTokens: 100, maxCalls: 1, target: { kind: "span", name: "refund" } },
    "pass",
  ],
])("a target narrows the check: %j is %s", async (claim, outcome) => {
  expect((await decide(run, claim)).outcome).toBe(outcome)
})

test.each([
  ["a bare object", { order: "A-7", qty: 1 }, { order: "A-7" }],
  ["a bare string", "A-7", "A-7"],
  ["a bare list", ["A-7", "B-1"], ["B-1"]],
  ["JSON text", '{"order":"A-7"}', { order: "A-7" }],
])("`with` reads an argument that was recorded as %s", async (_form, input, wanted) => {
  const sketch = { children: [{ name: "refund", input }] }
  expect((await decide(sketch, { kind: "called", span: "refund", with: wanted })).outcome).toBe(
    "pass",
  )
})

test("an undefined property of a real run's output is absent, and a null one is not", async () => {
  const tracer = createTracer(server.config)
  const outcomeFor = async (coupon: null | undefined) => {
    const trace = tracer.createRun()
    trace.enter(tracer.withSpan("agent", () => ({ lines: [{ "a.b": coupon, at: new Date(0) }] })))
    await trace.close()
    const check = { kind: "output", equals: { lines: [{ at: new Date(0) }] } } as const
    await approved(server, trace.traceId, { assertion: "No coupon", check })
    return (await verdictOn(trace.traceId)).outcome
  }
  expect([await outcomeFor(undefined), await outcomeFor(null)]).toEqual(["pass", "fail"])
})

describe("what the capture does not show", () => {
  const calling = (input: unknown) => ({ children: [{ name: "refund", input }] })
  const truncated = { ...run, metadata: { "bitfab.truncated_by": "max_depth" } }

  test.each<[string, TraceSketch, Claim]>([
    ["a stubbed input", calling(STUB), { kind: "notCalled", span: "refund", with: { order: "A" } }],
    [
      "a stubbed field",
      calling([{ order: STUB }]),
      { kind: "called", span: "refund", with: { order: STUB } },
    ],
    [
      "a masked field",
      calling([{ password: MASK }]),
      { kind: "notCalled", span: "refund", with: { password: "x" } },
    ],
    ["a stubbed output", { output: STUB }, { kind: "output", contains: "too_large" }],
    ["a stub in the output", { output: { body: STUB } }, { kind: "output", contains: "sorry" }],
    [
      "unreported usage",
      { children: [{ name: "think", type: "llm" }] },
      { kind: "budget", maxTokens: 9 },
    ],
    ["an absent call, when cut short", truncated, { kind: "notCalled", span: "email" }],
    ["an upper bound, when cut short", truncated, { kind: "called", span: "refund", max: 1 }],
    ["an order, when cut short", truncated, { kind: "order", spans: ["refund", "email"] }],
    ["errors, when cut short", truncated, { kind: "noError" }],
    ["a budget, when cut short", truncated, { kind: "budget", maxCalls: 50 }],
  ])(
    "%s is no baseline on an original, and an abstention on a replay",
    async (_case, sketch, claim) => {
      const annotation = expect.stringContaining("Cannot tell")
      expect(await decide(sketch, claim)).toMatchObject({ outcome: "skipped", annotation })
      expect(await decideOnReplay({}, sketch, claim)).toMatchObject({
        outcome: "abstained",
        annotation,
      })
    },
  )

  test("what it does show still decides", async () => {
    const partial = calling([{ order: "B", body: STUB }])
    const claim = { kind: "called", span: "refund", with: { body: "x", order: "A" } } as const
    expect((await decide(partial, claim)).outcome).toBe("fail")
    expect((await decide(truncated, { kind: "called", span: "refund" })).outcome).toBe("pass")
    expect((await decide(truncated, { kind: "notCalled", span: "refund" })).outcome).toBe("fail")
  })

  test.each<[Claim, string]>([
    [{ kind: "notCalled", span: "charge" }, "skipped"],
    [{ kind: "called", span: "charge" }, "skipped"],
    [{ kind: "order", spans: ["checkout", "charge"] }, "skipped"],
    [{ kind: "noError" }, "skipped"],
    [{ kind: "budget", maxTokens: 50 }, "skipped"],
    [{ kind: "budget", maxCalls: 2 }, "skipped"],
    [{ kind: "called", span: "checkout" }, "pass"],
    [{ kind: "notCalled", span: "email" }, "pass"],
  ])("with the calls inside a mock not repeated, %j is %s", async (claim, outcome) => {
    const original = {
      children: [{ name: "checkout", children: [llm, { name: "charge", error: "declined" }] }],
    }
    const replay = { children: [{ name: "checkout", mocked: true }] }
    expect((await decideOnReplay(original, replay, claim)).outcome).toBe(outcome)
  })

  test.each<[Claim, string]>([
    [{ kind: "budget", maxDurationMs: 200 }, "skipped"],
    [{ kind: "budget", maxDurationMs: 400 }, "pass"],
    [{ kind: "budget", maxTokens: 50 }, "skipped"],
    [{ kind: "budget", maxTokens: 100 }, "pass"],
  ])("with the time and tokens that a mock saved, %j is %s", async (claim, outcome) => {
    const original = { children: [{ name: "search", usage: llm.usage, durationMs: 300 }] }
    const replay = { children: [{ name: "search", mocked: true }] }
    expect((await decideOnReplay(original, replay, claim)).outcome).toBe(outcome)
  })

  test("a replay of a replay still knows what the first run did inside a mock", async () => {
    const original = { children: [{ name: "checkout", children: [{ name: "charge" }] }] }
    const replay = { children: [{ name: "checkout", mocked: true }] }
    const { traceId } = await assertOn(original, { kind: "notCalled", span: "charge" })
    const first = await replayOf(server, traceId, replay)
    const second = await replayOf(server, first.traceId, replay)
    expect((await verdictOn(second.traceId)).outcome).toBe("skipped")
  })
})

test("a case seeded without running has a baseline only for its expected output", async () => {
  const seeded = {
    seeded: true,
    output: "42",
    data: { output_summary: true, result_kind: "value" },
  }
  expect((await decide(seeded, { kind: "output", equals: "42" })).outcome).toBe("pass")
  expect((await decide(seeded, { kind: "called", span: "add" })).outcome).toBe("skipped")
  expect((await decide({ seeded: true, output: "42" }, { kind: "noError" })).outcome).toBe(
    "skipped",
  )
  expect((await decide({ seeded: true }, { kind: "output", equals: "42" })).outcome).toBe("skipped")
  const ran = { seeded: true, output: "42", data: { result_kind: "promise" } }
  expect((await decide(ran, { kind: "called", span: "add" })).outcome).toBe("fail")
})
