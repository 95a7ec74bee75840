import { expect, it } from "vitest"
import { useServer } from "../test/harness"
import { gate } from "./index"

const newApp = useServer()
const shipped = async (order) => `Order ${order} has shipped`
const graders = { "Says it shipped": ({ output }) => /shipped/.test(output) }

async function recordOrders(count) {
  const app = newApp()
  for (let order = 1; order <= count; order++) await app.record(shipped, order)
  return app
}

it("passes unchanged code, and gives each item its verdicts", async () => {
  const app = await recordOrders(2)
  const { outcome, reasons, items } = await gate(app.client, await app.replay(shipped, { graders }))
  expect({ outcome, reasons }).toEqual({ outcome: "ok", reasons: [] })
  const verdict = {
    name: "Says it shipped",
    before: { verdict: "pass" },
    after: { verdict: "pass" },
  }
  const item = { comparison: "still-passing", notComparedReason: null, verdicts: [verdict] }
  expect(items).toMatchObject([item, item])
})

it("tells each attempt's verdict apart, and says what failed and what was not compared", async () => {
  const app = await recordOrders(3)
  let runsOfThird = 0
  async function changed(order) {
    if (order === 2) throw new Error("The warehouse is closed")
    return order === 1 || (order === 3 && runsOfThird++ > 0) ? "It is lost" : shipped(order)
  }
  const result = await app.replay(changed, { graders, attempts: 2, maxConcurrency: 1 })
  const { outcome, message, items } = await gate(app.client, result)
  const of = (order) => items.filter(({ input }) => input[0] === order)
  expect(outcome).toBe("failed")
  expect(of(3).map(({ verdicts }) => verdicts[0].after.verdict)).toEqual(["pass", "fail"])
  expect(of(2)[0]).toMatchObject({ comparison: "not-compared", notComparedReason: "crashed" })
  expect(message).toContain(`Regressed: "Says it shipped" on trace ${of(1)[0].originalTraceId}`)
  expect(message).toContain("Not compared: 1 crashed.")
  expect((await gate(app.client, result, { mode: "significant" })).outcome).toBe("couldNotTell")
})

it("passes neither an empty selection nor traces that nothing scores", async () => {
  for (const app of [await recordOrders(0), await recordOrders(1)]) {
    expect((await gate(app.client, await app.replay(shipped))).outcome).toBe("couldNotTell")
  }
})

it("says how many traces nothing scores", async () => {
  const app = await recordOrders(2)
  const { message } = await gate(app.client, await app.replay(shipped))
  expect(message).toContain("Unscored: 2 traces. Add an assertion or a grader.")
})

it("refuses a dry run and an unknown mode", async () => {
  const app = await recordOrders(1)
  const dryRun = await app.replay(shipped, { dryRun: true })
  await expect(gate(app.client, dryRun)).rejects.toThrow("dry run")
  const mode = "lenient" as never
  await expect(gate(app.client, await app.replay(shipped), { mode })).rejects.toThrow('"lenient"')
})
