import { errorMessage } from "@bitfab/core"
import { ReplayError } from "../errors"
import { INTERRUPT_TIMEOUT_MS, interruptNotice } from "../output/interrupt-notice"
import { warn } from "../output/warn"
import { settlesWithin } from "../timing"
import type {
  ReplayExperiment,
  ReplayInterruptSignal,
  ReplayItem,
  ReplayResult,
} from "../types/results"
import { type BaseSide, nextRuns } from "./confirm-against-base"
import { ItemStore } from "./item-store"
import type { Pair } from "./plan"
import { watchProcess } from "./process-events"
import { Progress } from "./progress"
import { type ReplayContext, runItems } from "./run-items"
import { Spending } from "./spending"

const HEARTBEAT_MS = 60_000

function warnOfUnreadBranches(items: ReplayItem[]): void {
  const unread = items.filter((item) => item.dbBranchAccessed === false).length
  if (unread === 0) return
  warn(
    `${unread} item(s) never read their branch's databaseUrl, so any query went to the usual database. Connect with getCurrentReplayBranch()?.databaseUrl.`,
  )
}

/** Sees an experiment through from its start to "completed", or else to "interrupted". */
export class ExperimentRun {
  readonly #progress: Progress
  readonly #store: ItemStore
  readonly #spending: Spending | undefined
  /** Why no more items may start. */
  #stop: { cause: unknown } | undefined
  readonly #identity: { experimentId: string; shard?: { index: number; count: number } }
  /** No item starts while a signal is being handled. */
  #pause: Promise<unknown> | undefined

  constructor(
    readonly context: ReplayContext,
    readonly experiment: ReplayExperiment,
    readonly base?: BaseSide,
  ) {
    const { client, http, plan, options } = context
    const { experimentId } = experiment
    this.#identity = { experimentId, shard: options.shard }
    this.#progress = new Progress(plan, options)
    this.#store = new ItemStore(client, http, experimentId, (ended) => {
      this.#spending?.add(ended)
      this.#progress.itemFinished(ended.item)
    })
    this.#spending = options.maxCostUsd ? new Spending(http, options.maxCostUsd) : undefined
  }

  async finish(): Promise<ReplayResult> {
    try {
      return await this.#complete(await this.#runWatched())
    } catch (error) {
      await this.#markInterrupted()
      throw error
    }
  }

  async #runWatched(): Promise<ReplayItem[]> {
    const { http, plan, options } = this.context
    const heartbeat = setInterval(() => {
      // The next beat makes up for a lost one.
      http.request("POST /replay/heartbeat", this.#identity).catch(() => {})
    }, HEARTBEAT_MS)
    heartbeat.unref?.()
    const unwatch = watchProcess((signal) => {
      const handling = this.#interrupt(signal)
      this.#pause = handling
      return handling
    })
    try {
      this.#progress.notify(options.onExperimentStart, { ...this.experiment })
      const items = await this.#runAndStore(plan.pairs)
      if (this.base) await this.#confirm(this.base)
      await this.#progress.callbacksEnded()
      await this.#pause
      return [...plan.carriedOver, ...items]
    } finally {
      clearInterval(heartbeat)
      unwatch()
    }
  }

  async #runAndStore(pairs: Pair[]): Promise<ReplayItem[]> {
    const context = { ...this.context, plan: { ...this.context.plan, pairs } }
    const items = await runItems(context, {
      mayStart: () => this.#mayStart(),
      mayGoOn: () => this.#mayGoOn(),
      started: (job) => this.#progress.itemStarted(job),
      add: (ended, job) => this.#store.add(ended, job.batchSize),
    })
    await this.#store.drained()
    return items
  }

  async #confirm(base: BaseSide): Promise<void> {
    const hasStopped = (): boolean => Boolean(this.#stop ?? this.#store.failure)
    try {
      while (!hasStopped()) {
        const pairs = await nextRuns(this.context, this.#identity, base)
        if (pairs.length === 0) break
        this.#progress.extend(pairs.length)
        await this.#runAndStore(pairs)
      }
      // A base that loaded the head's code in its last run is found out only now.
      base.runner.check?.()
    } catch (cause) {
      this.#stop ??= { cause }
    }
  }

  async #mayStart(): Promise<boolean> {
    await this.#store.hasRoom()
    try {
      if (this.#spending) await this.#store.drained().then(() => this.#spending?.check())
      this.context.runner.check?.()
      this.base?.runner.check?.()
    } catch (cause) {
      this.#stop ??= { cause }
    }
    await this.#pause
    return !this.#stop && !this.#store.failure
  }

  async #mayGoOn(): Promise<boolean> {
    await this.#store.hasRoom()
    await this.#pause
    return !this.#store.failure
  }

  async #complete(items: ReplayItem[]): Promise<ReplayResult> {
    const { http, plan, options } = this.context
    try {
      const stop = this.#store.failure ?? this.#stop
      if (stop) throw stop.cause
      await this.#spending?.count()
      const completed = await http.request("POST /replay/complete", this.#identity, { retries: 3 })
      for (const item of items) {
        if (item.traceId && !item.carriedOver) item.tokens = completed.tokens[item.traceId] ?? null
      }
      warnOfUnreadBranches(items)
      const shards = options.shard && { remainingShards: completed.remainingShards }
      return { items, attempts: plan.attempts, ...this.experiment, ...shards }
    } catch (cause) {
      throw new ReplayError(
        `Experiment ${this.experiment.experimentId} could not be completed, and can be resumed. ${errorMessage(cause)}`,
        { ...this.experiment, items, cause },
      )
    }
  }

  /** Resolves to whether the signal should go on to end the process. */
  async #interrupt(signal: ReplayInterruptSignal): Promise<boolean> {
    const { onInterrupt } = this.context.options
    const marking = this.#markInterrupted()
    // Items that have run by then should not have to run again.
    const stored = marking.then(() => this.#store.drained())
    await settlesWithin(stored, INTERRUPT_TIMEOUT_MS)
    const markedInterrupted = await marking
    if (!onInterrupt) {
      process.stderr.write(`${interruptNotice(this.experiment.experimentId, markedInterrupted)}\n`)
      return true
    }
    try {
      await onInterrupt({ ...this.experiment, signal, markedInterrupted })
    } catch (error) {
      warn(`onInterrupt threw: ${errorMessage(error)}`)
    }
    return false
  }

  #markInterrupted(): Promise<boolean> {
    return this.context.http
      .request("POST /replay/interrupt", this.#identity, { timeoutMs: INTERRUPT_TIMEOUT_MS })
      .then(
        () => true,
        () => false,
      )
  }
}
