import { HttpClient } from "@bitfab/api"
import type { Tracer } from "@bitfab/core"
import type { ItemRunner } from "../item/item-runner"
import { writeResultFile } from "../output/serialize-result"
import type { ReplayOptions } from "../types/options"
import type { ReplayResult } from "../types/results"
import type { BaseSide } from "./confirm-against-base"
import { ExperimentRun } from "./experiment-run"
import { lightFetch } from "./light-fetch"
import { planReplay } from "./plan"
import { Progress } from "./progress"
import type { RunFacts } from "./run-identity"
import { type ReplayContext, runItems } from "./run-items"

interface Replay {
  client: Tracer
  traceFunctionKey: string
  options: ReplayOptions
  /** What a resume or another shard must share with this run, besides its options. */
  facts?: RunFacts
  against?: BaseSide
}

async function dryRun(context: ReplayContext): Promise<ReplayResult> {
  const progress = new Progress(context.plan, context.options)
  const items = await runItems(context, {
    mayStart: async () => true,
    mayGoOn: async () => true,
    started: (job) => progress.itemStarted(job),
    add: ({ item }) => progress.itemFinished(item),
  })
  await progress.callbacksEnded()
  return { items, attempts: context.plan.attempts, experimentId: null, experimentUrl: null }
}

/** A whole replay, wherever `runner` runs its items. */
export async function runReplayWith(
  runner: ItemRunner,
  { client, traceFunctionKey, options, facts, against }: Replay,
): Promise<ReplayResult> {
  const http = new HttpClient({ connection: client.connection, fetch: lightFetch })
  // Traces that this process has just recorded or seeded are among those to select from.
  await client.flush()
  const plan = await planReplay(http, traceFunctionKey, options, { facts, against })
  const context: ReplayContext = { client, http, runner, options, plan }
  const result = await (plan.experiment
    ? new ExperimentRun(context, plan.experiment, against).finish()
    : dryRun(context))
  await writeResultFile(result)
  return result
}
