import { mkdirSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { pathToFileURL } from "node:url"
import { Bitfab } from "@bitfab/sdk"
import { ingestTrace, ingestTraces, temporaryFolder } from "@bitfab/test-support"
import { expect, onTestFinished, test } from "vitest"
import { fromSource, repositoryRoot, runNode } from "../../support/processes"
import { button, expectText, region, useWebApp } from "./browser"
import { agentRun, startExperiment } from "./fixtures"

const app = useWebApp()

const selectedSpan = (page) => region(page, "Selected span").getByRole("heading").first()

function sendOtlp(account, span) {
  const spans = [{ spanId: "00f067aa0ba902b7", ...span }]
  return account.api.http.send("/v1/traces", {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ resourceSpans: [{ scopeSpans: [{ spans }] }] }),
  })
}

function attributesOf(values) {
  return Object.entries(values).map(([key, stringValue]) => ({ key, value: { stringValue } }))
}

test("a failed trace of 1,000 spans opens where its error came from", async () => {
  const children = Array.from({ length: 1000 }, (_, at) => ({ name: `step ${at}` }))
  children[100].error = "Caught and retried"
  children[500].durationMs = 9000
  children[999] = {
    name: "pay",
    error: "Declined",
    children: [{ name: "charge", error: "Declined" }],
  }
  const { traceId } = await ingestTrace(app.server, { error: "Declined", children })
  const page = await app.open(app.server, `/traces/${traceId}`)
  await expectText(selectedSpan(page), "charge")
  await expectText(region(page, "Selected span"), `--trace-ids ${traceId}`)
  const row = page.getByRole("treeitem", { selected: true })
  await expect.poll(async () => (await row.boundingBox()).y).toBeLessThan(800)

  await button(page, "Slowest").click()
  await expectText(selectedSpan(page), "step 500")
  for (const name of ["pay", "charge", "agent", "step 100"]) {
    await button(page, "Next error").click()
    await expectText(selectedSpan(page), name)
  }
})

test("an error that the SDK recorded shows its class, fields and causes", async () => {
  const account = await app.server.newAccount()
  const bitfab = new Bitfab(account.config)
  const cause = Object.assign(new Error("Socket closed"), { code: "ECONNRESET" })
  const pay = bitfab.withSpan("pay", () => {
    throw Object.assign(new TypeError("Could not pay", { cause }), { status: 502 })
  })
  expect(pay).toThrow("Could not pay")
  await bitfab.flush()
  const { traces } = await account.api.traces.list({ searchQuery: "ECONNRESET" })
  const page = await app.open(account, `/traces/${traces[0].id}`)
  await expectText(
    region(page, "Selected span"),
    /TypeError\. Could not pay\s+status: 502\s+Caused by Error Socket closed\s+code: "?ECONNRESET/,
  )
})

test("an OpenTelemetry exception shows its stack", async () => {
  const traceId = "5bf92f3577b34da6a3ce929d0e0e4736"
  const exception = {
    "exception.message": "No stock",
    "exception.stacktrace": "at pick (shop.js:7)",
  }
  const events = [{ name: "exception", attributes: attributesOf(exception) }]
  await sendOtlp(app.server, { traceId, name: "pick", status: { code: 2 }, events })
  const page = await app.open(app.server, `/traces/${traceId}`)
  await expectText(region(page, "Selected span"), /No stock\s+Stack\s+at pick \(shop\.js:7\)/)
})

test.each([
  ["its first difference", {}, /^lookUp.*Output differs/s],
  ["its error", { error: "No" }, /^mail.*Error differs/s],
])("a replay opens at %s, with the command that runs it again", async (_at, failure, selected) => {
  const run = (state, thrown) => ({
    output: state,
    ...thrown,
    children: [
      { name: "chat", type: "llm", output: `Let me look (${state}).` },
      { name: "step", output: state, children: [{ name: "lookUp", output: state }] },
      { name: "mail", input: [thrown ? "same" : state], ...thrown },
    ],
  })
  const account = await app.server.newAccount()
  const thrown = failure.error && failure
  const original = await ingestTrace(account, run("sent", thrown && {}))
  const experiment = await startExperiment(account, [original])
  await experiment.arrive(original, run("lost", thrown))
  const path = `/experiments/${experiment.experimentId}/traces/${original.traceId}`
  const page = await app.open(account, path)
  await expectText(page.getByRole("option", { selected: true }), selected)
  await expectText(region(page, "Run this trace again"), `--trace-ids ${original.traceId}`)
})

test("a session reads as one conversation, and each call leads to its span", async () => {
  const sessionId = "chat/7 & more"
  const history = [
    { role: "user", content: "Where is order 7?" },
    { role: "assistant", content: "It was sent." },
    { role: "user", content: "Then refund it." },
  ]
  const [first] = await ingestTraces(app.server, [
    agentRun("Where is order 7?", { sessionId }),
    { sessionId, input: [{ messages: history }], error: "Refunds are closed" },
  ])
  const page = await app.open(app.server, `/traces/${first.traceId}`)
  await page.getByRole("link", { name: sessionId }).click()
  await expectText(
    region(page, "Turn 1"),
    /User\s+Where is order 7\?\s+Tools\s+lookUpOrder\s+Assistant\s+It was sent\./,
  )
  await page.reload()
  await expectText(
    region(page, "Turn 2"),
    /Failed\s+Open trace\s+User\s+Then refund it\.\s+Error\s+Refunds are closed/,
  )
  await page.getByRole("link", { name: "lookUpOrder" }).click()
  await expectText(selectedSpan(page), "lookUpOrder")
})

test("a model call of Google's ADK reads as a conversation", async () => {
  const traceId = "6bf92f3577b34da6a3ce929d0e0e4736"
  const call = { id: "c1", name: "listReleases" }
  const contents = [
    { role: "model", parts: [{ function_call: { ...call, args: { all: true } } }] },
    { role: "user", parts: [{ function_response: { ...call, response: { count: 2 } } }] },
  ]
  const request = { config: { system_instruction: "Be brief." }, contents }
  const reply = { content: { role: "model", parts: [{ text: "There are two." }] } }
  const attributes = attributesOf({
    "gcp.vertex.agent.llm_request": JSON.stringify(request),
    "gcp.vertex.agent.llm_response": JSON.stringify(reply),
  })
  await sendOtlp(app.server, { traceId, name: "call_llm", attributes })
  const page = await app.open(app.server, `/traces/${traceId}`)
  await expectText(
    region(page, "Input"),
    /System\s+Be brief\.\s+Assistant\s+listReleases\s+all: true\s+Tool\s+listReleases\s+count: 2/,
  )
  await expectText(region(page, "Output"), /Assistant\s+There are two\./)
})

test("the empty page's program runs where the root package is installed, and its trace appears", async () => {
  const account = await app.server.newAccount()
  const page = await app.open(account, "/traces")
  const program = await page.locator("pre").first().innerText()

  // An install from git gives the SDK under the root package's name, and no other package.
  const { name } = JSON.parse(readFileSync(join(repositoryRoot, "package.json"), "utf8"))
  const project = temporaryFolder()
  onTestFinished(project.remove)
  const installed = join(project.path, "node_modules", name)
  const sdk = pathToFileURL(join(repositoryRoot, "packages/sdk/src/index.ts"))
  mkdirSync(installed, { recursive: true })
  writeFileSync(join(installed, "package.json"), '{ "exports": "./index.mjs" }')
  writeFileSync(join(installed, "index.mjs"), `export * from "${sdk}"`)
  writeFileSync(join(project.path, "first-trace.mjs"), program)

  const { env } = account
  const run = await runNode([...fromSource, "first-trace.mjs"], { cwd: project.path, env })
  expect(run).toMatchObject({ code: 0 })
  await expectText(page.locator("tbody"), "Hello, world")
})
