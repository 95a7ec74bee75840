import { HttpClient } from "@bitfab/api"
import type { Tracer, UserFunction } from "@bitfab/core"
import { ItemEngine } from "./item/item-engine"
import { writeResultFile } from "./output/serialize-result"
import { toRootFunction } from "./root-function"
import { ExperimentRun } from "./run/experiment-run"
import { lightFetch } from "./run/light-fetch"
import { planReplay } from "./run/plan"
import { Progress } from "./run/progress"
import { type ReplayContext, runItems } from "./run/run-items"
import type { ReplayOptions } from "./types/options"
import type { ReplayResult } from "./types/results"
import { validateReplayOptions } from "./validate-options"

async function dryRun(context: ReplayContext): Promise<ReplayResult> {
  const progress = new Progress(context.plan, context.options)
  const items = await runItems(context, progress, {
    mayStart: async () => true,
    add: ({ item }) => progress.itemFinished(item),
  })
  await progress.callbacksEnded()
  return { items, attempts: context.plan.attempts, experimentId: null, experimentUrl: null }
}

/**
 * Runs `fn` on the inputs of recorded traces, with mocked calls answered from each recording, and
 * stores the runs as an experiment. An item that fails never rejects the promise.
 */
export async function replay<TReturn>(
  client: Tracer,
  traceFunctionKey: string,
  fn: UserFunction<TReturn | Promise<TReturn>>,
  options: ReplayOptions = {},
): Promise<ReplayResult<TReturn>> {
  const root = toRootFunction(client, traceFunctionKey, fn)
  validateReplayOptions(options)
  const runner = new ItemEngine(client, root, options)
  const http = new HttpClient({ connection: client.connection, fetch: lightFetch })

  // Traces that this process has just recorded or seeded are among those to select from.
  await client.flush()
  const plan = await planReplay(http, traceFunctionKey, options)
  const context: ReplayContext = { client, http, runner, options, plan }
  const result = await (plan.experiment
    ? new ExperimentRun(context, plan.experiment).finish()
    : dryRun(context))
  await writeResultFile(result)
  return result as ReplayResult<TReturn>
}
