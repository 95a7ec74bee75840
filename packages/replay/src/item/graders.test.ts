import { describe, expect, it, vi } from "vitest"
import { useServer } from "../../test/harness"
import { seedTrace } from "../index"

const newApp = useServer()

const sides = (item) =>
  item.graderResults.map(({ name, original, replay }) => [name, original?.verdict, replay?.verdict])

async function tally(app, options, fn) {
  const { items, experimentId } = await app.replay(fn, options)
  return { items, verdicts: (await app.api.experiments.getRollup(experimentId)).rollup.verdicts }
}

describe("graders in TypeScript", () => {
  it("score the original and the replay, and the rollup shows what changed", async () => {
    const app = newApp()
    await app.record(() => "no", "refund please")
    const graders = {
      helps: ({ output }) => output.includes("yes"),
      brief: async ({ output }) => ({ pass: output.length < 5, reason: `${output.length} long` }),
      broken: () => {
        throw new Error("oops")
      },
      forgetful: () => {},
    }
    const { items, verdicts } = await tally(app, { graders }, () => "yes indeed")
    expect(sides(items[0])).toEqual([
      ["helps", "fail", "pass"],
      ["brief", "pass", "fail"],
      ["broken", null, null],
      ["forgetful", null, null],
    ])
    expect(items[0].graderResults.map(({ replay }) => replay.reason)).toEqual([
      null,
      "10 long",
      expect.stringContaining("oops"),
      expect.stringContaining("must return a boolean"),
    ])
    expect(verdicts).toMatchObject({ fixed: 1, regressed: 1, passing: 1, failing: 1 })
  })

  it("see the same shape on both sides, and the original only once", async () => {
    const app = newApp()
    const look = app.tool("look", (id) => new Map([[id, new Date(0)]]), { type: "function" })
    const agent = app.client.withSpan(app.key, { name: "agent" }, (id) => look(id).size)
    agent("a")
    const grader = vi.fn((_run) => true)
    await app.replay(agent, { graders: { grader }, attempts: 2, maxConcurrency: 1 })
    const runs = grader.mock.calls.map(([run]) => run)
    expect(runs.map(({ spans }) => spans[1].mocked)).toEqual([false, true, true])
    for (const { input, output, spans } of runs) {
      const common = {
        id: expect.any(String),
        traceFunctionKey: app.key,
        error: null,
        input: ["a"],
      }
      const varying = { durationMs: expect.any(Number), mocked: expect.any(Boolean) }
      expect({ input, output, spans }).toEqual({
        input: ["a"],
        output: 1,
        spans: [
          { ...common, ...varying, name: "agent", type: "custom", parentId: null, output: 1 },
          {
            ...common,
            ...varying,
            name: "look",
            type: "function",
            parentId: spans[0].id,
            output: new Map([["a", new Date(0)]]),
          },
        ],
      })
    }
  })

  it("see the calls beneath a mocked one on both sides", async () => {
    const app = newApp()
    const write = app.tool("write", () => 1)
    const refund = app.tool("refund", () => write())
    const graders = { wrote: ({ spans }) => spans.some(({ name }) => name === "write") }
    const item = await app.roundTrip(() => refund(), undefined, { graders })
    expect(sides(item)).toEqual([["wrote", "pass", "pass"]])
  })

  it("do not run on a missed item, which is neither fixed nor regressed", async () => {
    const app = newApp()
    const look = app.tool("look", (id) => id)
    await app.record(() => look("a"))
    const grader = vi.fn(() => true)
    const { verdicts } = await tally(app, { graders: { grader } }, () => look("b"))
    expect(grader).not.toHaveBeenCalled()
    expect(verdicts).toMatchObject({ fixed: 0, regressed: 0 })
  })

  it("give a crashed replay a baseline, but no pass", async () => {
    const crash = () => Promise.reject(new Error("crash"))
    const item = await newApp().roundTrip(() => 1, crash, { graders: { always: () => true } })
    expect(sides(item)).toEqual([["always", "pass", undefined]])
  })

  it("take only the expected output as the baseline of a case that never ran", async () => {
    const app = newApp()
    const traceIds = [{ expected: "yes" }, {}].map((expected) =>
      seedTrace(app.client, app.key, { input: [], ...expected }),
    )
    const graders = {
      output: ({ output }) => output === "yes",
      calls: ({ spans }) => spans.length > 1,
    }
    const { items } = await app.replay(() => "yes", { traceIds, graders })
    expect(items.map((item) => sides(item).map(([, original]) => original))).toEqual([
      ["pass", undefined],
      [undefined, undefined],
    ])
  })

  it("cannot hold the run past itemTimeoutMs", async () => {
    const graders = { hangs: () => new Promise(() => {}) }
    const item = await newApp().roundTrip(() => 1, undefined, { graders, itemTimeoutMs: 200 })
    expect(item.graderResults[0].replay).toEqual({
      verdict: null,
      reason: expect.stringContaining("within 200 ms"),
    })
  })
})

describe("approved assertions", () => {
  it("are judged on each replay, unless that is skipped or the item missed", async () => {
    const app = newApp()
    const look = app.tool("look", (id) => id)
    const traceId = await app.record(() => look("a"))
    const check = { kind: "output", equals: "a" }
    const saved = await app.api.traces.saveAssertions({
      traceId,
      assertions: [{ assertion: "It answers a", check }],
    })
    const assertionIds = saved.map(({ id }) => id)
    await app.api.traces.reviewAssertions({ traceId, assertionIds, approvalState: "approved" })
    const judged = async (fn, options = {}) => {
      const { experimentId } = await app.replay(fn, { onlyWithAssertions: true, ...options })
      const read = () => app.api.experiments.getRollup(experimentId)
      await expect.poll(async () => (await read()).totals.judging).toBe(0)
      return read()
    }
    expect((await judged(() => "b")).rollup.verdicts.failing).toBe(1)
    expect((await judged(() => "b", { skipAssertionJudging: true })).rollup.verdicts.failing).toBe(
      0,
    )
    expect((await judged(() => look("b"))).rollup.verdicts).toMatchObject({
      failing: 0,
      passing: 0,
    })
  })
})
