import { readdirSync } from "node:fs"
import { join } from "node:path"
import { repositoryRoot, startProgram, temporaryFolder, waitForOutput } from "@bitfab/test-support"
import { expect, onTestFinished, test } from "vitest"
import { startScriptedModel } from "../../../example/src/demo/scripted-model"
import { expectText, region, useWebApp } from "./browser"

const app = useWebApp()
const main = join(repositoryRoot, "apps/example/dist/main.js")

test("the demo, on a model of one's own, links to its regression and shows why", {
  timeout: 600_000,
}, async () => {
  const model = await startScriptedModel()
  const folder = temporaryFolder()
  const flags = ["--stay", "--model", "other", "--model-url", model.url]
  const env = { OPENAI_API_KEY: "not-a-key", TMPDIR: folder.path }
  const demo = startProgram(process.execPath, [main, ...flags], { env })
  onTestFinished(async () => {
    demo.child.kill()
    await demo.finished
    model.close()
    folder.remove()
  })
  const [, link] = await waitForOutput(demo, /Open the experiment: (\S+)\n/)
  expect(demo.output.stdout).toContain("Its model is other.")
  const page = await app.newPage({ origin: new URL(link).origin })
  await page.goto(link)

  await expectText(
    region(page, "Conclusion"),
    /1 regressed and 4 fixed, confirmed; 2 flaky.*95% interval.*1\s+Regressed\s+0\s+Not compared\s+4\s+Fixed/s,
  )
  const first = region(page, "Traces").locator("tbody tr").first()
  await expectText(first, /Regressed\s+\w+\s+Parcel never arrived.*"issueRefund" was never called/s)
  await expectText(region(page, "Categories"), /Refunds\s+2\s/)
  await expectText(region(page, "Code change").locator("[data-tone=good]").first(), /deliver/i)

  await first.getByRole("link").click()
  await expectText(
    region(page, "Against the base"),
    /Passed 0 of 7.*Passed 6 of 6.*"checkRefundPolicy" has another output/s,
  )
  const verdicts = region(page, "Verdicts")
  await expectText(verdicts, /Refunds order A-1006 in full\s+Regressed.*?Pass.*?Fail/s)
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

  await page.close()
  demo.child.kill("SIGINT")
  expect(await demo.finished).toMatchObject({ code: 0, stderr: "" })
  expect(readdirSync(folder.path)).toEqual([])
})
