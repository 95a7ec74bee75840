import { ingestTraces, startFakeJudge, verdictAnswer } from "@bitfab/test-support"
import { afterAll, expect, test } from "vitest"
import { button, expectText, region, submitDialog, useWebApp } from "./browser"
import { agentRun, recordOriginals, runExperiment, startExperiment } from "./fixtures"

let judge = null
const app = useWebApp(async () => {
  judge = await startFakeJudge()
  return { env: judge.env }
})
afterAll(() => judge.close())

test("the page follows a running replay, lists regressed before fixed, and marks it finished", async () => {
  const account = await app.server.newAccount()
  const [broken, working, unfinished] = await recordOriginals(account, [
    agentRun("Was broken", { output: "No idea." }),
    agentRun("Was working"),
    agentRun("Never arrives"),
  ])
  const experiment = await startExperiment(account, [broken, working, unfinished])
  const page = await app.open(account, `/experiments/${experiment.experimentId}`)
  await expectText(page.locator("main"), "0 of 3 replays finished")

  await experiment.arrive(broken, agentRun("Was broken"))
  await expectText(region(page, "Conclusion"), /0\s+Regressed\s+2\s+Not compared\s+1\s+Fixed/)
  await experiment.arrive(working, agentRun("Was working", { output: "No idea." }))
  await expectText(
    region(page, "Traces").locator("tbody"),
    /^\s*Regressed\s+Was working.*Fixed\s+Was broken/s,
  )

  await button(page, "Mark finished").click()
  await submitDialog(page, "Mark finished")
  await page.getByText("Cut short", { exact: true }).waitFor()
  expect(await account.api.experiments.get(experiment.experimentId)).toMatchObject({
    status: "completed",
  })

  await page.getByRole("link", { name: "Was working" }).click()
  await button(page, "Next").click({ trial: true })
  await page.keyboard.press("j")
  await expectText(page.getByRole("heading", { level: 1 }), "Never arrives")
})

test("a long list starts short, leaves out what still passes, and loads the rest", async () => {
  const account = await app.server.newAccount()
  const originals = await recordOriginals(account, Array(16).fill({ output: "sent" }))
  const experiment = await startExperiment(account, originals)
  for (const [at, original] of originals.entries()) {
    await experiment.arrive(original, { output: at < 14 ? "lost" : "sent" })
  }
  await experiment.complete()
  const page = await app.open(account, `/experiments/${experiment.experimentId}`)
  await expectText(region(page, "Conclusion"), /^Worse.*14\s+Regressed/s)
  const rowCount = () => region(page, "Traces").locator("tbody tr").count()
  await expect.poll(rowCount).toBe(12)
  await button(page, "Load more").click()
  await expect.poll(rowCount).toBe(14)
  await button(page, "Still passing 2").click()
  await expect.poll(rowCount).toBe(2)
})

test("a replay that left its recording shows the first miss in the aligned trees", async () => {
  const account = await app.server.newAccount()
  const [original] = await recordOriginals(account, [agentRun("Where is order 7?")])
  const experiment = await startExperiment(account, [original])
  const [message, spanId] = ["No recording has these arguments.", crypto.randomUUID()]
  const call = { name: "lookUpOrder", input: [{ orderId: 8 }] }
  const [modelCall] = agentRun("Where is order 7?").children
  const children = [
    { name: "plan" },
    { ...modelCall, mocked: true },
    { ...call, id: spanId, error: message },
  ]
  const fidelity = {
    mocked: 1,
    live: 1,
    misses: [{ ...call, message, spanId }],
    unused: [],
    masked: [],
  }
  await experiment.arrive(
    original,
    { error: message, children },
    { error: message, errorKind: "miss", fidelity },
  )

  const page = await app.open(account, `/experiments/${experiment.experimentId}`)
  await expectText(page.getByRole("row", { name: /^Not compared/ }), `lookUpOrder: ${message}`)
  await page.getByRole("link", { name: "Where is order 7?" }).click()
  const rows = page.getByRole("listbox").getByRole("option")
  await expectText(rows.nth(1), /^plan\s+New in the replay/)
  await expectText(rows.nth(2), /^chat.*chat\s+Mocked/s)
  await expectText(rows.nth(3), /^lookUpOrder.*lookUpOrder.*First miss/s)
  const input = region(page, "Input of lookUpOrder")
  expect([await input.locator("del").innerText(), await input.locator("ins").innerText()]).toEqual([
    "7",
    "8",
  ])
})

test("a grader is written, attached to a dataset, and re-run on an experiment", async () => {
  const account = await app.server.newAccount()
  const [original] = await ingestTraces(account, [agentRun("Where is order 7?")])
  const { dataset } = await account.api.datasets.save({ traceFunctionKey: "agent", name: "Orders" })
  await account.api.datasets.addTraces(dataset.id, [original.traceId])
  const page = await app.open(account, "/graders")
  await button(page, "New grader").click()
  await page.getByRole("dialog").getByLabel("Function").selectOption("agent")
  await page.getByLabel("Name", { exact: true }).fill("Courtesy")
  await page.getByLabel("What it judges").fill("Whether the reply is polite.")
  await submitDialog(page, "Save grader")
  await page.goto(`${app.server.url}/datasets/${dataset.id}?tab=graders`)
  await button(page, "Attach graders").click()
  await page.getByLabel("Courtesy").check()
  await submitDialog(page, "Attach")

  await account.api.datasets.rerunGraders(dataset.id)
  const experiment = await startExperiment(account, [original], { datasetId: dataset.id })
  await experiment.arrive(original, agentRun("Where is order 7?"))
  await experiment.complete()
  await page.goto(`${app.server.url}/experiments/${experiment.experimentId}`)
  const graderRow = region(page, "Assertions and graders").getByRole("row", { name: /Courtesy/ })
  await graderRow.getByRole("img", { name: "1 still passing" }).waitFor()

  judge.reply = (request) => ({ answer: verdictAnswer(request, "fail") })
  await button(page, "Re-run graders").click()
  await submitDialog(page, "Re-run")
  await graderRow.getByRole("img", { name: "1 regressed" }).waitFor()
})

test("groups are listed by their latest run, with one bucket for the rest", async () => {
  const account = await app.server.newAccount()
  const originals = await recordOriginals(account, [agentRun("Where is order 7?")])
  const group = { experimentGroupId: crypto.randomUUID(), experimentGroupName: "Prompts" }
  const git = { branch: "shorter", baseSha: "a".repeat(40), experimentSha: "b".repeat(40) }
  for (const [options, output] of [
    [group, "No idea."],
    [{}, "sent"],
    [{}, "sent"],
    [{ ...group, git }, "sent"],
  ]) {
    const experiment = await startExperiment(account, originals, options)
    await experiment.arrive(originals[0], agentRun("Where is order 7?", { output }))
    await experiment.complete()
  }
  const page = await app.open(account, "/experiments")
  const titles = () => page.getByRole("heading", { level: 2 }).allInnerTexts()
  await expect.poll(titles).toEqual(["Prompts", "Ungrouped"])
  await expectText(region(page, "Prompts"), /shorter\s+aaaaaaa → bbbbbbb/)
  await page.getByRole("img", { name: "Pass rate, oldest run first: 0%, 100%" }).waitFor()
})

test("pages that are left open follow a run that starts, is interrupted, resumes and goes quiet", async () => {
  const account = await app.server.newAccount()
  const call = (route, input) => account.api.http.request(route, input)
  const originals = await recordOriginals(account, [agentRun("First"), agentRun("Second")])
  const list = await app.open(account, "/experiments")
  await expectText(list.locator("main"), "No experiments yet")
  const experiment = await startExperiment(account, originals)
  const { experimentId } = experiment
  await expectText(list.locator("main"), /2 traces.*Running/s)

  await call("POST /replay/interrupt", { experimentId })
  const path = `/experiments/${experimentId}`
  const page = await app.open(account, path)
  const trace = await app.open(account, `${path}/traces/${originals[0].traceId}`)
  await expectText(
    page.locator("main"),
    new RegExp(`Interrupted\\..*Last active.*--resume ${experimentId}`, "s"),
  )
  await expectText(trace.locator("main"), "Not compared")
  await call("POST /replay/resume", { experimentId, traceFunctionKey: "agent" })
  await experiment.arrive(originals[0], agentRun("First", { output: "No idea." }))
  await expectText(page.locator("main"), /Running\. 1 of 2 replays finished/)
  await expectText(trace.locator("main header").first(), "Regressed")

  const lastActivityAt = new Date(Date.now() - 3.5 * 60_000).toISOString()
  const { db } = app.server.services
  await db
    .updateTable("experiments")
    .set({ lastActivityAt })
    .where("id", "=", experimentId)
    .execute()
  await expectText(page.locator("main"), /Gone quiet\..*Last active 3m ago.*--resume/s)
  await expectText(list.locator("tbody"), "Gone quiet")
})

test("a baseline is searched for, lists the traces lost against it, and is kept", async () => {
  const account = await app.server.newAccount()
  const originals = await recordOriginals(account, [
    { name: "Fixed for a while", output: "lost" },
    { name: "Always worked", output: "sent" },
  ])
  const baseline = { name: "Nightly", git: { branch: "100%_better" } }
  const baselineId = await runExperiment(account, originals, () => ({ output: "sent" }), baseline)
  for (let run = 0; run < 12; run++) await startExperiment(account, originals, { name: "Nightly" })
  const id = await runExperiment(account, originals, (at) => ({ output: at ? "sent" : "lost" }))

  const page = await app.open(account, `/experiments/${id}`)
  await button(page, "Against the originals").click()
  await page.getByRole("searchbox").fill("%_BET")
  await page
    .getByRole("radio", { name: new RegExp(`^Nightly · ${baselineId.slice(0, 8)}.*100%$`) })
    .check()
  expect(await page.getByRole("radio").count()).toBe(2)
  await submitDialog(page, "Compare")
  const expectComparison = async () => {
    await expectText(region(page, "Conclusion"), "50%, against 100% for the baseline run")
    await button(page, "Against Nightly").waitFor()
    await expect
      .poll(() => region(page, "Traces").getByRole("link").allInnerTexts())
      .toEqual(["Fixed for a while"])
  }
  await expectComparison()
  await page.getByRole("link", { name: "Fixed for a while" }).click()
  await page.getByRole("link", { name: /^Run of/ }).click()
  await expectComparison()
})
