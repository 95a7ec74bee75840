import type { FinishedSpan, TraceRun, Tracer } from "@bitfab/core"
import { ItemTimeoutError } from "../errors"
import { ItemMocks, type MockSettings } from "../mocking/item-mocks"
import type { RootFunction } from "../root-function"
import { settlesWithin } from "../timing"
import type { ReplayOptions } from "../types/options"
import { failItem } from "./blank-item"
import { expiredLeaseError, type ItemAttachment, toBranch } from "./current-branch"
import { endRun } from "./end-run"
import { type Graders, replayedSpans } from "./graders"
import type { ItemJob } from "./item-runner"
import type { PreparedInputs } from "./prepare-inputs"

/** What every item of one replay shares. */
interface AttemptContext {
  client: Tracer
  root: RootFunction
  options: ReplayOptions
  mockSettings: MockSettings
  graders: Graders
}

/** One call of the user's function, under its own trace and mocks. */
export class Attempt {
  readonly run: TraceRun
  readonly #mocks: ItemMocks
  /** Kept only for graders. */
  readonly #spans: FinishedSpan[] = []
  #spanCount = 0

  constructor(
    readonly context: AttemptContext,
    readonly job: ItemJob,
  ) {
    const { client, mockSettings, graders } = context
    const { item, recording, branch, experimentId } = job
    const spanId = recording.rootSpanId as string
    this.#mocks = new ItemMocks(recording, client.codec, mockSettings)
    this.run = client.createRun({
      experimentId,
      source: { traceId: item.originalTraceId, spanId, attempt: item.attempt },
      attachment: { replayBranch: branch && toBranch(branch.lease, item) } satisfies ItemAttachment,
      interceptor: (call) => this.#mocks.intercept(call),
      onSpan: (span) => {
        this.#spanCount++
        this.#mocks.noteSpan(span)
        if (!graders.isEmpty) this.#spans.push(span)
      },
    })
  }

  async execute({ args, masked }: PreparedInputs): Promise<void> {
    const { item, branch } = this.job
    const expiresAtMs = performance.now() + (branch?.expiresInMs ?? 0)
    await this.#call(args)
    // Whatever it returned or threw may come from having lost its database.
    if (item.dbBranchAccessed && performance.now() >= expiresAtMs) {
      failItem(item, "replay", expiredLeaseError(item))
    }
    item.fidelity = this.#mocks.report(masked)
    if (this.#mocks.firstMiss) failItem(item, "miss", this.#mocks.firstMiss)
  }

  async grade(): Promise<void> {
    const { item, recording } = this.job
    const { graders } = this.context
    if (graders.isEmpty || item.errorKind === "miss") return
    // A run that crashed must not pass a grader by what it never got round to doing.
    const replayed = item.errorKind ? undefined : replayedSpans(this.#spans, this.#mocks)
    item.graderResults = await graders.grade(recording, replayed)
  }

  async #call(args: unknown[]): Promise<void> {
    const { item } = this.job
    const { itemTimeoutMs } = this.context.options
    const startedMs = performance.now()
    const result = this.run.enter(() => this.context.root(args))
    const inTime = await settlesWithin(result, itemTimeoutMs)
    item.durationMs = Math.round(performance.now() - startedMs)
    if (!inTime) return failItem(item, "replay", this.#cutOff())
    try {
      item.result = await result
    } catch (error) {
      failItem(item, "trace", error)
    }
    const leftMs = itemTimeoutMs && Math.max(itemTimeoutMs - item.durationMs, 1)
    const ended = await endRun(this.run, () => this.#spanCount, leftMs)
    if (!ended && itemTimeoutMs) this.#cutOff()
  }

  #cutOff(): Error {
    const timeout = new ItemTimeoutError(this.context.options.itemTimeoutMs as number)
    this.#mocks.block(timeout)
    this.run.abandon(timeout)
    return timeout
  }
}
