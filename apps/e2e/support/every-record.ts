import { randomUUID } from "node:crypto"
import { setTimeout as sleep } from "node:timers/promises"
import { type BuiltTrace, ingestTrace, type TraceSketch } from "./ingest"
import type { TestAccount } from "./test-server"

type Account = Pick<TestAccount, "api">

export const RECORD_KEY = "agent"

/** The id of one stored record of each kind. */
export interface StoredRecords {
  traceId: string
  spanId: string
  replayTraceId: string
  categoryId: string
  assertionId: string
  scenarioId: string
  datasetId: string
  graderId: string
  externalGraderId: string
  runId: string
  experimentId: string
  experimentGroupId: string
  memberId: string
  keyId: string
}

function run(marker: string): TraceSketch {
  const usage = { model: "gpt-4o", provider: "openai", inputTokens: 120, outputTokens: 8 }
  return {
    key: RECORD_KEY,
    name: `Ticket ${marker}`,
    input: [{ question: `Where is order ${marker}?` }],
    output: `Order ${marker} has shipped.`,
    metadata: { customer: marker },
    sessionId: `session-${marker}`,
    children: [
      { name: "lookup", input: [{ order: marker }], output: { status: "shipped", marker } },
      { name: "chat", type: "llm", input: [marker], output: marker, usage },
    ],
  }
}

async function storeScoring({ api }: Account, marker: string, trace: BuiltTrace) {
  const { traceId, rootSpanId: spanId } = trace
  const email = `${marker}@example.com`
  const { member } = await api.http.request("POST /organizationMembers", { email })
  const category = await api.categories.save({ title: `Tone ${marker}`, description: marker })
  const evidence = [{ spanId, text: `Order ${marker}` }]
  const saved = await api.traces.saveAssertions({
    traceId,
    skipGuidedRewrite: true,
    assertions: [
      {
        assertion: `Is polite about ${marker}`,
        humanNote: marker,
        justification: evidence,
        category_id: category.id,
        assigneeEmail: email,
      },
      { assertion: `Finds ${marker}`, check: { kind: "called", span: "lookup" } },
    ],
  })
  const assertionIds = saved.map(({ id }) => id)
  const assertionId = assertionIds[0] as string
  const reworded = { id: assertionIds[1], assertion: `Looks up ${marker}` }
  await api.traces.saveAssertions({ traceId, assertions: [reworded] })
  await api.traces.reviewAssertions({ traceId, assertionIds, approvalState: "approved" })
  await api.verdicts.saveHuman({
    traceId,
    assertionId,
    verdict: "fail",
    annotation: marker,
    evidence,
  })
  await api.traces.generateAssertions(traceId, { guidance: marker })
  const records = [{ kind: "message" as const, asOf: "run" as const, text: marker }]
  const { scenario } = await api.http.request("POST /scenarios", { traceId, records })
  await api.traces.saveScenario({ traceId, categoryIds: [category.id] })
  return { memberId: member.id, categoryId: category.id, assertionId, scenarioId: scenario.id }
}

async function storeDataset({ api }: Account, marker: string, traceId: string) {
  const traceFunctionKey = RECORD_KEY
  const { dataset } = await api.datasets.save({
    traceFunctionKey,
    name: `Golden ${marker}`,
    golden: true,
  })
  const criteria = { traceFunctionKey, evaluationFocus: marker }
  const { grader } = await api.graders.save({ ...criteria, name: `Helpful ${marker}` })
  await api.graders.save({ graderId: grader.id, passCriteria: marker })
  const external = await api.graders.save({ ...criteria, name: `Short ${marker}`, external: true })
  const externalGraderId = external.grader.id
  await api.datasets.addTraces(dataset.id, [traceId])
  await api.datasets.addGraders(dataset.id, [grader.id, externalGraderId])
  await api.graders.saveVerdict({
    graderId: externalGraderId,
    traceId,
    verdict: "pass",
    reason: marker,
  })
  await api.graders.overrule({
    graderId: externalGraderId,
    traceId,
    verdict: "pass",
    reason: marker,
  })
  const { run } = await api.http.request("POST /datasets/:datasetId/rerunGraders", {
    datasetId: dataset.id,
    graderIds: [grader.id],
  })
  return { datasetId: dataset.id, graderId: grader.id, externalGraderId, runId: run.id }
}

async function storeExperiment(
  account: Account,
  marker: string,
  originalTraceId: string,
  datasetId: string,
) {
  const { http } = account.api
  const experimentGroupId = randomUUID()
  const shard = { index: 1, count: 1 }
  const started = await http.request("POST /replay/start", {
    traceFunctionKey: RECORD_KEY,
    datasetId,
    name: `Change ${marker}`,
    metadata: { tag: marker },
    experimentGroupId,
    codeChangeFiles: [{ path: "agent.ts", before: "", after: marker }],
    judgeAssertions: true,
    graderNames: ["inCode"],
    runId: marker,
    shard,
  })
  const experimentId = started.experimentId as string
  const verdict = { verdict: "pass", reason: marker }
  const outcome = {
    error: null,
    errorKind: null,
    durationMs: 1,
    fidelity: {
      mocked: 1,
      live: 1,
      misses: [],
      unused: [{ name: "notify", input: [marker] }],
      masked: [],
    },
    graderResults: [{ name: "inCode", original: verdict, replay: verdict }],
  }
  const replay = await ingestTrace(account, {
    ...run(marker),
    replay: { experimentId, originalTraceId, outcome },
  })
  await http.request("POST /replay/complete", { experimentId, shard })
  return { experimentId, experimentGroupId, replayTraceId: replay.traceId }
}

async function judgingDone(
  { api }: Account,
  { experimentId, datasetId }: StoredRecords,
): Promise<void> {
  const isBusy = async (): Promise<boolean> =>
    (await api.http.request("GET /experiments/:experimentId/gate", { experimentId })).judging ||
    (await api.datasets.getGraderRerun(datasetId)) !== null
  while (await isBusy()) await sleep(10)
}

/**
 * Stores one record of every kind through the API, with `marker` in all of their text, and waits
 * for judging. The server needs a judge.
 */
export async function storeEveryKindOfRecord(
  account: Account,
  marker: string,
  traceId: string = randomUUID(),
): Promise<StoredRecords> {
  const { http } = account.api
  const trace = await ingestTrace(account, { ...run(marker), id: traceId })
  const scoring = await storeScoring(account, marker, trace)
  const dataset = await storeDataset(account, marker, traceId)
  const experiment = await storeExperiment(account, marker, traceId, dataset.datasetId)
  await http.request("POST /functions", { name: "Classify", prompt: `// ${marker}` })
  const { key } = await http.request("POST /apiKeys", { name: marker })
  const stored = {
    traceId,
    spanId: trace.rootSpanId,
    keyId: key.id,
    ...scoring,
    ...dataset,
    ...experiment,
  }
  await judgingDone(account, stored)
  return stored
}
