import { Bitfab } from "@bitfab/sdk"
import { ingestTraces } from "@bitfab/test-support"
import { expect, onTestFinished, test } from "vitest"
import { connect } from "../mcp/connect"
import { expectText, region, useWebApp } from "./browser"

const app = useWebApp()
const sessionId = "<b>chat</b>"

test("the web app and MCP name each turn, and say why a later one was not compared", async () => {
  const account = await app.server.newAccount()
  const turns = ["Hello", "Refund it", "Thanks"].map((text) => ({ sessionId, input: [text] }))
  const [, , { traceId }] = await ingestTraces(account, turns)
  const chat = (text) => (text === "Refund it" ? Promise.reject(new Error("No order")) : text)
  const options = { conversations: true, codeChangeFiles: [], graders: { Answers: () => true } }
  const { experimentId } = await new Bitfab(account.config).replay("agent", chat, options)
  const why = /Not run, because turn 2 of its conversation \(trace \S+\) crashed/

  const page = await app.open(account, `/experiments/${experimentId}`)
  await expectText(region(page, "Conclusion"), "as whole conversations")
  const row = region(page, "Traces").getByRole("row", { name: /Thanks/ })
  await expectText(row, /Not compared.*turn 3 of session <b>chat<\/b>.*After a turn that stopped/s)
  await row.getByRole("link").click()
  await expectText(page.getByRole("main"), why)
  await page.getByRole("link", { name: `turn 3 of session ${sessionId}` }).click()
  await expectText(page.getByRole("main"), /Hello.*Refund it.*Thanks/s)

  const agent = await connect("http", account)
  onTestFinished(() => agent.client.close())
  expect(await agent.call("get_experiment", { experimentId })).toMatch(
    /^(?=.*whole conversations)(?=.*reason: earlier-turn)/s,
  )
  const replies = [
    await agent.call("list_experiment_traces", { experimentId, reason: "earlier-turn" }),
    await agent.call("get_replay_diff", { experimentId, traceId }),
  ]
  for (const reply of replies) {
    expect(reply).toContain(`turn 3 of session «${sessionId}»`)
    expect(reply).toMatch(why)
  }
})
