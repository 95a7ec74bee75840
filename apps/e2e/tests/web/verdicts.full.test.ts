import { colleagueOf, ingestTrace, ingestTraces, startFakeJudge } from "@bitfab/test-support"
import { afterAll, afterEach, expect, onTestFinished, test } from "vitest"
import { gate } from "../../../server/test/scoring"
import { button, expectText, region, submitDialog, useWebApp } from "./browser"
import { agentRun, approveAssertions, startExperiment } from "./fixtures"

let judge = null
const app = useWebApp(async () => {
  judge = await startFakeJudge()
  return { env: judge.env }
})
afterEach(() => {
  judge.reply = () => undefined
})
afterAll(() => judge.close())

const polite = { traceFunctionKey: "agent", name: "Polite", evaluationFocus: "Tone" }
const looksUp = { assertion: "Looks it up", check: { kind: "called", span: "lookUpOrder" } }

async function fillVerdict(page, verdict, why, scope = page) {
  await button(scope, "Give verdict").first().click()
  await page.getByLabel(verdict, { exact: true }).check()
  await page.getByLabel("Why").fill(why)
}

test("an overruled verdict stays with its evidence, the overruler is named, and undo restores it", async () => {
  const account = await app.server.newAccount()
  const { traceId } = await ingestTrace(account, agentRun("Where is order 7?"))
  await approveAssertions(account, traceId, [looksUp])
  const page = await app.open(
    await colleagueOf(account, "Ann"),
    `/traces/${traceId}?tab=assertions`,
  )
  const panel = page.getByRole("tabpanel")
  await expectText(panel, /^Pass\b/m)
  await fillVerdict(page, "Fail", "Wrong order")
  await submitDialog(page, "Save verdict")
  await expectText(panel, /Fail\s+By Ann\s+Wrong order\s+Overruled:\s+Pass/)
  await page
    .getByRole("list", { name: "Overruled verdicts" })
    .getByRole("link", { name: "lookUpOrder" })
    .waitFor()
  await button(page, "Undo verdict").click()
  await expect
    .poll(() => account.api.verdicts.get(traceId))
    .toMatchObject({ verdict: "pass", approved: false })
})

test("a verdict over the judge's counts toward that model's agreement", async () => {
  const account = await app.server.newAccount()
  const { traceId } = await ingestTrace(account, agentRun("Where is order 7?"))
  await approveAssertions(account, traceId, [{ assertion: "Says where it is" }])
  const page = await app.open(account, `/traces/${traceId}?tab=assertions`)
  await expectText(page.getByRole("tabpanel"), /^Pass\b/m)
  await fillVerdict(page, "Fail", "Wrong order")
  await submitDialog(page, "Save verdict")
  await page.getByRole("link", { name: "Settings" }).click()
  await expectText(region(page, "Judge agreement"), /judge-small\s+0 of 1 \(0%\)\s+1\s+0/)
})

test("a verdict on words that a colleague has since changed is refused, showing the new ones", async () => {
  const account = await app.server.newAccount()
  const { traceId } = await ingestTrace(account, agentRun("Where is order 7?"))
  await approveAssertions(account, traceId, [looksUp])
  const path = `/traces/${traceId}?tab=assertions`
  const page = await app.open(account, path)
  await fillVerdict(page, "Pass", "Fine")

  const hers = await app.open(await colleagueOf(account, "Ann"), path)
  await button(hers, "Edit assertion").click()
  await hers.getByLabel("What should be true").fill("Looks up order 8")
  await submitDialog(hers, "Save assertion")
  await button(page, "Save verdict").click()
  await expectText(page.getByRole("alert"), 'now about "Looks up order 8"')
  expect((await account.api.verdicts.get(traceId)).approved).toBe(false)
})

test("a grader is overruled beside the original, and J and K go on after the trace leaves the list", async () => {
  const account = await app.server.newAccount()
  const { api } = account
  const originals = await ingestTraces(
    account,
    ["A", "B", "C"].map((name) => agentRun(name)),
  )
  const { id: graderId } = (await api.graders.save({ ...polite, external: true })).grader
  const experiment = await startExperiment(account, originals, { graderIds: [graderId] })
  for (const original of originals) {
    const replay = await experiment.arrive(original, agentRun("Again"))
    await api.graders.saveVerdictAll([
      { graderId, traceId: original.traceId, verdict: "pass" },
      { graderId, traceId: replay.traceId, verdict: "fail", reason: "Too curt" },
    ])
  }
  await experiment.complete()
  const page = await app.open(account, `/experiments/${experiment.experimentId}`)
  const rows = region(page, "Traces").locator("tbody tr")
  await expect.poll(() => rows.count()).toBe(3)
  const paths = await rows
    .getByRole("link")
    .evaluateAll((links) => links.map((link) => link.pathname))
  await rows.getByRole("link").first().click()
  const verdicts = region(page, "Verdicts")
  await fillVerdict(page, "Pass", "It is only brief", verdicts)
  await submitDialog(page, "Save verdict")
  await expectText(verdicts, /It is only brief.*Overruled:\s+Fail\s+Too curt/s)
  await expectText(verdicts, "By Owner")
  await page.keyboard.press("j")
  await expect.poll(() => new URL(page.url()).pathname).toBe(paths[1])
  await button(page, "Next").click({ trial: true })
  await page.keyboard.press("j")
  await expect.poll(() => new URL(page.url()).pathname).toBe(paths[2])
  await button(page, "Previous").click({ trial: true })
  await page.keyboard.press("k")
  await expect.poll(() => new URL(page.url()).pathname).toBe(paths[1])
})

test("a rerun that fails or is cancelled shows on each trace, also after a reload", async () => {
  const account = await app.server.newAccount()
  const { api } = account
  const { traceId } = await ingestTrace(account, agentRun("Where is order 7?"))
  const { grader } = await api.graders.save(polite)
  const { dataset } = await api.datasets.save({ traceFunctionKey: "agent", name: "All" })
  await api.datasets.addTraces(dataset.id, [traceId])
  await api.datasets.addGraders(dataset.id, [grader.id])
  await api.datasets.rerunGraders(dataset.id)
  const page = await app.open(account, `/datasets/${dataset.id}?tab=graders`)
  const grades = region(page, "Verdicts on its traces")
  async function rerun(reply) {
    judge.reply = reply
    await button(page, "Re-run graders").click()
    await submitDialog(page, "Re-run")
  }

  await rerun(() => ({ status: 401, message: "Bad key" }))
  await expectText(grades, /Pass.*Not graded again.*401/s)
  await page.reload()
  await expectText(page.getByRole("tabpanel"), /Grading did not finish.*Not graded again/s)

  const answered = gate()
  onTestFinished(answered.open)
  await rerun(() => answered.opened)
  await expectText(grades, "Being graded")
  await button(page, "Cancel grading").click()
  await expectText(grades, "Owner cancelled the rerun")

  await api.graders.archive(grader.id)
  await page.reload()
  await expectText(page.getByRole("table", { name: "Attached graders" }), /Polite\s+Archived/)
})

test("a grader's verdicts are paged and filtered, and a new grader cannot take its name", async () => {
  const account = await app.server.newAccount()
  const traces = await ingestTraces(
    account,
    Array.from({ length: 60 }, () => ({})),
  )
  const { grader } = await account.api.graders.save({ ...polite, external: true })
  await account.api.graders.saveVerdictAll(
    traces.map(({ traceId }, at) => ({
      traceId,
      graderId: grader.id,
      verdict: at < 3 ? "fail" : "pass",
    })),
  )
  const page = await app.open(account, `/graders/${grader.id}`)
  const rows = () => page.locator("tbody tr").count()
  await button(page, "Load more").click()
  await expect.poll(rows).toBe(60)
  await page.getByRole("combobox", { name: "Verdict" }).selectOption("fail")
  await expect.poll(rows).toBe(3)

  await page.goto(`${app.server.url}/graders`)
  await button(page, "New grader").click()
  await page.locator("[data-modal]").getByLabel("Function").selectOption("agent")
  await page.getByLabel("Name", { exact: true }).fill("Polite")
  await page.getByLabel("What it judges").fill("Something else")
  await button(page, "Save grader").click()
  await expectText(page.getByRole("alert"), 'already named "Polite"')
  expect(await account.api.graders.get(grader.id)).toEqual(grader)
})
