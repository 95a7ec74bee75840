import { expect, onTestFinished, test } from "vitest"
import { runAgainst } from "../../../server/test/against-base"
import { connect } from "../mcp/connect"
import { expectText, region, useWebApp } from "./browser"

const app = useWebApp()
const HEADLINE = "1 regressed and 1 fixed, confirmed; 1 the same on the base; 1 flaky"

test("findings lead in the list, on the experiment's page, on a trace's, and in MCP", async () => {
  const account = await app.server.newAccount()
  const patterns = ["P>F|P", "F>P|F", "P>FP|P", "P>F|F", "P>P|P"]
  const { experimentId, traceIds } = await runAgainst(account, patterns)

  const page = await app.open(account, "/experiments")
  await expectText(page.getByRole("table"), HEADLINE)
  await page.goto(`${app.server.url}/experiments/${experimentId}`)
  await expectText(region(page, "Conclusion").getByRole("heading"), HEADLINE)
  await expectText(region(page, "Conclusion"), /1\s+Regressed.*Confirmed gate\s*Fails/s)
  await expectText(region(page, "Traces"), /Flaky.*head passed 1 of 2, base 1 of 1/s)
  const rows = region(page, "Traces").locator("tbody tr")
  await expectText(rows.first(), /^\s*Regressed/)
  await region(page, "Conclusion").getByRole("link", { name: "1 Regressed" }).click()
  await expect.poll(() => rows.count()).toBe(1)
  await page.goto(`${app.server.url}/experiments/${experimentId}/traces/${traceIds[0]}`)
  await expectText(region(page, "Against the base"), /Passed 0 of \d.*"refund" has another input/s)

  const agent = await connect("http", account)
  onTestFinished(() => agent.client.close())
  expect(await agent.call("get_experiment", { experimentId })).toContain(HEADLINE)
  expect(await agent.call("get_replay_diff", { experimentId, traceId: traceIds[0] })).toMatch(
    /finding regressed.*head passed 0 of.*first difference/s,
  )
})
