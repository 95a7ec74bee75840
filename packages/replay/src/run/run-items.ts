import type { HttpClient } from "@bitfab/api"
import type { Tracer } from "@bitfab/core"
import { blankItem, failItem } from "../item/blank-item"
import type { EndedItem, ItemJob, ItemPlace, ItemRunner } from "../item/item-runner"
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

export function concurrencyOf({ maxConcurrency, concurrency }: ReplayOptions): number {
  return maxConcurrency ?? concurrency?.maxConcurrency ?? DEFAULT_CONCURRENCY
}

async function runJob(
  { http, plan }: ReplayContext,
  job: Job,
  place: ItemPlace | undefined,
): Promise<ItemToStore> {
  const { recording } = job
  const item = blankItem(job.source, job.attempt)
  let branch: ItemJob["branch"]
  try {
    if (recording instanceof Error || !place) throw recording
    branch = await leaseBranch(http, item, plan)
    const experimentId = plan.experiment?.experimentId
    const ended = await place.run({ item, recording, experimentId, branch })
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
  progress: Pick<Progress, "itemStarted">,
  sink: ItemSink,
): Promise<ReplayItem[]> {
  const { http, options, plan, runner } = context
  const jobs = feedRecordings(http, plan.pairs, options.dryRun ?? false)
  const items: ReplayItem[] = []
  // The SDK includes this module, and an app that only traces should not load the library.
  const { default: pLimit } = await import("p-limit")
  const inTurn = pLimit(concurrencyOf(options))

  async function start(job: Job, place: ItemPlace | undefined): Promise<boolean> {
    if (!(await sink.mayStart())) return false
    progress.itemStarted(job)
    const ended = await runJob(context, job, place)
    items[job.position] = ended.item
    sink.add(ended, job)
    return true
  }

  async function work(): Promise<void> {
    for await (const job of jobs) {
      const place =
        job.recording instanceof Error
          ? undefined
          : await (job.runner ?? runner).prepare(job.recording)
      const hasRun = await inTurn(start, job, place)
      place?.discard?.()
      if (!hasRun) return
    }
  }

  const workers = Math.min(inTurn.concurrency + runner.spares, plan.pairs.length)
  await Promise.all(Array.from({ length: workers }, work))
  return items.filter(Boolean)
}
