import { BitfabError } from "@bitfab/core"
import { type TraceRecord, toPlainRecords } from "@bitfab/core/integration"
import { ItemTimeoutError } from "../../errors"
import { failItem } from "../../item/blank-item"
import { type Conversation, whyStopped } from "../../item/conversation"
import { ItemEngine } from "../../item/item-engine"
import type { ItemJob } from "../../item/item-runner"
import { connectionsSettled } from "../../network/index"
import { findPipeline, type Pipeline } from "../../registry/pipeline"
import { registeredOptions } from "../../registry/registered-options"
import { toRootFunction } from "../../root-function"
import { watchErrors } from "../../run/process-events"
import { ItemClock } from "../../seal/item-clock"
import type { Seal } from "../../seal/seal"
import type { ReplayOptions } from "../../types/options"
import type { Observer } from "../against/observer"
import { describeFailure } from "../describe-failure"
import { loadPlainRegistry, loadRegistry, type RegisterTransform } from "../load-registry"
import { exitWhenDrained, type Send } from "../process/channel"
import { ProcessSeal } from "../threads/process-seal"
import { DEFAULT_ITEM_TIMEOUT_MS, type FromItemProcess, type ToItemProcess } from "./messages"
import { packItem } from "./pack-item"

type Order<Type> = Extract<ToItemProcess, { type: Type }>
type Ended = Extract<FromItemProcess, { type: "ended" }>

/** The app loads a little before the original started, as it once did, so that time never runs back. */
const LOADING_LEAD_MS = 10_000

interface LoadedApp {
  pipeline: Pipeline
  options: ReplayOptions
  seal: Seal
  observer: Observer | undefined
}

function nextOrder<Type extends ToItemProcess["type"]>(type: Type): Promise<Order<Type>> {
  return new Promise((resolve) => {
    process.on("message", function hear(order: Order<Type>) {
      if (order.type !== type) return
      process.off("message", hear)
      resolve(order)
    })
  })
}

async function loadApp(
  { setup, startedAtUs }: Order<"load">,
  registerTransform: RegisterTransform | undefined,
): Promise<LoadedApp> {
  const observer = setup.side && (await import("../against/observer")).startObserver(setup.side)
  const seal = new ProcessSeal(setup.options)
  const startMs = setup.options.clock === "live" ? null : startedAtUs && startedAtUs / 1000
  const clock = startMs && new ItemClock(startMs - LOADING_LEAD_MS)
  if (clock) seal.strays.dateMs = (realMs) => clock.read(realMs)
  const registry = setup.isPlain
    ? await loadPlainRegistry(setup.flags)
    : await loadRegistry(setup.flags, registerTransform)
  const pipeline = findPipeline(registry, setup.pipeline)
  const registered = await seal.aside(() => registeredOptions(pipeline, { params: setup.params }))
  await connectionsSettled()
  const options = { ...registered, ...setup.options }
  // The process may now wait long for its turn, while the app's timers run.
  if (startMs) seal.strays.dateMs = () => Math.floor(startMs)
  seal.start(pipeline.client, options)
  return { pipeline, options, seal, observer }
}

/** Calls `halt`, with the reason, if the item has to be stopped from outside its own function. */
function watchForHalt(
  { item }: ItemJob,
  { itemTimeoutMs }: ReplayOptions,
  halt: (reason: unknown) => void,
): () => void {
  const stopWatchingErrors = watchErrors((error) => {
    failItem(item, "trace", error)
    halt(new BitfabError("The app threw an error that nothing caught."))
  })
  const onIdle = (): void =>
    halt(new BitfabError("The item awaits a promise that nothing will settle."))
  process.once("beforeExit", onIdle)
  const timeout = new ItemTimeoutError(DEFAULT_ITEM_TIMEOUT_MS)
  const timer = itemTimeoutMs ? undefined : setTimeout(halt, timeout.timeoutMs, timeout).unref()
  return () => {
    stopWatchingErrors()
    process.off("beforeExit", onIdle)
    clearTimeout(timer)
  }
}

async function runItem(
  { pipeline, options, seal, observer }: LoadedApp,
  job: ItemJob,
  conversation: Conversation,
  halted: Promise<unknown>,
): Promise<Ended> {
  const { client, traceFunctionKey, fn } = pipeline
  const root = toRootFunction(client, traceFunctionKey, fn)
  const records: TraceRecord[] = []
  const engine = new ItemEngine(client, root, options, {
    seal,
    isAlone: true,
    exporter: { add: (record) => void records.push(record) },
    halted,
    graders: observer?.graders,
  })
  const { item, trace, hasAskedModel } = await seal.aside(() => engine.run(job, conversation))
  await trace?.close()
  return {
    type: "ended",
    item: packItem(item, client.codec),
    records: toPlainRecords(records),
    hasAskedModel,
    stays: job.hasNextTurn && !whyStopped(item, job.recording),
  }
}

/** All that an item's process does: it loads the app, runs one item or one conversation, and ends. */
export async function serveItem(
  send: Send<FromItemProcess>,
  registerTransform: RegisterTransform | undefined,
): Promise<void> {
  process.channel?.ref()
  const loading = nextOrder("load")
  let running = nextOrder("run")
  process.on("message", ({ type }: ToItemProcess) => type === "ping" && send({ type: "pong" }))
  const fail = (error: unknown): Promise<never> =>
    send({ type: "failed", reason: describeFailure(error) }).then(exitWhenDrained)
  let stopWatching = watchErrors(fail)
  try {
    const app = await loadApp(await loading, registerTransform)
    const observe = async (ended?: Ended): Promise<void> => {
      const observation = app.observer?.observe(app.pipeline, ended)
      if (observation) await send({ type: "observed", observation })
    }
    await observe()
    await send({ type: "loaded" })
    const conversation: Conversation = { items: [] }
    for (;;) {
      const { job } = await running
      running = nextOrder("run")
      stopWatching()
      // With the channel out of the way, an item that has nothing left to wait for is noticed.
      process.channel?.unref()
      const halted = new Promise((halt) => {
        stopWatching = watchForHalt(job, app.options, halt)
      })
      const ended = await runItem(app, job, conversation, halted)
      await observe(ended)
      if (ended.stays) {
        stopWatching()
        stopWatching = watchErrors(fail)
        process.channel?.ref()
        const clock = conversation.mocks?.clock
        if (clock) app.seal.strays.dateMs = (realMs) => clock.read(realMs)
      }
      await send(ended)
      if (!ended.stays) await app.seal.aside(exitWhenDrained)
    }
  } catch (error) {
    await fail(error)
  }
}
