import type { RecordedSpan, Recording } from "@bitfab/api"
import type { Answer, FinishedSpan, InterceptedCall, Interception, ValueCodec } from "@bitfab/core"
import { findMasks, recordedSpan, warnOnce } from "@bitfab/core/integration"
import { MockMissError } from "../errors"
import { preview } from "../output/preview"
import { warn } from "../output/warn"
import { isUnexecutedCase } from "../seeding/unexecuted-case"
import type { MockStrategy } from "../types/options"
import type { MockOverrideResolver } from "../types/overrides"
import type { FidelityMiss, ReplayFidelity } from "../types/results"
import { coverDescendants, type RecordedCall } from "./call-pool"
import {
  explainFlawedRecording,
  explainMiss,
  explainMissingState,
  explainOverrun,
  explainUnanswerable,
  explainUnexecutedCase,
  type MissExplanation,
} from "./explain-miss"
import { Matcher, type MatchOptions, policyOf } from "./matcher"
import { NoOriginalOutputError, overrideContext } from "./override-context"
import { NO_MOCK_OVERRIDE, resolveOverrides, whenSettled } from "./overrides"
import { errorDetailOf, flawOf, kindOf, recordedAnswer } from "./recorded-answer"
import { depthFirst, displayName } from "./recorded-calls"
import { UnusedCalls } from "./unused-calls"

export interface MockSettings extends MatchOptions {
  mock: MockStrategy
  overrides: readonly MockOverrideResolver[]
}

function toMiss({ name, input, span }: InterceptedCall, why: MissExplanation): FidelityMiss {
  return { name, input: preview(input.json), ...why, ...(span && { spanId: span.id }) }
}

function warnOfAsyncOverride({ name }: InterceptedCall): void {
  warnOnce(
    `async-override:${name}`,
    `"${name}" is synchronous, but an async override makes it return a promise. Unless its callers await it, use { match, value } so that the override meets only async calls.`,
  )
}

/** Decides every child call of one item, and keeps the account of what it decided. */
export class ItemMocks {
  /** It fails the item, whether or not the code caught it. */
  firstMiss: MockMissError | undefined
  readonly #matcher: Matcher
  readonly #unused: UnusedCalls
  readonly #fidelity = { mocked: 0, live: 0, misses: [] as FidelityMiss[] }
  readonly #masked = new Set<string>()
  /** The recording of each mocked call, by the id of the call's span. */
  readonly #answered = new Map<string | undefined, RecordedCall>()
  /** Streams whose recording ended early. Reading past that end is reported as this miss. */
  readonly #cutShort = new Map<string | undefined, FidelityMiss>()
  #blockedBy: Error | undefined
  #reported = false

  constructor(
    readonly recording: Recording,
    readonly codec: ValueCodec,
    readonly settings: MockSettings,
  ) {
    this.#matcher = new Matcher(recording, codec, settings)
    this.#unused = new UnusedCalls(this.#matcher.recorded)
  }

  intercept(call: InterceptedCall): Interception {
    if (this.#blockedBy) throw this.#blockedBy
    if (call.state) return this.#startingState(call)
    // Live calls claim too, or a mocked call after one would be handed the earlier result.
    const counterpart = this.#matcher.claim(call)
    if (counterpart && call.span) {
      recordedSpan(call.span)?.setData("original_span_id", counterpart.span.id)
    }
    const override = this.#override(call, counterpart)
    return whenSettled(override, (value) => this.#decide(call, counterpart, value))
  }

  /** From now on every traced call throws this, and none runs. */
  block(error: Error): void {
    this.#blockedBy = error
  }

  noteSpan(span: FinishedSpan): void {
    if (span.parentId) this.#unused.tally(span).made++
    if (span.error === undefined) return
    const overrun = this.#cutShort.get(span.id)
    if (overrun) this.#noteMiss(overrun)
  }

  /** Called once, when the item ends. `maskedInputs` are the masks in the root's arguments. */
  report(maskedInputs: string[]): ReplayFidelity {
    this.#reported = true
    // The other spans of an imported trace describe a program that nobody expects to run again.
    const imported = this.recording.ingestionType === "imported"
    const unused = this.#unused
      .list()
      .filter((span) => !imported || span.type === "function")
      .map((span) => ({ name: displayName(span), input: preview(span.input ?? []) }))
    return { ...this.#fidelity, unused, masked: [...maskedInputs, ...this.#masked] }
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

  #override(call: InterceptedCall, counterpart: RecordedCall | undefined): unknown {
    const context = overrideContext(call, counterpart?.span.id, () => {
      const flaw = counterpart && flawOf(counterpart.span, this.recording)
      if (counterpart && !flaw) return recordedAnswer(this.codec, counterpart.span)
      throw new NoOriginalOutputError(this.#explain(call, flaw))
    })
    const override = resolveOverrides(this.settings.overrides, context)
    if (!(override instanceof Promise)) return override
    if (kindOf(counterpart?.span) === "value") warnOfAsyncOverride(call)
    return override.catch((error: unknown) => {
      throw error instanceof NoOriginalOutputError ? this.#miss(call, error.explanation) : error
    })
  }

  /** State is answered under every strategy: the live one has moved on since the original. */
  #startingState(call: InterceptedCall): Answer | undefined {
    if (call.unanswerable) {
      if (!call.mockOnReplay) return undefined
      throw this.#miss(call, explainMissingState(call, call.unanswerable))
    }
    const counterpart =
      this.#matcher.claim(call) ??
      (call.state?.pairsInOrder ? this.#matcher.claimNext(call) : undefined)
    if (!counterpart) return undefined
    this.#unused.tally(call).accountedFor++
    const { span } = counterpart
    const flaw = flawOf(span, this.recording)
    if (flaw) {
      const reason = `The run started from a "${call.name}" whose recording ${flaw}.`
      return this.#startingState({ ...call, unanswerable: reason })
    }
    this.#noteMasks(span, "output", span.output)
    return recordedAnswer(this.codec, span)
  }

  #selects({ mockOnReplay, unanswerable }: InterceptedCall): boolean {
    if (this.settings.mock === "marked") return Boolean(mockOnReplay)
    return this.settings.mock === "all" && !(unanswerable && mockOnReplay === false)
  }

  #decide(
    call: InterceptedCall,
    counterpart: RecordedCall | undefined,
    override: unknown,
  ): Interception {
    if (this.#blockedBy) throw this.#blockedBy
    const tally = this.#unused.tally(call)
    const mocked = override !== NO_MOCK_OVERRIDE || this.#selects(call)
    if (mocked || counterpart) tally.accountedFor++
    if (!mocked) return this.#runLive()

    tally.mocked = true
    if (call.unanswerable) throw this.#miss(call, explainUnanswerable(call, call.unanswerable))
    if (override !== NO_MOCK_OVERRIDE) return this.#standIn(call, counterpart, override)
    const flaw = counterpart && flawOf(counterpart.span, this.recording)
    if (counterpart && !flaw) return this.#fromRecording(call, counterpart)

    const { onMiss } = policyOf(call)
    if (onMiss === "live") return this.#runLive()
    if (typeof onMiss === "function") {
      return whenSettled(onMiss(...call.args), (value) => this.#standIn(call, counterpart, value))
    }
    if (counterpart) coverDescendants(counterpart)
    throw this.#miss(call, this.#explain(call, flaw))
  }

  #runLive(): undefined {
    this.#fidelity.live++
  }

  #noteAnswer({ span }: InterceptedCall, counterpart: RecordedCall | undefined): void {
    this.#fidelity.mocked++
    if (!counterpart) return
    coverDescendants(counterpart)
    this.#answered.set(span?.id, counterpart)
  }

  #fromRecording(call: InterceptedCall, counterpart: RecordedCall): Answer {
    const { span } = counterpart
    this.#noteAnswer(call, counterpart)
    this.#noteMasks(span, "output", span.output)
    this.#noteMasks(span, "error", errorDetailOf(span)?.json)
    const answer = recordedAnswer(this.codec, span)
    if (!span.outputPartial || "error" in answer) return answer
    // The original's reader stopped early, so a clean end here would be made up.
    const miss = toMiss(call, explainOverrun(call))
    this.#cutShort.set(call.span?.id, miss)
    return { ...answer, error: new MockMissError(miss) }
  }

  #standIn(call: InterceptedCall, counterpart: RecordedCall | undefined, value: unknown): Answer {
    this.#noteAnswer(call, counterpart)
    // Any recording of the name shows whether the function hands back a promise or a stream.
    const example = counterpart ?? this.#matcher.recorded.named(call).all.calls[0]
    return { source: "override", kind: kindOf(example?.span), value }
  }

  #noteMasks(span: RecordedSpan, field: string, json: unknown): void {
    for (const path of findMasks(json)) this.#masked.add(`${displayName(span)}.${field}.${path}`)
  }

  #explain(call: InterceptedCall, flaw: string | undefined): MissExplanation {
    if (flaw) return explainFlawedRecording(call, flaw)
    if (isUnexecutedCase(this.recording)) return explainUnexecutedCase(call)
    return explainMiss(call, this.#matcher)
  }

  #miss(call: InterceptedCall, explanation: MissExplanation): MockMissError {
    return this.#noteMiss(toMiss(call, explanation))
  }

  #noteMiss(miss: FidelityMiss): MockMissError {
    const error = new MockMissError(miss)
    this.firstMiss ??= error
    if (!this.#reported) this.#fidelity.misses.push(miss)
    else warn(`After the replay of trace ${this.recording.traceId} had ended, ${miss.message}`)
    return error
  }
}
