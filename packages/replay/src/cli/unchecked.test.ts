import { ingestTraces, startFakeJudge, verdictAnswer } from "@bitfab/test-support"
import { afterAll, beforeEach, expect, it } from "vitest"
import { prose, useProjects } from "../../test/command"

const STRICT = ["--gate", "strict"]
const SIGNIFICANT = ["--gate", "significant"]
const lookedUp = { assertion: "Looks the order up", check: { kind: "called", span: "lookup" } }

const judge = await startFakeJudge()
const newProject = useProjects(() => ({ env: judge.env }))
afterAll(() => judge.close())
beforeEach(() => {
  judge.reply = () => undefined
})

/** The gate cannot tell, and the server's reason and next step stand in the summary. */
async function expectUnchecked(project, run, reason, traces) {
  const { experimentId } = JSON.parse(run.stdout)
  const { account } = await project.api.experiments.getGateSummary(experimentId)
  expect(account.notCompared).toMatchObject([{ reason, traces }])
  const [{ label, nextStep }] = account.notCompared
  expect(prose(run.stderr)).toContain(`\n  Not compared: ${traces} ${label}.\n`)
  expect(prose(run.stderr)).toContain(nextStep)
  expect(run.code).toBe(2)
  return experimentId
}

async function gradedDataset(project, traceIds, name) {
  const owned = { traceFunctionKey: "shop", name }
  const { grader } = await project.api.graders.save({ ...owned, evaluationFocus: "Politeness" })
  const datasetId = await project.dataset(traceIds, name)
  await project.api.datasets.addGraders(datasetId, [grader.id])
  await project.api.datasets.rerunGraders(datasetId)
  return { datasetId, graderId: grader.id }
}

it("cannot tell when the span that an assertion targets is no longer called", async () => {
  const project = await newProject()
  const [first] = await project.record(2)
  const targetOnEvaluatedTrace = { kind: "span", name: "lookup" }
  const check = { kind: "output", contains: "shipped" }
  await project.approve(first, { assertion: "Finds it shipped", check, targetOnEvaluatedTrace })
  const run = await project.shop(STRICT, { GUESSES: "all" })
  await expectUnchecked(project, run, "target-absent", 1)
  expect(run.stderr).toContain('the assertion "Finds it shipped"')
})

it("cannot tell once an edit to its category has taken an assertion's approval", async () => {
  const project = await newProject()
  const [first] = await project.record(2)
  const save = (params) =>
    project.api.http.request("POST /categories", { title: "Care", ...params })
  const { category } = await save({ description: "Lokups" })
  await project.approve(first, { ...lookedUp, category_id: category.id })
  await save({ id: category.id, description: "Lookups" })
  await expectUnchecked(project, await project.shop(STRICT), "lost-approval", 1)
})

it("does not call a failure new when the judge was down for its original", async () => {
  const project = await newProject()
  const [first] = await project.record(1)
  const isReplay = (request) => JSON.stringify(request.data).includes("is lost")
  judge.reply = (request) =>
    isReplay(request) ? { answer: verdictAnswer(request, "fail") } : { status: 400 }
  await project.approve(first, { assertion: "Is polite" })
  const run = await project.shop(STRICT, { WRONG: "1", UNGRADED: "1" })
  const experimentId = await expectUnchecked(project, run, "original-judge-failed", 1)
  expect(run.stderr).not.toContain("no baseline")

  judge.reply = () => undefined
  await project.api.experiments.judge(experimentId)
  const { account } = await project.api.experiments.getGateSummary(experimentId, {
    timeoutMs: 60_000,
  })
  expect(account.gates.strict.outcome).toBe("failed")
})

it.each([
  ["crash", { THROWS: "1,2" }, "crashed"],
  ["miss", { MISSES: "1,2" }, "missed"],
])("does not pass the significant gate when a few replays %s", async (_, env, reason) => {
  const project = await newProject()
  await project.record(10)
  await expectUnchecked(project, await project.shop(SIGNIFICANT, env), reason, 2)
})

it("cannot tell while a dataset's grader is archived, until it is detached", async () => {
  const project = await newProject()
  const { datasetId, graderId } = await gradedDataset(project, await project.record(2), "Polite")
  await project.api.graders.save({ graderId, status: "archived" })
  const flags = ["--dataset-id", datasetId, ...STRICT]
  await expectUnchecked(project, await project.shop(flags), "grader-archived", 2)
  await project.api.datasets.removeGraders(datasetId, [graderId])
  expect((await project.shop(flags)).code).toBe(0)
})

it("does not blame unchanged code for an edit to a grader", async () => {
  const project = await newProject()
  const { datasetId, graderId } = await gradedDataset(project, await project.record(2), "Polite")
  await project.api.graders.save({ graderId, evaluationFocus: "Warmth" })
  judge.reply = (request) => ({ answer: verdictAnswer(request, "fail") })
  const { code, stderr } = await project.shop(["--dataset-id", datasetId, ...STRICT])
  expect(prose(stderr)).not.toMatch(/regressed/i)
  expect(code).not.toBe(1)
})

it("fails notCalled on a tool that the model called, though nothing executed it", async () => {
  const project = await newProject()
  const [first] = await project.record(1)
  const check = { kind: "notCalled", span: "refund" }
  await project.approve(first, { assertion: "Never refunds", check })
  const { code, stderr } = await project.shop(STRICT, { ASKS_FOR_REFUND: "1" })
  expect(stderr).toMatch(/assertion +Never refunds\n +before +pass.*\n +after +fail/)
  expect(code).toBe(1)
})

it("counts a trace that already failed as regressed when another assertion on it fails", async () => {
  const project = await newProject()
  const lookup = { name: "lookup", input: [{ order: 1 }], output: "shipped" }
  const [{ traceId }] = await ingestTraces(project, [
    { key: "shop", rootName: "answer", input: [1], output: "It has shipped", children: [lookup] },
  ])
  await project.approve(traceId, {
    assertion: "Thanks",
    check: { kind: "output", contains: "Thank" },
  })
  const { code, stderr } = await project.shop(STRICT, { WRONG: "1" })
  expect(prose(stderr)).toContain("Traces (1): 1 regressed\n")
  expect(code).toBe(1)
})

it("does not hand a finished run id's result to a run with other parameters", async () => {
  const project = await newProject()
  await project.record(2)
  const run = (model) =>
    project.shop(["--run-id", "ci-7", "--shard", "1/1", "--param", `model=${model}`, ...STRICT])
  expect((await run("small")).code).toBe(0)
  const other = await run("large")
  expect(other.stderr).not.toContain("carried over")
  expect(other.code).toBe(2)
})
