import { ItemEngine } from "../item/item-engine"
import type { ItemRunner } from "../item/item-runner"
import { warn } from "../output/warn"
import type { Pipeline } from "../registry/pipeline"
import { toRootFunction } from "../root-function"
import { concurrencyOf } from "../run/run-items"
import type { Seal } from "../seal/seal"
import type { ReplayOptions } from "../types/options"
import type { Flags } from "./flags"
import type { Launch } from "./isolation/item-process"
import { type Isolation, ItemProcesses } from "./isolation/item-processes"
import type { LoadedCode } from "./loaded-code"
import type { Send } from "./process/channel"

/** The worker, once it has loaded the app. */
export interface LoadedWorker {
  pipeline: Pipeline
  flags: Flags
  params: Record<string, unknown>
  seal: Seal
  launch: Launch
  code: LoadedCode
  /** Whether Node would have loaded the app in the same way without tsx. */
  isPlain(): boolean
  send: Send
}

/** A debugger is attached to this process, so its breakpoints are met only here. */
function isDebugged(): boolean {
  return process.getBuiltinModule("node:inspector").url() !== undefined
}

/** What an item's process needs to load the app as this one did. */
export function isolationOf(
  { pipeline, flags, params, launch, code, isPlain, send }: LoadedWorker,
  given: ReplayOptions,
): Isolation {
  const { mock, mockMatch, mockIgnore, reuseModels, network, clock, itemTimeoutMs } = given
  const setup = {
    flags: { registry: flags.registry, transform: flags.transform },
    isPlain: isPlain(),
    pipeline: pipeline.name,
    params,
    options: { mock, mockMatch, mockIgnore, reuseModels, network, clock, itemTimeoutMs },
  }
  return { launch, client: pipeline.client, setup, code, send }
}

/** Where the items run, and the options that go with that. */
export function chooseRunner(
  worker: LoadedWorker,
  given: ReplayOptions,
): { runner: ItemRunner; options: ReplayOptions } {
  const { pipeline, seal } = worker
  const { client, traceFunctionKey, fn } = pipeline
  const isolates = given.concurrency?.primitive !== "async" && !given.dryRun
  if (isolates && !isDebugged()) {
    const isolation = isolationOf(worker, given)
    return { runner: new ItemProcesses(isolation, concurrencyOf(given)), options: given }
  }
  if (isolates) warn("A debugger is listening, so the items run in its process, one at a time.")
  const options = isolates ? { ...given, maxConcurrency: 1 } : given
  const root = toRootFunction(client, traceFunctionKey, fn)
  return { runner: new ItemEngine(client, root, options, { seal, isAlone: isolates }), options }
}
