// So small a model tests the protocol and its limits. It says nothing of a judge's quality.

import { setTimeout } from "node:timers/promises"
import { ingestTrace, startTestServer } from "@bitfab/test-support"
import { expect, onTestFinished, test } from "vitest"
import { approved, settledVerdicts } from "../../../server/test/scoring"
import { CONTEXT_TOKENS, MODEL, serveModel } from "./llama-server"

const CUT_OFF = "answer was cut off"
const model = await serveModel("--temp", "0", "--repeat-penalty", "1.3", "--n-predict", "200")
const curtModel = await serveModel("--n-predict", "3")

async function startJudging(output: string, settings = {}) {
  const server = await startTestServer({
    env: {
      BITFAB_JUDGE_PROVIDER: "openai-compatible",
      BITFAB_JUDGE_MODEL: MODEL,
      BITFAB_JUDGE_BASE_URL: model.url,
      ...settings,
    },
  })
  onTestFinished(() => server.close())
  const { traceId } = await ingestTrace(server, { input: ["Book a table"], output })
  const assertionId = await approved(server, traceId, { assertion: "Books a table" })
  return {
    evidence: () => server.api.verdicts.generateEvidence(traceId, assertionId),
    verdict: async () => (await settledVerdicts(server, traceId)).assertions[0],
  }
}

/** Stops the model's process, which is as slow as a model gets. Returns what resumes it. */
function pauseModel() {
  const resume = () => void model.child.kill("SIGCONT")
  model.child.kill("SIGSTOP")
  onTestFinished(resume)
  return resume
}

test("a slow answer is waited for, fits the schema, and passes nothing without a real quote", async () => {
  const resume = pauseModel()
  const first = await startJudging("Your table is booked")
  await setTimeout(3000)
  resume()
  let judged = await first.verdict()
  // Now and then the model rambles to its limit. A new trace has new ids, and so another answer.
  for (let tries = 1; tries < 8 && judged.awaitingReason?.includes(CUT_OFF); tries++) {
    judged = await (await startJudging("Your table is booked")).verdict()
  }
  const { verdict, awaitingReason, evidence } = judged
  expect(verdict ?? awaitingReason).toMatch(
    /^(pass|fail|abstained|The judge answered "(pass|fail)" but cited nothing .*)$/,
  )
  if (verdict === "pass") expect(evidence).not.toBeNull()
})

test("a trace that overfills the context is a failure of the judge that names its size", async () => {
  const judging = await startJudging("Booked. ".repeat(CONTEXT_TOKENS))
  expect(await judging.verdict()).toMatchObject({
    verdict: null,
    awaitingReason: expect.stringContaining(`context size (${CONTEXT_TOKENS} tokens)`),
  })
})

test("an answer that runs out of tokens is a failure of the judge that says so", async () => {
  const judging = await startJudging("Booked", { BITFAB_JUDGE_BASE_URL: curtModel.url })
  expect(await judging.verdict()).toMatchObject({
    verdict: null,
    awaitingReason: expect.stringContaining(CUT_OFF),
  })
})

test("a model that is slower than the time-out fails with the setting's name", async () => {
  pauseModel()
  const judging = await startJudging("Booked", { BITFAB_JUDGE_TIMEOUT_MS: "500" })
  await expect(judging.evidence()).rejects.toThrow("within 500 ms (BITFAB_JUDGE_TIMEOUT_MS)")
})
