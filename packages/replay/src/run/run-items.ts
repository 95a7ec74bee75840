import type { HttpClient } from "@bitfab/api"
import type { Tracer } from "@bitfab/core"
import type { EndedItem, ItemPlace, ItemRunner } from "../item/item-runner"
import type { ReplayOptions } from "../types/options"
import type { ReplayItem } from "../types/results"
import type { ReplayPlan } from "./plan"
import { feedRecordings, type Job } from "./recording-feed"
import { groupTurns, runTurns, type Turns } from "./run-turns"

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

export interface ItemSink {
  /** Resolves when another item or conversation may start, or to false if none should. */
  mayStart(): Promise<boolean>
  /** The same for a conversation's next turn. The cost cap lets a conversation finish. */
  mayGoOn(): Promise<boolean>
  started(job: Job): void
  add(ended: ItemToStore, job: Job): void
}

export function concurrencyOf({ maxConcurrency, concurrency }: ReplayOptions): number {
  return maxConcurrency ?? concurrency?.maxConcurrency ?? DEFAULT_CONCURRENCY
}

/** Runs the plan's pairs, a few at a time, and returns those that ran, in the plan's order. */
export async function runItems(context: ReplayContext, sink: ItemSink): Promise<ReplayItem[]> {
  const { http, options, plan, runner } = context
  const groups = groupTurns(plan.pairs)
  const firsts = groups.map(([first]) => first)
  const jobs = feedRecordings(http, firsts, options.dryRun ?? false)
  const items: ReplayItem[][] = []
  // The SDK includes this module, and an app that only traces should not load the library.
  const { default: pLimit } = await import("p-limit")
  const inTurn = pLimit(concurrencyOf(options))

  async function start(job: Job, place: ItemPlace | undefined): Promise<boolean> {
    if (!(await sink.mayStart())) return false
    const turns = groups[job.position] as Turns
    items[job.position] = await runTurns(context, { turns, first: job, place }, sink)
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

  const workers = Math.min(inTurn.concurrency + runner.spares, groups.length)
  await Promise.all(Array.from({ length: workers }, work))
  return items.flat()
}
