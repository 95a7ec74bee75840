import type { HttpClient } from "@bitfab/api"
import type { Tracer } from "@bitfab/core"
import { blankItem, failItem } from "../item/blank-item"
import type { EndedItem, ItemJob, ItemRunner } from "../item/item-runner"
import type { ReplayOptions } from "../types/options"
import type { ReplayItem } from "../types/results"
import { branchUsage, leaseBranch, releaseBranch } from "./lease-branch"
import type { ReplayPlan } from "./plan"
import type { Progress } from "./progress"
import { feedRecordings, type Job } from "./recording-feed"

const DEFAULT_CONCURRENCY = 10

/** The parts of one replay. */
export interface ReplayContext {
  client: Tracer
  http: HttpClient
  runner: ItemRunner
  options: ReplayOptions
  plan: ReplayPlan
}

export interface ItemToStore extends EndedItem {
  dbSnapshotUsage?: object
}

interface ItemSink {
  /** Resolves when another item may start, or to false if none should. */
  mayStart(): Promise<boolean>
  add(ended: ItemToStore, job: Job): void
}

async function runJob({ http, plan, runner }: ReplayContext, job: Job): Promise<ItemToStore> {
  const { recording } = job
  const item = blankItem(job.source, job.attempt)
  let branch: ItemJob["branch"]
  try {
    if (recording instanceof Error) throw recording
    branch = await leaseBranch(http, item, plan)
    const experimentId = plan.experiment?.experimentId
    const ended = await runner.run({ item, recording, experimentId, branch })
    return { ...ended, dbSnapshotUsage: branch && branchUsage(branch.lease, ended.item) }
  } catch (error) {
    failItem(item, "replay", error)
    return { item }
  } finally {
    if (branch) await releaseBranch(http, branch.lease)
  }
}

/** Runs the plan's pairs, a few at a time, and returns those that ran, in the plan's order. */
export async function runItems(
  context: ReplayContext,
  progress: Progress,
  sink: ItemSink,
): Promise<ReplayItem[]> {
  const { http, options, plan } = context
  const jobs = feedRecordings(http, plan.pairs, options.dryRun ?? false)
  const items: ReplayItem[] = []

  async function work(): Promise<void> {
    for await (const job of jobs) {
      if (!(await sink.mayStart())) return
      progress.itemStarted(job)
      const ended = await runJob(context, job)
      items[job.position] = ended.item
      sink.add(ended, job)
    }
  }

  const limit = options.maxConcurrency ?? options.concurrency?.maxConcurrency ?? DEFAULT_CONCURRENCY
  await Promise.all(Array.from({ length: Math.min(limit, plan.pairs.length) }, work))
  return items.filter(Boolean)
}
