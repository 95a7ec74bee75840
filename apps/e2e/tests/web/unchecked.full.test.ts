import { startServer } from "@bitfab/server"
import {
  databaseUrlFor,
  ingestTraces,
  startFakeJudge,
  startTestServer,
  temporaryFolder,
  verdictAnswer,
} from "@bitfab/test-support"
import { afterAll, beforeEach, expect, onTestFinished, test } from "vitest"
import { button, expectText, region, useWebApp } from "./browser"
import {
  approveAssertions,
  recordOriginals,
  runExperiment,
  saysSent,
  startExperiment,
} from "./fixtures"

const judge = await startFakeJudge()
const app = useWebApp(async () => ({ env: judge.env }))
afterAll(() => judge.close())
beforeEach(() => {
  judge.reply = () => undefined
})

const [sent, lost] = [{ output: "sent" }, { output: "lost" }]
const crash = { error: "The warehouse is closed" }
const orders = (count, sketch = sent) =>
  Array.from({ length: count }, (_, at) => ({ name: `Order ${at}`, ...sketch }))
const green = (scope) => scope.locator("[data-tone=good]")
const rows = (page) => region(page, "Traces").locator("tbody tr")

async function accountOf({ api }, experimentId) {
  return (await api.experiments.getGateSummary(experimentId, { timeoutMs: 60_000 })).account
}

/** The page puts the server's reason beside the pass rate, with its next step, and nothing green. */
async function expectUnchecked(account, experimentId, reason, traces) {
  const { notCompared } = await accountOf(account, experimentId)
  const gap = notCompared.find((each) => each.reason === reason)
  expect(gap, JSON.stringify(notCompared)).toMatchObject({ traces })
  const page = await app.open(account, `/experiments/${experimentId}`)
  await expectText(region(page, "Conclusion"), new RegExp(`Not compared: .*${traces} ${gap.label}`))
  await expectText(region(page, "Not compared"), gap.nextStep)
  await expectText(region(page, "Conclusion"), /^(Inconclusive|Worse)/)
  expect(await region(page, "Conclusion").getByText("Passes", { exact: true }).count()).toBe(0)
  return page
}

async function saveGrader({ api }) {
  const grader = { traceFunctionKey: "agent", name: "Courtesy", evaluationFocus: "Politeness" }
  return (await api.graders.save(grader)).grader.id
}

test.each([
  ["crashed", crash, "crashed", "8 regressed"],
  ["missed", { error: "No recording", errorKind: "miss" }, "stopped at a miss", "8 not compared"],
])(
  "a run that mostly %s says so in the list, the group, the trend and its page",
  async (reason, ending, label, results) => {
    const account = await app.server.newAccount()
    const originals = await recordOriginals(account, orders(10))
    const group = { experimentGroupId: crypto.randomUUID(), experimentGroupName: "Prompts" }
    await runExperiment(account, originals, () => sent, group)
    const id = await runExperiment(account, originals, (at) => (at < 8 ? ending : sent), group)
    const page = await expectUnchecked(account, id, reason, 8)
    expect(await green(region(page, "Conclusion")).count()).toBe(0)
    await region(page, "Not compared").getByRole("link", { name: "List them" }).click()
    await expect.poll(() => rows(page).count()).toBe(8)
    await expectText(rows(page).first(), new RegExp(`${label}\\s+${ending.error}`, "i"))

    for (const path of ["/experiments", `/experiments/groups/${group.experimentGroupId}`]) {
      await page.goto(app.server.url + path)
      const row = page.locator("tbody tr").first()
      await expectText(row, new RegExp(`%.*Not compared: 8 ${label}`, "s"))
      await row.getByRole("img", { name: `${results}, 2 still passing` }).waitFor()
      await page.getByRole("img", { name: `(Not compared: 8 ${label}.)` }).waitFor()
    }
  },
)

test("a run that was marked finished early stays cut short, and cut-off replays are no extra traces", async () => {
  const account = await app.server.newAccount()
  const originals = await recordOriginals(account, orders(5))
  const experiment = await startExperiment(account, originals)
  for (const original of originals.slice(0, 2)) await experiment.arrive(original, sent)
  await account.api.experiments.update(experiment.experimentId, { status: "completed" })
  const page = await expectUnchecked(account, experiment.experimentId, "never-ran", 3)
  await expectText(region(page, "Conclusion"), /Cut short: 2 of 5 replays finished.*5 traces/s)
  await rows(page).first().getByRole("link").click()
  await expectText(page.locator("main"), "Not compared: never ran")
  await page.goto(`${app.server.url}/experiments`)
  await expectText(page.locator("tbody"), /5 traces.*Cut short: 2 of 5 replays finished/s)
  expect(await page.locator("tbody").innerText()).not.toContain("Completed")
})

test("a crash in one attempt of four is not written off", async () => {
  const account = await app.server.newAccount()
  const originals = await recordOriginals(account, orders(2))
  const oneCrashes = (_, attempt) => (attempt === 2 ? crash : sent)
  const id = await runExperiment(account, originals, oneCrashes, { attempts: 4 })
  const page = await expectUnchecked(account, id, "crashed", 2)
  await expectText(rows(page).first(), /Not compared.*Crashed.*3 of 4/s)
})

test("an assertion that regresses on a trace that already failed is counted, and fails the gate", async () => {
  const account = await app.server.newAccount()
  const originals = await recordOriginals(account, orders(1))
  const thanks = { assertion: "It thanks", check: { kind: "output", contains: "thanks" } }
  await approveAssertions(account, originals[0].traceId, [thanks])
  const page = await app.open(
    account,
    `/experiments/${await runExperiment(account, originals, () => lost)}`,
  )
  await expectText(region(page, "Conclusion"), /1\s+Regressed.*Strict gate\s+Fails/s)
})

test("a replay that throws at once is never shown as fixed by notCalled", async () => {
  const account = await app.server.newAccount()
  const [original] = await ingestTraces(account, [{ ...sent, children: [{ name: "refund" }] }])
  const check = { kind: "notCalled", span: "refund" }
  await approveAssertions(account, original.traceId, [{ assertion: "No refund", check }])
  const id = await runExperiment(account, [original], () => crash)
  await accountOf(account, id)
  const page = await app.open(account, `/experiments/${id}/traces/${original.traceId}`)
  await expectText(region(page, "Verdicts"), /No refund\s+Not compared/)
  expect(await green(region(page, "Verdicts")).count()).toBe(0)
  expect(await page.locator("main").innerText()).not.toContain("Fixed")
  await page.getByRole("link", { name: "Open replay" }).click()
  await page.waitForURL((url) => url.pathname.startsWith("/traces/"))
  await expectText(page.locator("main header").first(), /Replay of/)
  await expectText(page.locator("main header").first(), "Not compared: crashed")
  expect(await green(page.locator("main header").first()).count()).toBe(0)
})

test("fixed checks are not called better while a judge is missing, and one that is added judges", async () => {
  const folder = temporaryFolder()
  const shared = app.server
  let server = await startTestServer({ dataDir: folder.path })
  const account = await server.newAccount()
  app.server = server
  onTestFinished(async () => {
    app.server = shared
    await server.close()
    folder.remove()
  })
  const originals = await recordOriginals(account, orders(8, lost))
  for (const { traceId } of originals)
    await approveAssertions(account, traceId, [{ assertion: "Kind" }])
  const id = await runExperiment(account, originals, () => sent)
  const page = await expectUnchecked(account, id, "not-judged", 8)
  expect(await green(region(page, "Conclusion")).count()).toBe(0)

  const port = Number(new URL(server.url).port)
  await server.close()
  const stored = { dataDir: folder.path, databaseUrl: await databaseUrlFor(folder.path) }
  server = { ...server, ...(await startServer({ port, ...stored, env: judge.env })) }
  await expectText(region(page, "Conclusion"), /^Better.*0\s+Not compared\s+8\s+Fixed/s)
})

test("what the judge failed on is judged again from the page", async () => {
  const account = await app.server.newAccount()
  const originals = await ingestTraces(account, orders(1))
  judge.reply = () => ({ status: 400 })
  await approveAssertions(account, originals[0].traceId, [{ assertion: "It is kind" }])
  const page = await expectUnchecked(
    account,
    await runExperiment(account, originals, () => sent),
    "judge-failed",
    1,
  )
  judge.reply = () => undefined
  await button(page, "Judge now").first().click()
  await expectText(region(page, "Conclusion"), /Strict gate\s+Passes.*1 still passing/s)
})

test("editing a grader and re-running it on the dataset leaves a finished experiment as it was", async () => {
  const account = await app.server.newAccount()
  const { datasets, graders } = account.api
  const originals = await ingestTraces(account, orders(2))
  const graderId = await saveGrader(account)
  const { dataset } = await datasets.save({ traceFunctionKey: "agent", name: "Orders" })
  await datasets.addTraces(
    dataset.id,
    originals.map(({ traceId }) => traceId),
  )
  await datasets.addGraders(dataset.id, [graderId])
  await datasets.rerunGraders(dataset.id)
  const id = await runExperiment(account, originals, () => sent, { datasetId: dataset.id })
  await accountOf(account, id)

  await graders.save({ graderId, evaluationFocus: "Warmth" })
  judge.reply = (request) => ({ answer: verdictAnswer(request, "fail") })
  await datasets.rerunGraders(dataset.id)
  const page = await app.open(account, `/experiments/${id}`)
  await expectText(region(page, "Conclusion"), /0\s+Regressed.*0\s+Fixed.*2 still passing/s)
  await page.getByText("Courtesy has been edited since").click()
  await expectText(region(page, "Assertions and graders"), "Politeness")
})

test("a grader that never scored the originals does not show regressions beside an unchanged rate", async () => {
  const account = await app.server.newAccount()
  const originals = await recordOriginals(account, orders(2))
  judge.reply = (request) => ({ answer: verdictAnswer(request, "fail") })
  const id = await runExperiment(account, originals, () => sent, {
    graderIds: [await saveGrader(account)],
  })
  await accountOf(account, id)
  const page = await app.open(account, `/experiments/${id}`)
  await expectText(region(page, "Conclusion"), /Pass rate (\d+)%, against \1%.*\b0\s+Regressed/s)
  const warning = "No baseline: 2 verdicts, which may be failing. Grade the originals."
  await expectText(region(page, "Conclusion"), warning)
  expect(await region(page, "Traces").innerText()).not.toContain("Every trace passed")
  await page.goto(`${app.server.url}/experiments`)
  await expectText(page.locator("tbody"), warning)
})

test("a past experiment keeps the wording that its verdicts were reached on", async () => {
  const account = await app.server.newAccount()
  const [original] = await ingestTraces(account, orders(1))
  const { traceId } = original
  const [saved] = await approveAssertions(account, traceId, [saysSent])
  const id = await runExperiment(account, [original], () => lost)
  await accountOf(account, id)
  const assertions = [{ id: saved.id, assertion: "It apologises" }]
  await account.api.traces.saveAssertions({ traceId, assertions, skipGuidedRewrite: true })
  const page = await app.open(account, `/experiments/${id}/traces/${traceId}`)
  await expectText(region(page, "Verdicts"), /It says sent\s+Regressed/)

  await page.getByRole("link", { name: "Open replay" }).click()
  await page.getByRole("tab", { name: "Assertions" }).click()
  await expectText(page.getByRole("tabpanel"), /It says sent\s+Regressed.*Fail/s)
  const archived = { traceId, assertionIds: [saved.id] }
  await account.api.http.request("POST /traces/:traceId/assertions/archive", archived)
  await page.reload()
  await expectText(page.getByRole("tabpanel"), /It says sent\s+Regressed.*Fail/s)
})

test("a trend gives a run with no pass rate no point", async () => {
  const account = await app.server.newAccount()
  const originals = await recordOriginals(account, orders(1))
  await accountOf(account, await runExperiment(account, originals, () => sent))
  await (await startExperiment(account, originals)).complete()
  const page = await app.open(account, "/experiments")
  const trend = page.getByRole("img", { name: "oldest run first: 100%, no rate" })
  await trend.waitFor()
  expect(await trend.locator("circle").count()).toBe(1)
})

test("a run has the same pass rate in its group as on its page, over several attempts", async () => {
  const account = await app.server.newAccount()
  const originals = await recordOriginals(account, orders(5))
  const flaky = (at, attempt) => (at < 4 && attempt === 0 ? lost : sent)
  const id = await runExperiment(account, originals, flaky, { attempts: 3 })
  const page = await app.open(account, "/experiments/groups/ungrouped")
  await expectText(page.locator("tbody"), "73%")
  await page.goto(`${app.server.url}/experiments/${id}`)
  await expectText(region(page, "Conclusion"), "Pass rate 73%")
})

test("a deleted original is named as deleted, and did not throw", async () => {
  const account = await app.server.newAccount()
  const originals = await recordOriginals(account, orders(2))
  const id = await runExperiment(account, originals, (at) => (at === 0 ? lost : sent))
  await account.api.http.request("POST /traces/delete", { traceIds: [originals[0].traceId] })
  const page = await expectUnchecked(account, id, "original-deleted", 1)
  await expectText(rows(page), /Not compared\s+Deleted trace/)
  expect(await rows(page).innerText()).not.toMatch(/threw/i)
  await rows(page).getByRole("link").click()
  await expectText(page.locator("main"), /Not compared: .*deleted/)
})

test("with no assertions, the page lists actions by tool, and one block answers every miss", async () => {
  const account = await app.server.newAccount()
  const originals = await ingestTraces(account, orders(3))
  const miss = (name) => ({
    name,
    cause: "It is new.",
    toolEntry: `"${name}": "write"`,
    option: "…",
  })
  const stopped = (name) => ({ level: "diverged", misses: [miss(name)], newActions: [{ name }] })
  const fidelities = [
    stopped("refund"),
    stopped("email"),
    {
      level: "live",
      unused: [{ name: "cancel", isAction: true }],
      unrecorded: [{ name: "GET https://stock.example/7", at: "agent.ts:12", afterWrite: true }],
      repeatedModelCalls: 2,
    },
  ]
  const experiment = await startExperiment(account, originals)
  for (const [at, departures] of fidelities.entries()) {
    const fidelity = { mocked: 0, live: 0, misses: [], unused: [], masked: [], ...departures }
    const ending = fidelity.misses.length > 0 && { error: "Blocked", errorKind: "miss" }
    await experiment.arrive(originals[at], sent, { fidelity, ...ending })
  }
  await experiment.complete()
  const page = await app.open(account, `/experiments/${experiment.experimentId}`)
  await expectText(region(page, "Conclusion"), /1 live, 2 diverged.*2 model calls.*--reuse-models/s)
  await expectText(region(page, "New and dropped actions"), /cancel\s+0\s+1\s+1/)
  const misses = region(page, "Missed calls, which were blocked")
  await expectText(
    misses.locator("pre"),
    /^mockToolsOnReplay: \{\n( {2}"(refund|email)": "write",\n){2}\},$/,
  )
  await expectText(misses, '"write" never runs')
  await expectText(rows(page).filter({ hasText: "Order 2" }), /Unscored\s+live.*cancel: 1 dropped/s)
  await page.getByRole("link", { name: "Order 2" }).click()
  await expectText(
    region(page, "Fidelity"),
    /stock.example\/7 at agent.ts:12, 1 call. It came after a mocked write/,
  )
})
