import type { Experiment } from "@bitfab/api/contract"
import { newId, now, toFlag, toJson } from "../../base/db/columns"
import { insertRows } from "../../base/db/insert-rows"
import type { ExperimentRow } from "../../base/db/tables/experiments"
import type { Caller, Scope } from "../../base/scope"
import { activeRules, gradersById } from "../../scoring/graders/queries"
import { saveCodeGraders } from "../../scoring/graders/save-grader"
import { fixAssertions } from "../assertion-set"
import { codeChangeHash } from "../code-change"
import { ensureGroup } from "../groups"
import { linkDatasetGraders, linkGraders } from "../link-graders"
import { buildResults } from "../results/build-results"
import { datasetIdsOf, type StartRequest } from "./select-traces"
import { idsOf, type Selected } from "./selection"
import { shardOptionsOf } from "./shards"

export interface Plan {
  selection: Selected[]
  codeChangeTotals: Experiment["codeChangeTotals"]
}

function toRow(caller: Caller, request: StartRequest, plan: Plan): ExperimentRow {
  const { git } = request
  const createdAt = now()
  return {
    organizationId: caller.organizationId,
    id: newId(),
    traceFunctionKey: request.traceFunctionKey,
    status: "pending",
    failureReason: null,
    name: request.name ?? null,
    notes: request.notes || null,
    experimentGroupId: request.experimentGroupId ?? null,
    baselineExperimentId: request.baselineExperimentId ?? null,
    attempts: request.attempts,
    plannedTraceCount: plan.selection.length,
    judgeAssertions: toFlag(request.judgeAssertions),
    mock: request.mock ?? null,
    includeDbBranchLease: toFlag(request.includeDbBranchLease),
    dbBranchSettings: toJson(request.dbBranchSettings),
    runById: caller.memberId,
    githubEmail: git?.githubEmail || null,
    gitBranch: git?.branch || null,
    commitSha: git?.commitSha || null,
    baseSha: git?.baseSha || null,
    experimentSha: git?.experimentSha || null,
    codeChangeDescription: request.codeChangeDescription || null,
    codeChangeTotals: toJson(plan.codeChangeTotals),
    codeChangeHash: codeChangeHash(request.codeChangeFiles),
    runId: request.runId ?? null,
    shardOptions: request.shard ? JSON.stringify(shardOptionsOf(request)) : null,
    runIdentity: toJson(request.runIdentity),
    against: toJson(request.against),
    conversations: toFlag(request.conversations),
    assertionsFixed: 1,
    createdAt,
    completedAt: null,
    lastActivityAt: createdAt,
  }
}

async function storeSettings(
  { db, organizationId }: Scope,
  experimentId: string,
  request: StartRequest,
  plan: Plan,
): Promise<void> {
  const of = { organizationId, experimentId }
  const selection = plan.selection.map((selected, position) => ({
    ...of,
    ...selected,
    position,
    previousRunTraceId: null,
  }))
  await insertRows(db, "experimentSelections", selection)
  const datasets = datasetIdsOf(request).map((datasetId, position) => ({
    ...of,
    datasetId,
    position,
  }))
  await insertRows(db, "experimentDatasets", datasets)
  const pairs = Object.entries(request.metadata ?? {}).map(([key, value]) => ({
    ...of,
    key,
    value,
  }))
  await insertRows(db, "experimentMetadata", pairs)
  const shards = Array.from({ length: request.shard?.count ?? 0 }, (_, index) => ({
    ...of,
    shardIndex: index + 1,
    status: "waiting" as const,
  }))
  await insertRows(db, "experimentShards", shards)
  if (request.codeChangeFiles?.length) {
    const files = JSON.stringify(request.codeChangeFiles)
    await insertRows(db, "experimentCodeChanges", [{ ...of, files }])
  }
}

async function attachAtStart(
  scope: Scope,
  experimentId: string,
  { traceFunctionKey, graderNames, graderIds }: StartRequest,
): Promise<void> {
  const inCode = (await saveCodeGraders(scope, traceFunctionKey, graderNames)).map(({ id }) => id)
  const rules = await activeRules(scope, traceFunctionKey).select("id").execute()
  const graders = await gradersById(scope, [...inCode, ...graderIds, ...rules.map(({ id }) => id)])
  const links = [...graders.values()].map(({ id: graderId, revision }) => ({
    graderId,
    revision,
    expected: 1 as const,
    ownBaseline: toFlag(inCode.includes(graderId)),
  }))
  await linkGraders(scope, experimentId, links)
  await linkDatasetGraders(scope, experimentId)
}

/** Call it in a transaction. Returns nothing if another shard has just created this run's experiment. */
export async function createExperiment(
  caller: Caller,
  request: StartRequest,
  plan: Plan,
): Promise<ExperimentRow | undefined> {
  const experiment = await caller.db
    .insertInto("experiments")
    .values(toRow(caller, request, plan))
    .onConflict((conflict) => conflict.doNothing())
    .returningAll()
    .executeTakeFirst()
  if (!experiment) return undefined
  const { experimentGroupId, experimentGroupName } = request
  if (experimentGroupId) await ensureGroup(caller, experimentGroupId, experimentGroupName)
  await storeSettings(caller, experiment.id, request, plan)
  await attachAtStart(caller, experiment.id, request)
  await fixAssertions(caller, experiment.id, idsOf(plan.selection))
  await buildResults(caller, experiment)
  return experiment
}
