import { ingestTrace, ingestTraces } from "@bitfab/test-support"
import { expect, test } from "vitest"
import { button, expectText, region, submitDialog, useWebApp } from "./browser"

const app = useWebApp()
const run = (name, ...tools) => ({ name, children: tools.map((tool) => ({ name: tool })) })

test("a rule is previewed, saved as live, and leads to the traces that fail it", async () => {
  const account = await app.server.newAccount()
  const { api } = account
  await ingestTraces(account, [
    run("Careful", "lookUp", "cancel"),
    run("Careless", "cancel"),
    run("Idle"),
  ])
  const { dataset } = await api.datasets.save({ traceFunctionKey: "agent", name: "Failures" })
  const page = await app.open(account, "/graders")
  await button(page, "New rule").click()
  await page.getByLabel("Name", { exact: true }).fill("Looks up first")
  const preview = region(page, "Preview")
  await page.getByLabel("Decided by").selectOption("order")
  await page.getByLabel("Span names").fill("lookUp")
  await expectText(preview, /at least 2/i)
  expect(await page.getByText("may be out of date").count()).toBe(0)
  await page.getByLabel("Span names").fill("lookUp\ncancle")
  await expectText(preview, 'None of them has a span named "cancle"')
  await page.getByLabel("Span names").fill("lookUp\ncancel")
  await expectText(preview, "2 would fail and 1 would pass")
  await page.getByLabel("Checked").selectOption("called")
  await page.getByRole("group", { name: "Condition" }).getByLabel("Span name").fill("cancel")
  await expectText(preview, "1 would fail, 1 would pass, and it does not apply to 1")
  await preview.getByText("Traces that would fail").click()
  await expectText(preview, /Careless "lookUp" was never called/)
  await page.getByLabel("Fail if one is called too early").check()
  await expectText(preview, "1 would fail")
  await page.getByLabel("Score production traces").check()
  await page.getByLabel("Add failures to").selectOption(dataset.id)
  await submitDialog(page, "Save rule")
  const [saved] = (await api.graders.list()).graders
  expect(saved).toMatchObject({
    check: {
      kind: "order",
      spans: ["lookUp", "cancel"],
      firstCalls: true,
      when: { kind: "called", span: "cancel" },
    },
    live: { sampleRate: 1, datasetId: dataset.id },
  })

  await ingestTrace(account, run("In production", "cancel"))
  await expect.poll(() => api.graders.getVerdicts({ graderId: saved.id })).toHaveLength(1)
  await page.getByRole("link", { name: "Looks up first" }).click()
  await expectText(region(page, "Live scoring"), /100% of production traces.*Failures/s)
  // The app reuses an answer for some seconds, and the last preview may be that recent.
  await page.reload()
  await button(page, "Edit").click()
  await expectText(preview, "2 would fail")
  await submitDialog(page, "Save rule")
  expect((await api.graders.get(saved.id)).version).toBe(saved.version)
  await expectText(page.getByRole("table", { name: "Grader verdicts" }), "Production")
  await button(page, "Edit").click()
  await page.getByLabel("Add failures to").selectOption("")
  await submitDialog(page, "Save rule")
  expect((await api.graders.get(saved.id)).live).toEqual({ sampleRate: 1, datasetId: null })

  await page.getByRole("link", { name: "Traces that fail it" }).click()
  await expectText(page.getByRole("status", { name: "Total" }), /^1 trace$/)
  await expectText(
    page.getByRole("table", { name: "Traces" }),
    /In production.*Fails Looks up first/s,
  )
  await page.getByLabel("Failed grader").selectOption("")
  await expectText(page.getByRole("status", { name: "Total" }), /^4 traces$/)
  await page.getByLabel("Fails a rule or grader").check()
  await expectText(page.getByRole("status", { name: "Total" }), /^1 trace$/)
})
