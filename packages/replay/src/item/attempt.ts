import type { FinishedSpan, TraceRun, TraceRunOptions, Tracer } from "@bitfab/core"
import { monotonicMs } from "@bitfab/core/integration"
import { ItemTimeoutError } from "../errors"
import { ItemMocks, type MockSettings } from "../mocking/item-mocks"
import type { RootFunction } from "../root-function"
import { guardsNetwork } from "../seal/network-rules"
import { patchGlobals } from "../seal/patch-globals"
import type { Seal } from "../seal/seal"
import type { Surroundings } from "../seal/surroundings"
import { settlesWithin, sleep } from "../timing"
import type { ReplayOptions } from "../types/options"
import { failItem } from "./blank-item"
import type { Conversation } from "./conversation"
import { expiredLeaseError } from "./current-branch"
import { endRun } from "./end-run"
import { type Grading, replayedSpans } from "./graders"
import type { ItemJob } from "./item-runner"
import { itemSurroundings } from "./item-surroundings"
import { PendingTimers } from "./pending-timers"
import type { PreparedInputs } from "./prepare-inputs"
import { isSameOutput } from "./same-output"

/** How long an item may go on after a miss. Its code may yet catch it, and meet further ones. */
const AFTER_MISS_MS = 5000
/** How long an item waits for the timers that it left behind. Later ones are mostly time-outs. */
const LEFT_TIMERS_MS = 2000
const POLL_MS = 10

/** What the process that runs the items gives them. */
export interface ItemHost {
  seal: Seal
  /** Only one item runs at a time, so calls that have lost their context are its own. */
  isAlone?: boolean
  /** Takes the item's records, in place of the tracer's delivery. */
  exporter?: TraceRunOptions["exporter"]
  /** Resolves if the item must stop at once, to the reason. */
  halted?: Promise<unknown>
  /** Grades the item, in place of the graders in the options. */
  graders?: Grading
}

/** What every item of one replay shares. */
export interface AttemptContext {
  client: Tracer
  root: RootFunction
  options: ReplayOptions
  host: ItemHost
  mockSettings: MockSettings
  graders: Grading
}

/** One call of the user's function, under its own trace and mocks. */
export class Attempt {
  readonly run: TraceRun
  readonly mocks: ItemMocks
  readonly #surroundings: Surroundings
  /** Kept only for graders. */
  readonly #spans: FinishedSpan[] = []
  readonly #timers = new PendingTimers()
  #spanCount = 0
  #rootSpan: FinishedSpan | undefined

  constructor(
    readonly context: AttemptContext,
    readonly job: ItemJob,
    readonly inputs: PreparedInputs,
    conversation: Conversation,
  ) {
    const { client, mockSettings, graders, host } = context
    const { item, recording, experimentId } = job
    this.mocks = new ItemMocks(recording, client.codec, mockSettings, conversation.mocks)
    for (const path of inputs.masked) this.mocks.log.masked.add(path)
    this.#surroundings = itemSurroundings(context, job, this.mocks, inputs.root)
    this.#surroundings.noteTimer = (timer) => this.#timers.add(timer)
    this.run = client.createRun({
      experimentId,
      source: { traceId: item.originalTraceId, spanId: inputs.root.id, attempt: item.attempt },
      conversation: item.turn ? conversation : undefined,
      attachment: this.#surroundings,
      exporter: host.exporter,
      interceptor: (call) => this.mocks.intercept(call),
      onSpan: (span) => {
        this.#spanCount++
        if (!span.parentId) this.#rootSpan = span
        this.mocks.noteSpan(span)
        if (!graders.isEmpty) this.#spans.push(span)
      },
    })
  }

  async execute(): Promise<void> {
    const { item, branch } = this.job
    const { seal, isAlone } = this.context.host
    const { log } = this.mocks
    const expiresAtMs = performance.now() + (branch?.expiresInMs ?? 0)
    const unwatch = seal.watch(log, isAlone ? this.#surroundings : undefined)
    const disown = isAlone && this.run.adopt("all")
    await this.#call()
    if (disown) disown()
    unwatch()
    this.#readRootSpan()
    // Whatever it returned or threw may come from having lost its database.
    if (item.dbBranchAccessed && performance.now() >= expiresAtMs) {
      failItem(item, "replay", expiredLeaseError(item))
    }
    item.fidelity = this.mocks.report()
    if (log.firstMiss) failItem(item, "miss", log.firstMiss)
    if (item.error !== null) item.sameOutput = null
  }

  async grade(): Promise<void> {
    const { item, recording } = this.job
    const { graders } = this.context
    if (graders.isEmpty || item.errorKind === "miss") return
    // A run that crashed must not pass a grader by what it never got round to doing.
    const replayed = item.errorKind ? undefined : replayedSpans(this.#spans, this.mocks)
    item.graderResults = await graders.grade(recording, replayed)
  }

  async #call(): Promise<void> {
    const { root, options, host } = this.context
    const startedMs = performance.now()
    const result = this.run.enter(() => root(this.inputs.args))
    void this.#staySealed(result, patchGlobals(guardsNetwork(options)))
    const ended = this.#end(result, startedMs)
    const { log } = this.mocks
    void log.missed.then(async () => {
      if (!(await settlesWithin(ended, AFTER_MISS_MS))) this.#cutOff(log.firstMiss)
    })
    void host.halted?.then((reason) => this.#cutOff(reason))
    await ended
  }

  /** Code that is cut off, or that waits on a timer, may still run after the replay has ended. */
  async #staySealed(result: Promise<unknown>, release: () => void): Promise<void> {
    await result.catch(() => {})
    while (this.#timers.hasAnyDueBy(Number.POSITIVE_INFINITY)) {
      await sleep(POLL_MS, { keepsProcessAlive: false })
    }
    release()
  }

  /** Waits for the function, and then for the calls that it left running. */
  async #end(result: Promise<unknown>, startedMs: number): Promise<void> {
    const { item } = this.job
    const { itemTimeoutMs } = this.context.options
    const timeOut = (): void => this.#cutOff(new ItemTimeoutError(itemTimeoutMs as number))
    const { blocked } = this.mocks
    if (!(await settlesWithin(Promise.race([result, blocked]), itemTimeoutMs))) timeOut()
    item.durationMs = Math.round(performance.now() - startedMs)
    if (this.mocks.blockedBy) {
      if (item.error === null) failItem(item, "replay", this.mocks.blockedBy)
      return
    }
    try {
      item.result = await result
    } catch (error) {
      failItem(item, "trace", error)
    }
    const timersEndMs = monotonicMs() + LEFT_TIMERS_MS
    while (!this.mocks.blockedBy && this.#timers.hasAnyDueBy(timersEndMs)) await sleep(POLL_MS)
    const leftMs = itemTimeoutMs && Math.max(itemTimeoutMs - item.durationMs, 1)
    const ended = await endRun(this.run, () => this.#spanCount, leftMs)
    if (!ended && itemTimeoutMs) timeOut()
  }

  #cutOff(reason: unknown): void {
    this.mocks.block(reason)
    this.run.abandon(reason)
  }

  /** The trace knows more than the function's result does, such as that its stream broke off. */
  #readRootSpan(): void {
    const { item } = this.job
    const { codec } = this.context.client
    const { output, error } = this.#rootSpan ?? {}
    item.output = output && codec.decode(output)
    item.sameOutput = isSameOutput(codec, this.mocks.matcher.fresh, this.inputs.root, output)
    if (error !== undefined && item.error === null) failItem(item, "trace", new Error(error))
  }
}
