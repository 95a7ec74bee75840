import { ingestTraces } from "@bitfab/test-support"
import { expect, test } from "vitest"
import { button, expectText, region, useWebApp } from "./browser"

const app = useWebApp()

const listed = (page) => page.locator("tbody td:nth-child(2)").getByRole("link").allInnerTexts()
const calling = (model) => [
  { name: "chat", type: "llm", usage: { model, inputTokens: 1000, outputTokens: 100 } },
]

test("each figure of the overview leads to exactly its traces", async () => {
  const account = await app.server.newAccount()
  const rule = { name: "Asks a model", check: { kind: "called", span: "chat" }, live: true }
  await account.api.graders.save({ traceFunctionKey: "agent", ...rule })
  await ingestTraces(account, [
    { name: "Priced", children: calling("gpt-4o"), durationMs: 100 },
    { name: "Unpriced", children: calling("house-model"), durationMs: 200 },
    { name: "Crashed", error: "Lost", durationMs: 3000 },
    { name: "Seeded", seeded: true, error: "Lost" },
    { name: "Elsewhere", key: "other", error: "Lost" },
  ])
  await expect
    .poll(() => account.api.traces.count({ failedGrader: true }))
    .toMatchObject({ total: 1 })
  const page = await app.open(account, "/overview")
  for (const [chart, name, traces] of [
    ["Runs", /^3 runs/, ["Crashed", "Unpriced", "Priced"]],
    ["Errors", /: 1 error/, ["Crashed"]],
    ["Rule failures", /: 1 failing run/, ["Crashed"]],
    ["Cost", /^Unknown for 1 run/, ["Unpriced"]],
    ["Cost", /: \$0.0035 for 1 other/, ["Priced"]],
    ["Latency", /^p50 200 ms/, ["Crashed", "Unpriced"]],
    ["Latency", /: p95 3 s/, ["Crashed"]],
  ]) {
    await region(page, chart).getByRole("link", { name }).click()
    await expect.poll(() => listed(page)).toEqual(traces)
    await page.goBack()
  }

  await page.getByLabel("Function").selectOption("other")
  await expectText(region(page, "Rule failures"), "No rule or grader scores this function")
  await region(page, "Runs")
    .getByRole("link", { name: /^1 run/ })
    .click()
  await page.getByLabel("Function").selectOption("agent")
  await button(page, "Not seeded").click()
  await expect.poll(() => listed(page)).toContain("Seeded")
})

test("the overview does not look clean when its rule could not tell", async () => {
  const account = await app.server.newAccount()
  const rule = { name: "No refund", check: { kind: "notCalled", span: "refund" }, live: true }
  const { grader } = await account.api.graders.save({ traceFunctionKey: "agent", ...rule })
  await ingestTraces(account, [{ metadata: { "bitfab.truncated_by": "limit" } }])
  await expect.poll(() => account.api.graders.getVerdicts({ graderId: grader.id })).toHaveLength(1)
  const page = await app.open(account, "/overview")
  await expectText(region(page, "Rule failures"), /Unknown.*0 of 1 run scored.*no verdict on 1/s)
})

test("a dataset's coverage shows what it misses, and one click adds it", async () => {
  const account = await app.server.newAccount()
  const [member] = await ingestTraces(
    account,
    ["lookUp", "lookUp", "refund"].map((name) => ({ children: [{ name }] })),
  )
  const { dataset } = await account.api.datasets.save({ traceFunctionKey: "agent", name: "Cases" })
  await account.api.datasets.addTraces(dataset.id, [member.traceId])
  const page = await app.open(account, `/datasets/${dataset.id}?tab=coverage`)

  await expectText(page.locator("main"), "represents 66.6% of 3 recent production traces")
  await expectText(page.getByRole("row", { name: /refund/ }), "Missing")
  await button(page, "Add 1 suggested trace").click()
  await expectText(page.locator("main"), "represents 100%")
  await expectText(page.getByRole("tab", { name: "Traces" }), "2")
})
