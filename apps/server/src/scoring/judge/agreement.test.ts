import { ingestTrace, verdictAnswer } from "@bitfab/test-support"
import { expect, test } from "vitest"
import { serveFreshAccounts, serveFreshJudge } from "../../../test/fresh-account"
import { approved, settledVerdicts } from "../../../test/scoring"

const judge = await serveFreshJudge()
const { account } = await serveFreshAccounts({ env: judge.env })
const agreement = () => account.api.verdicts.getJudgeAgreement()

/** A new trace and assertion, on which the judge gives this verdict or fails. */
async function judged(verdict, entry = {}) {
  judge.reply = (request) =>
    verdict === "error" ? { status: 400 } : { answer: verdictAnswer(request, verdict) }
  const { traceId } = await ingestTrace(account, { output: "Booked" })
  const assertionId = await approved(account, traceId, { assertion: "Books it", ...entry })
  await settledVerdicts(account, traceId)
  return { traceId, assertionId }
}

const rule = (target, verdict) =>
  account.api.verdicts.saveHuman({ ...target, verdict, annotation: "Read it" })

test("each model is compared with people, on assertions and on graders", async () => {
  const { api } = account
  for (const [judges, persons] of [
    ["pass", "pass"],
    ["pass", "pass"],
    ["fail", "fail"],
    ["abstained", "fail"],
    ["pass", "fail"],
    ["fail", "pass"],
    ["abstained", "pass"],
  ]) {
    await rule(await judged(judges), persons)
  }
  const { traceId } = await judged("pass")
  const { dataset } = await api.datasets.save({ traceFunctionKey: "agent", name: "All" })
  await api.datasets.addTraces(dataset.id, [traceId])
  for (const [name, model, verdict] of [
    ["Polite", "judge-large", "fail"],
    ["Brief", undefined, "pass"],
  ] as const) {
    const grader = { traceFunctionKey: "agent", name, evaluationFocus: name, model }
    const graderId = (await api.graders.save(grader)).grader.id
    await api.datasets.addGraders(dataset.id, [graderId])
    await api.datasets.rerunGraders(dataset.id)
    await api.graders.overrule({ traceId, graderId, verdict, reason: "Read it" })
  }
  expect(await agreement()).toEqual([
    { model: "judge-small", compared: 8, agreed: 5, falsePasses: 1, falseFails: 2 },
    { model: "judge-large", compared: 1, agreed: 0, falsePasses: 1, falseFails: 0 },
  ])
})

test("checks, failures of the judge, posted verdicts and other wordings are not the model's", async () => {
  await rule(await judged("pass", { check: { kind: "noError" } }), "pass")
  await rule(await judged("error"), "fail")

  const posted = await judged("pass")
  await account.api.verdicts.save({ ...posted, verdict: "pass", annotation: "A script's" })
  await rule(posted, "pass")

  const edited = await judged("pass")
  judge.reply = () => ({ status: 400 })
  await approved(account, edited.traceId, { id: edited.assertionId, assertion: "Books it twice" })
  await rule(edited, "fail")
  expect(await agreement()).toEqual([])
})

test("only the person's verdict that stands is counted", async () => {
  const target = await judged("pass")
  await rule(target, "fail")
  await rule(target, "pass")
  expect(await agreement()).toMatchObject([{ compared: 1, agreed: 1 }])
  await account.api.verdicts.undoHuman(target)
  expect(await agreement()).toMatchObject([{ compared: 1, agreed: 0 }])
  await account.api.verdicts.undoHuman(target)
  expect(await agreement()).toEqual([])
})
