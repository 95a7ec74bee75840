import { runDemo } from "@bitfab/example"
import { expect, test } from "vitest"
import { expectText, region, useWebApp } from "./browser"

const app = useWebApp()

test("the demo's regression is listed first, and opening it shows why", async () => {
  const { experimentId } = await runDemo(app.server.config)
  const page = await app.newPage()
  await page.goto(await app.server.signInLink(`/experiments/${experimentId}`))

  await expectText(
    region(page, "Conclusion"),
    /95% interval.*1\s+Regressed\s+0\s+Not compared\s+\d+\s+Fixed/s,
  )
  const first = region(page, "Traces").locator("tbody tr").first()
  await expectText(first, /Regressed\s+\w+\s+Parcel never arrived.*"issueRefund" was never called/s)
  await expectText(region(page, "Categories"), /Refunds\s+1\s/)
  await expectText(region(page, "Code change").locator("[data-tone=good]").first(), /deliver/i)

  await first.getByRole("link").click()
  const verdicts = region(page, "Verdicts")
  await expectText(verdicts, /Refunds order A-1011 in full\s+Regressed.*?Pass.*?Fail/s)
  await expectText(region(page, "Output").first(), /Refunded.*has not been delivered/s)
  const spans = page.getByRole("listbox")
  await expectText(spans, /issueRefund\s+Only in the original/)
  await expectText(spans, /lookupOrder\s+Mocked/)

  await spans.getByRole("option", { name: /checkRefundPolicy/ }).click()
  const decision = region(page, "Output of checkRefundPolicy")
  await expectText(decision.locator("del").first(), "true")
  await expectText(decision.locator("ins").first(), "false")

  await verdicts.getByRole("link", { name: "sendEmail" }).last().click()
  await expectText(region(page, "Input of sendEmail"), "We cannot refund")
  expect(await spans.getByRole("option", { selected: true }).innerText()).toContain("sendEmail")
})
