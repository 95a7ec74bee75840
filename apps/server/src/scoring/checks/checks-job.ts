import type { TraceTarget } from "@bitfab/api/contract"
import { splitBySize } from "../../base/db/chunks"
import { fromJson } from "../../base/db/columns"
import type { TraceRow } from "../../base/db/tables/traces"
import type { JobRow } from "../../base/db/tables/work"
import type { Scope, Services } from "../../base/scope"
import { NOT_READY } from "../../jobs/job"
import {
  finishJobs,
  type Lease,
  MAX_ATTEMPTS,
  releaseJobs,
  splitByOrganization,
} from "../../jobs/lease"
import { getTraces } from "../../traces/queries"
import { loadWordings, type Wording } from "../assertions/wordings"
import { type Judgement, serverVerdict } from "../verdicts/judgement"
import { type NewVerdict, putVerdicts } from "../verdicts/queries"
import { type ChecksPayload, isStillDue } from "../verdicts/queue-judging"
import { verdictKey } from "../verdicts/rules"
import { type CheckedRun, loadCheckedRuns } from "./checked-runs"
import { decideCheck } from "./decide-check"
import { isStillArriving } from "./loaded-trace"

export const GIVEN_UP: Judgement = {
  outcome: "error",
  annotation: "The server failed every time it ran this check. Its log has the cause.",
}

interface Task {
  job: JobRow
  trace: TraceRow
  assertions: Wording[]
}

function payloadOf(job: JobRow): ChecksPayload {
  return JSON.parse(job.payload)
}

/** A job whose trace is gone has no task, and one whose assertions were withdrawn has an empty one. */
async function loadTasks(scope: Scope, jobs: JobRow[]): Promise<Task[]> {
  const traces = await getTraces(
    scope,
    jobs.flatMap((job) => job.traceId ?? []),
  )
  const wordingAt = await loadWordings(
    scope,
    jobs.flatMap((job) => payloadOf(job).assertionIds),
  )
  return jobs.flatMap((job) => {
    const trace = traces.get(job.traceId ?? "")
    const { assertionIds, revisions } = payloadOf(job)
    const assertions = assertionIds
      .map((id, at) => wordingAt(id, revisions?.[at]))
      .filter((wording) => isStillDue(job, wording))
    return trace ? { job, trace, assertions } : []
  })
}

async function decideTasks(scope: Scope, tasks: Task[]): Promise<[string, NewVerdict[]][]> {
  const runs = await loadCheckedRuns(
    scope,
    tasks.map((task) => task.trace),
  )
  return tasks.map(({ job, trace, assertions }, at) => {
    const verdicts = assertions.flatMap((row) => {
      if (!row.check) return []
      const criterion = { check: JSON.parse(row.check), target: fromJson<TraceTarget>(row.target) }
      return serverVerdict(trace.id, row, decideCheck(criterion, runs[at] as CheckedRun))
    })
    return [job.id, verdicts]
  })
}

async function decideForOrganization(scope: Scope, lease: Lease): Promise<void> {
  const tasks = await loadTasks(scope, lease.jobs)
  const waiting = new Set(tasks.filter((task) => isStillArriving(task.trace)).map(({ job }) => job))
  const verdictsByJob = new Map<string, NewVerdict[]>()
  const decidable: Task[] = []
  for (const task of tasks.filter(({ job }) => !waiting.has(job))) {
    const { job, trace, assertions } = task
    if (job.attempts <= MAX_ATTEMPTS) decidable.push(task)
    else
      verdictsByJob.set(
        job.id,
        assertions.map((row) => serverVerdict(trace.id, row, GIVEN_UP)),
      )
  }
  for (const group of splitBySize(decidable, (task) => task.trace.payloadChars)) {
    for (const [jobId, verdicts] of await decideTasks(scope, group))
      verdictsByJob.set(jobId, verdicts)
  }

  const done = { ...lease, jobs: lease.jobs.filter((job) => !waiting.has(job)) }
  await finishJobs(scope, done, (scope, jobIds) => {
    // Two jobs ask for the same verdict when an assertion was approved twice in a moment.
    const verdicts = jobIds.flatMap((id) => verdictsByJob.get(id) ?? [])
    return putVerdicts(scope, [
      ...new Map(verdicts.map((each) => [verdictKey(each), each])).values(),
    ])
  })
}

/** Decides the checks of many traces with a few queries, and one transaction per organization. */
export async function runChecksJobs(services: Services, lease: Lease): Promise<void> {
  for (const [scope, own] of splitByOrganization(services, lease)) {
    await decideForOrganization(scope, own)
  }
  // The jobs still in the lease are waiting for their traces to arrive whole.
  await releaseJobs(services, lease, NOT_READY)
}
