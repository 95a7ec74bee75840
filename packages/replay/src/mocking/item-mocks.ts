import type { RecordedSpan, Recording } from "@bitfab/api"
import type { Answer, FinishedSpan, InterceptedCall, Interception, ValueCodec } from "@bitfab/core"
import { findMasks, isAction, isMarked, recordedSpan, toPolicy } from "@bitfab/core/integration"
import { MockMissError } from "../errors"
import type { ItemClock } from "../seal/item-clock"
import { grantPermission, permissionOf } from "../seal/permissions"
import { isUnexecutedCase } from "../seeding/unexecuted-case"
import type { MockStrategy } from "../types/options"
import type { MockOverrideResolver } from "../types/overrides"
import type { FidelityMiss, ReplayFidelity } from "../types/results"
import { coverDescendants, type RecordedCall } from "./call-pool"
import {
  explainAsyncAnswer,
  explainFlawedRecording,
  explainMissingState,
  explainOverrun,
  explainUnanswerable,
  explainUnexecutedCase,
  type MissExplanation,
  toCall,
  toMiss,
} from "./explain-miss"
import { explainUnmatched } from "./explain-unmatched"
import { fallbackOf } from "./fallback"
import { FidelityLog } from "./fidelity-log"
import { LiveModelCalls } from "./live-model-calls"
import { Matcher, type MatchOptions } from "./matcher"
import { NoOriginalOutputError, overrideContext } from "./override-context"
import { NO_MOCK_OVERRIDE, resolveOverrides, whenSettled } from "./overrides"
import { ReadPairing } from "./read-pairing"
import { errorDetailOf, flawOf, kindOf, recordedAnswer } from "./recorded-answer"
import { depthFirst, displayName } from "./recorded-calls"
import { SettlingOrder } from "./settling-order"
import { UnusedCalls } from "./unused-calls"

export interface MockSettings extends MatchOptions {
  mock: MockStrategy
  reuseModels?: boolean
  overrides: readonly MockOverrideResolver[]
}

/** A call, with what the recording has for it. */
interface Pairing {
  call: InterceptedCall
  counterpart: RecordedCall | undefined
  /** It is a model call that is not mocked, and its counterpart has the very same request. */
  isRepeat: boolean
}

/** Decides every child call of one item. */
export class ItemMocks {
  readonly log: FidelityLog
  readonly matcher: Matcher
  /** Set while the item runs on the recorded clock. */
  clock: ItemClock | undefined
  /** Set by `block`, which also resolves `blocked`. */
  blockedBy: unknown
  readonly blocked: Promise<void>
  readonly #reads: ReadPairing
  readonly #unused: UnusedCalls
  readonly #order = new SettlingOrder()
  readonly #liveModels = new LiveModelCalls()
  /** The recording of each mocked call, by the id of the call's span. */
  readonly #answered = new Map<string | undefined, RecordedCall>()
  /** Streams whose recording ended early. Reading past that end is reported as this miss. */
  readonly #cutShort = new Map<string | undefined, FidelityMiss>()
  #onBlock: (() => void) | undefined

  constructor(
    readonly recording: Recording,
    readonly codec: ValueCodec,
    readonly settings: MockSettings,
    /** Those of the turn before, in a conversation that is replayed whole. */
    readonly earlier?: ItemMocks,
  ) {
    this.log = new FidelityLog(recording.traceId, earlier?.log)
    this.matcher = new Matcher(recording, codec, settings, earlier?.matcher)
    this.blocked = new Promise((resolve) => {
      this.#onBlock = resolve
    })
    this.#reads = new ReadPairing(this.matcher)
    this.#unused = new UnusedCalls(this.matcher.recorded)
  }

  get hasStopped(): boolean {
    return (this.blockedBy ?? this.log.firstMiss) !== undefined
  }

  intercept(call: InterceptedCall): Interception {
    // Code that retries for ever would never let the item end, so its call is left waiting.
    if (this.log.isFull && call.declared === "promise") return new Promise(() => {})
    if (this.blockedBy) throw this.blockedBy
    if (call.state) return this.#startingState(call)
    const pairing = this.#pair(call)
    return whenSettled(this.#override(pairing), (value) => this.#decide(pairing, value))
  }

  /** From now on every traced call throws this, and none runs. */
  block(error: unknown): void {
    this.blockedBy ??= error
    this.#onBlock?.()
  }

  noteSpan(span: FinishedSpan): void {
    if (!span.parentId) return
    this.#unused.tally(span).made++
    if (!this.matcher.recorded.named(span).isOwn) {
      this.matcher.fresh.noteValue(span.output?.json, "in")
    }
    const overrun = span.error !== undefined && this.#cutShort.get(span.id)
    if (overrun) this.log.miss(overrun)
  }

  /** Called once, when the item ends. */
  report(): ReplayFidelity {
    if (this.#liveModels.any) this.log.wentOut()
    return this.log.report(this.#unused.list(this.recording, this.hasStopped))
  }

  /** The recorded calls that a mocked span stood in for, as if the replay had made them. */
  skippedBeneath(span: FinishedSpan): RecordedSpan[] {
    const counterpart = this.#answered.get(span.id)
    return depthFirst(counterpart?.children ?? []).map(({ call: { span: recorded } }) => ({
      ...recorded,
      parentId: recorded.parentId === counterpart?.span.id ? span.id : recorded.parentId,
      mocked: true,
    }))
  }

  #isMocked({ mockOnReplay, unanswerable, modelRequest }: InterceptedCall): boolean {
    const { mock, reuseModels } = this.settings
    if (reuseModels && modelRequest) return false
    if (mock !== "all") return mock === "marked" && isMarked(mockOnReplay)
    return toPolicy(mockOnReplay).effect !== "pure" && !(unanswerable && mockOnReplay === false)
  }

  /** Live calls claim too, or a mocked call after one would be handed the earlier result. */
  #pair(call: InterceptedCall): Pairing {
    const { matcher } = this
    const changesTools = this.settings.mock === "none" || this.settings.overrides.length > 0
    const repeated = this.#isMocked(call) ? undefined : matcher.claimSameRequest(call, changesTools)
    const isRead = toPolicy(call.mockOnReplay).effect === "read" && call.type !== "llm"
    const counterpart = repeated ?? (isRead ? this.#reads.claim(call) : matcher.claim(call))
    if (counterpart && call.span) {
      recordedSpan(call.span)?.setData("original_span_id", counterpart.span.id)
    }
    if (isMarked(call.mockOnReplay)) {
      matcher.fresh.noteValue(call.input.json, "out")
      this.#unused.tally(call).isAction = isAction(call)
    }
    if (isAction(call)) {
      this.#reads.noteWrite(counterpart)
      if (!counterpart) this.log.newAction(toCall(call))
    }
    this.#liveModels.noteCall(call)
    return { call, counterpart, isRepeat: repeated !== undefined }
  }

  #override(pairing: Pairing): unknown {
    const { call, counterpart } = pairing
    const context = overrideContext(call, counterpart?.span.id, () => {
      const flaw = counterpart && flawOf(counterpart.span, this.recording)
      if (counterpart && !flaw) return recordedAnswer(this.codec, counterpart.span)
      throw new NoOriginalOutputError(this.#explain(call, flaw))
    })
    const override = resolveOverrides(this.settings.overrides, context)
    if (!(override instanceof Promise)) return override
    return this.#mayWait(pairing, override).catch((error: unknown) => {
      throw error instanceof NoOriginalOutputError ? this.#miss(call, error.explanation) : error
    })
  }

  /** A synchronous call that waited for its answer would hand its caller a promise. */
  #mayWait<T>(pairing: Pairing, answer: Promise<T>): Promise<T> {
    const { call } = pairing
    const returnsValue = call.declared === "value" && this.#recordedKind(pairing) === "value"
    // A framework awaits its tools, whatever they return.
    if (call.tool || !(returnsValue || call.declared === "generator")) return answer
    answer.catch(() => {})
    throw this.#miss(call, explainAsyncAnswer(call))
  }

  /** Any recording of the name shows whether the function hands back a promise or a stream. */
  #recordedKind({ call, counterpart }: Pairing): Answer["kind"] {
    return kindOf((counterpart ?? this.matcher.recorded.named(call).all.calls[0])?.span)
  }

  /** State is answered under every strategy: the live one has moved on since the original. */
  #startingState(call: InterceptedCall): Answer | undefined {
    if (call.unanswerable) {
      if (!call.mockOnReplay) return void this.log.wentOut()
      throw this.#miss(call, explainMissingState(call, call.unanswerable))
    }
    const counterpart =
      this.matcher.claim(call) ??
      (call.state?.pairsInOrder ? this.matcher.claimNext(call) : undefined)
    if (!counterpart) return undefined
    this.#unused.tally(call).accountedFor++
    const { span } = counterpart
    if (call.state?.carriesOver && this.#wasInEarlierTurn(span)) {
      counterpart.state = "covered"
      return undefined
    }
    const flaw = flawOf(span, this.recording)
    if (flaw) {
      const reason = `The run started from a "${call.name}" whose recording ${flaw}.`
      return this.#startingState({ ...call, unanswerable: reason })
    }
    this.#noteMasks(span, "output", span.output)
    return recordedAnswer(this.codec, span)
  }

  /** Whether an earlier turn's original had this state too. Then it is the replay's to have kept. */
  #wasInEarlierTurn(state: RecordedSpan): boolean {
    const id = JSON.stringify(state.input)
    for (let turn = this.earlier; turn; turn = turn.earlier) {
      const { calls } = turn.matcher.recorded.named(state).all
      if (calls.some(({ span }) => JSON.stringify(span.input) === id)) return true
    }
    return false
  }

  #decide(pairing: Pairing, override: unknown): Interception {
    if (this.blockedBy) throw this.blockedBy
    const { call, counterpart, isRepeat } = pairing
    const isOverridden = override !== NO_MOCK_OVERRIDE
    const isMocked = isOverridden || this.#isMocked(call) || (isRepeat && this.settings.reuseModels)
    const tally = this.#unused.tally(call)
    if (isMocked || counterpart) tally.accountedFor++
    if (!isMocked) {
      if (isRepeat) this.log.counts.repeatedModelCalls++
      return this.#run(call)
    }

    tally.mocked = true
    const fallback = isOverridden ? undefined : fallbackOf(call)
    if (call.unanswerable && !fallback) {
      throw this.#miss(call, explainUnanswerable(call, call.unanswerable))
    }
    if (isOverridden) return this.#standIn(pairing, override)
    const flaw = counterpart && flawOf(counterpart.span, this.recording)
    if (counterpart && !flaw && !call.unanswerable) return this.#fromRecording(call, counterpart)

    if (fallback === "live") {
      this.#run(call)
      return void this.log.wentOut(call.type === "llm" ? undefined : toCall(call))
    }
    if (fallback) {
      const answer = whenSettled(fallback(), (value) => this.#standIn(pairing, value))
      return answer instanceof Promise ? this.#mayWait(pairing, answer) : answer
    }
    if (counterpart) coverDescendants(counterpart)
    throw this.#miss(call, this.#explain(call, flaw))
  }

  /** Lets the body run. After a miss the item has failed, so nothing more is spent or sent. */
  #run(call: InterceptedCall): undefined {
    const permission = permissionOf(call)
    if (permission && this.log.firstMiss) throw this.log.firstMiss
    this.log.counts.live++
    grantPermission(call)
    if (permission === "model") this.#liveModels.add(call)
    else if (permission) this.log.wentOut()
    else this.matcher.recorded.named(call).isOwn = true
  }

  #noteAnswer(call: InterceptedCall, counterpart: RecordedCall | undefined): void {
    this.log.counts.mocked++
    this.log.hasMockedWrite ||= isAction(call)
    if (!counterpart) return
    coverDescendants(counterpart)
    this.#answered.set(call.span?.id, counterpart)
  }

  #fromRecording(call: InterceptedCall, counterpart: RecordedCall): Interception {
    const { span } = counterpart
    this.#noteAnswer(call, counterpart)
    this.#noteMasks(span, "output", span.output)
    this.#noteMasks(span, "error", errorDetailOf(span)?.json)
    const answer = this.#refuseOverrun(call, span, recordedAnswer(this.codec, span))
    if (span.requestDigest === call.requestDigest) answer.replyText = span.replyText
    const endedAtUs = span.endedAtUs ?? 0
    const settle = (): Answer => {
      this.clock?.advanceTo(endedAtUs / 1000)
      return answer
    }
    const isPromised = answer.kind?.startsWith("promise") && !call.declared?.endsWith("generator")
    return isPromised ? this.#order.turnOf(endedAtUs).then(settle) : settle()
  }

  /** If the original's reader stopped early, a clean end here would be made up. */
  #refuseOverrun(call: InterceptedCall, span: RecordedSpan, answer: Answer): Answer {
    if (!span.outputPartial || "error" in answer) return answer
    const miss = toMiss(call, explainOverrun(call))
    this.#cutShort.set(call.span?.id, miss)
    return { ...answer, error: new MockMissError(miss) }
  }

  #standIn(pairing: Pairing, value: unknown): Answer {
    this.#noteAnswer(pairing.call, pairing.counterpart)
    this.log.assumed()
    return { source: "override", kind: this.#recordedKind(pairing), value }
  }

  #noteMasks(span: RecordedSpan, field: string, json: unknown): void {
    for (const path of findMasks(json)) this.log.masked.add(`${displayName(span)}.${field}.${path}`)
  }

  #explain(call: InterceptedCall, flaw: string | undefined): MissExplanation {
    if (flaw) return explainFlawedRecording(call, flaw)
    if (isUnexecutedCase(this.recording)) return explainUnexecutedCase(call)
    return explainUnmatched(call, this.matcher)
  }

  #miss(call: InterceptedCall, explanation: MissExplanation): MockMissError {
    return this.log.miss(toMiss(call, explanation))
  }
}
