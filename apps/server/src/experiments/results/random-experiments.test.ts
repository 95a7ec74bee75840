import { randomUUID } from "node:crypto"
import fc from "fast-check"
import { expect, test } from "vitest"
import {
  complete,
  missed,
  record,
  replay,
  saveDataset,
  saveGrader,
  settled,
  start,
  times,
} from "../../../test/experiments"
import { serveFreshAccounts, serveFreshJudge } from "../../../test/fresh-account"
import { selectOwn } from "../../base/db/own-rows"
import { inTransaction } from "../../base/scope"
import { getExperimentRow } from "../queries"
import { buildResults } from "./build-results"

const TRACES = 7
const judge = await serveFreshJudge()
const { server } = await serveFreshAccounts({ env: judge.env })

const children = [{ name: "draft", output: "yes" }]
const RUNS = {
  passes: { output: "yes", children },
  fails: { output: "no", children },
  crashes: { error: "boom" },
  misses: { outcome: missed },
  dropsTarget: { output: "yes" },
  breaksJudge: { output: "yes", children: [...children, { name: "poison" }] },
  neverRuns: undefined,
}
const SAYS_YES = { assertion: "Says yes", check: { kind: "output", equals: "yes" } }
const DRAFTS_YES = { ...SAYS_YES, targetOnEvaluatedTrace: { kind: "span", name: "draft" } }

const review =
  (approvalState) =>
  ({ api }, { traceId, assertionId }) =>
    api.traces.reviewAssertions({ traceId, assertionIds: [assertionId], approvalState })

const EDITS = {
  reword: ({ api }, { traceId, assertionId: id }) =>
    api.traces.saveAssertions({ traceId, assertions: [{ id, assertion: randomUUID() }] }),
  approve: review("approved"),
  reject: review("rejected"),
  overrule: ({ api }, { traceId, assertionId }) =>
    api.verdicts.saveHuman({ traceId, assertionId, verdict: "fail", annotation: "No" }),
  redefineCategory: ({ api }, { categoryId: id }) =>
    api.categories.save({ id, title: "Tone", description: randomUUID() }),
  deleteCategory: ({ api }, { categoryId }) => api.categories.delete(categoryId),
  editGrader: ({ api }, { graderId }) =>
    api.graders.save({ graderId, name: randomUUID(), passCriteria: randomUUID() }),
  archiveGrader: ({ api }, { graderId }) => api.graders.archive(graderId),
  regrade: ({ api }, { datasetId }) => api.datasets.rerunGraders(datasetId),
  deleteOriginal: ({ api }, { traceId }) => api.traces.delete([traceId]),
  async reseed(account, { traceId }) {
    const [runTraceId] = await record(account, [RUNS.fails])
    await account.api.http.request("POST /traces/:traceId/reseed", { traceId, runTraceId })
  },
}

const position = fc.nat(TRACES - 1)
const edits = fc.array(fc.tuple(fc.constantFrom(...Object.keys(EDITS)), position), { maxLength: 2 })
// Few faults, so that removing one of them could turn a gate.
const faults = fc.array(fc.tuple(fc.constantFrom(...Object.keys(RUNS)), position), { maxLength: 3 })
const plans = fc.record({
  attempts: fc.integer({ min: 1, max: 3 }),
  usual: fc.constantFrom("passes", "passes", "passes", "fails"),
  hasGrader: fc.boolean(),
  faults,
  baselineFaults: fc.option(faults, { freq: 2 }),
  edits: fc.record({ before: edits, during: edits, after: edits }),
  removals: fc.array(fc.constantFrom("attempt", "verdict", "baseline"), {
    minLength: 2,
    maxLength: 2,
  }),
})

async function curate(account, hasGrader) {
  const { api } = account
  const traceIds = await record(account, times(TRACES, RUNS.passes))
  const { id: categoryId } = await api.categories.save({ title: "Tone" })
  const graderId = await saveGrader(account, "polite")
  const graderIds = hasGrader ? [graderId] : undefined
  const datasetId = await saveDataset(account, "set", { traceIds, graderIds })
  const assertions = [{ ...SAYS_YES, category_id: categoryId }, DRAFTS_YES]
  const updates = traceIds.map((traceId) => ({ traceId, assertions }))
  const saved = (await api.http.request("POST /traces/assertions", { updates })).assertions
  const assertionIds = saved.map(({ id }) => id)
  await api.traces.reviewAssertions({ assertionIds, approvalState: "approved" })
  if (hasGrader) await api.datasets.rerunGraders(datasetId)
  return traceIds.map((traceId, at) => {
    return { traceId, assertionId: assertionIds[2 * at], categoryId, graderId, datasetId }
  })
}

/** An earlier edit may have deleted what a later one names, which the server then refuses. */
function unlessRefused(error) {
  if (error.status !== 400 && error.status !== 404) throw error
}

async function edit(account, cases, chosen) {
  for (const [name, at] of chosen) await EDITS[name](account, cases[at]).catch(unlessRefused)
}

async function runExperiment(account, cases, { attempts, usual, faults, during = [], ...options }) {
  const { datasetId } = cases[0]
  const { experimentId, items } = await start(account, { datasetId, attempts, ...options })
  await edit(account, cases, during)
  const replays = cases.flatMap(({ traceId: of }, at) =>
    times(attempts, 0).flatMap((_, attempt) => {
      const fault = faults.filter(([, faulty]) => faulty === at)[attempt]
      const sketch = RUNS[fault?.[0] ?? usual]
      const isSelected = items.some(({ originalTraceId }) => originalTraceId === of)
      return sketch && isSelected ? { of, attempt, ...sketch } : []
    }),
  )
  await replay(account, experimentId, replays)
  await complete(account, experimentId)
  return { experimentId, selected: items.length }
}

async function expectStoredToBeFresh({ organizationId }, experimentId) {
  const stored = async (scope) => {
    const of = (table) => selectOwn(scope, table, { experimentId }).selectAll()
    const totals = await of("experimentTotals").executeTakeFirstOrThrow()
    const results = await of("experimentResults").orderBy("traceId").execute()
    return { ...totals, counts: JSON.parse(totals.counts), results }
  }
  const scope = { ...server.services, organizationId }
  const kept = await stored(scope)
  await inTransaction(scope, async (scope) =>
    buildResults(scope, await getExperimentRow(scope, experimentId)),
  )
  expect(kept).toEqual(await stored(scope))
}

function tally(items) {
  const counts = { total: items.length }
  for (const { result } of items) counts[result] = (counts[result] ?? 0) + 1
  return counts
}

async function checkedAccount(who, { experimentId, selected }, experimentGroupId) {
  const { account, comparison } = await settled(who, experimentId)
  const { http } = who.api
  const page = await http.request("GET /experiments/:experimentId/overview", { experimentId })
  const lists = [
    await http.request("GET /experiments/summaries", { experimentGroupId }),
    await http.request("GET /experimentGroups/:experimentGroupId", { experimentGroupId }),
    (await http.request("GET /experimentGroups", { experimentGroupId })).groups[0],
  ]
  for (const summary of [page, ...lists.map((list) => list.experiments[0])]) {
    expect(summary.account).toEqual(account)
  }
  const { conclusion, passRate, baselinePassRate } = account
  expect(comparison).toMatchObject({ conclusion, passRate, baselinePassRate })

  const { traces } = await who.api.experiments.listTraces(experimentId)
  expect(traces).toHaveLength(selected)
  expect(account.traces).toMatchObject(tally(traces))
  expect(account.pairs).toMatchObject(tally(traces.flatMap(({ criteria }) => criteria)))
  if (account.notCompared.length > 0) {
    expect(Object.values(account.gates).map(({ outcome }) => outcome)).not.toContain("ok")
  }
  await expectStoredToBeFresh(who, experimentId)
  return { account, traces }
}

/** Takes from the worst trace that has something to take, which is what could flatter a result. */
async function remove({ api }, kind, traces) {
  const trace = traces.find(({ attempts, criteria }) => attempts[0]?.traceId && criteria.length > 0)
  if (!trace) return
  const replayId = trace.attempts[0].traceId
  if (kind === "attempt") return api.traces.delete([replayId])
  const { id: assertionId } = trace.criteria[0]
  const traceId = kind === "verdict" ? replayId : trace.traceId
  await api.verdicts.saveAll([{ traceId, assertionId, archive: true }]).catch(unlessRefused)
}

test("random experiments add up, read the same everywhere, and never gain by a loss", async () => {
  judge.reply = (request) =>
    JSON.stringify(request).includes("poison") ? { status: 400, message: "Down" } : undefined
  const seen = new Set()
  const property = fc.asyncProperty(fc.noBias(plans), async (plan) => {
    const { attempts, usual, faults, baselineFaults, edits } = plan
    const who = await server.newAccount()
    const cases = await curate(who, plan.hasGrader)
    const baseline =
      baselineFaults &&
      (await runExperiment(who, cases, { attempts, usual: "passes", faults: baselineFaults }))
    await edit(who, cases, edits.before)
    const experimentGroupId = randomUUID()
    const experiment = await runExperiment(who, cases, {
      ...{ attempts, usual, faults, during: edits.during },
      ...{ experimentGroupId, baselineExperimentId: baseline?.experimentId },
    })
    await edit(who, cases, edits.after)

    let before = await checkedAccount(who, experiment, experimentGroupId)
    for (const { reason } of before.account.notCompared) seen.add(reason)
    for (const { outcome } of Object.values(before.account.gates)) seen.add(outcome)
    for (const kind of plan.removals) {
      await remove(who, kind, before.traces)
      const after = await checkedAccount(who, experiment, experimentGroupId)
      for (const [mode, { outcome }] of Object.entries(before.account.gates)) {
        if (outcome !== "ok") expect(after.account.gates[mode].outcome, mode).not.toBe("ok")
      }
      before = after
    }
    if (baseline) await expectStoredToBeFresh(who, baseline.experimentId)
  })
  await fc.assert(property, { seed: 2027, numRuns: 24, endOnFailure: true })
  expect([...seen]).toEqual(
    expect.arrayContaining([
      ...["ok", "failed", "couldNotTell"],
      ...["crashed", "missed", "never-ran", "target-absent", "lost-approval", "original-deleted"],
    ]),
  )
}, 300_000)
