import type { AssertionCheck } from "@bitfab/api/contract"
import { splitBySize } from "../../base/db/chunks"
import { groupBy } from "../../base/lib/group-by"
import { shareThread } from "../../base/lib/share-thread"
import type { Scope, Services } from "../../base/scope"
import { finishJobs, type Lease, MAX_ATTEMPTS, splitByOrganization } from "../../jobs/lease"
import { getTraces } from "../../traces/queries"
import { loadCheckedRuns } from "../checks/checked-runs"
import { GIVEN_UP } from "../checks/checks-job"
import { type Graded, saveGrades } from "../graders/grading-job"
import { getGraderRow } from "../graders/queries"
import type { Evaluation } from "../graders/queue-grading"
import { wordedAt } from "../graders/wordings"
import { decideRule } from "./decide-rule"

function wordingKey({ graderId, revision }: Evaluation): string {
  return `${graderId}:${revision}`
}

async function loadChecks(scope: Scope, all: Evaluation[]): Promise<Map<string, AssertionCheck>> {
  const checks = new Map<string, AssertionCheck>()
  for (const evaluation of all) {
    if (checks.has(wordingKey(evaluation))) continue
    const rule = await getGraderRow(scope, evaluation.graderId)
    const { check } = await wordedAt(scope, rule, evaluation.revision)
    checks.set(wordingKey(evaluation), JSON.parse(check as string))
  }
  return checks
}

async function decideForOrganization(scope: Scope, lease: Lease): Promise<void> {
  const tasks = lease.jobs.map((job) => ({ job, ...(JSON.parse(job.payload) as Evaluation) }))
  const graded = new Map<string, Graded>(
    tasks.map(({ job, ...payload }) => [job.id, { ...payload, judgement: GIVEN_UP }]),
  )
  const decidable = tasks.filter(({ job }) => job.attempts <= MAX_ATTEMPTS)
  const checks = await loadChecks(scope, decidable)
  const byTrace = groupBy(decidable, (task) => task.traceId)
  const traces = await getTraces(scope, [...byTrace.keys()])
  for (const group of splitBySize([...traces.values()], (trace) => trace.payloadChars)) {
    for (const run of await loadCheckedRuns(scope, group)) {
      for (const { job, ...payload } of byTrace.get(run.trace.id) ?? []) {
        const judgement = decideRule(checks.get(wordingKey(payload)) as AssertionCheck, run)
        graded.set(job.id, { ...payload, judgement })
      }
    }
    await shareThread()
  }
  await finishJobs(scope, lease, (scope, jobIds) =>
    saveGrades(
      scope,
      jobIds.flatMap((id) => graded.get(id) ?? []),
      { areRules: true },
    ),
  )
}

/** Decides rules for experiments and reruns. A trace is read once, however many rules it has. */
export async function runRuleJobs(services: Services, lease: Lease): Promise<void> {
  for (const [scope, own] of splitByOrganization(services, lease)) {
    await decideForOrganization(scope, own)
  }
}
