import type { RecordedSpan, Recording } from "@bitfab/api"
import type { InterceptedCall, ValueCodec } from "@bitfab/core"
import { toPolicy } from "@bitfab/core/integration"
import { FreshValues } from "../fresh/fresh-values"
import { getOrCreate } from "../get-or-create"
import type { ReplayOptions } from "../types/options"
import { ArgumentIndex } from "./argument-index"
import type { RecordedCall } from "./call-pool"
import { type Difference, differences } from "./differences"
import { flawOf } from "./recorded-answer"
import { type Namesakes, pathKey, RecordedCalls } from "./recorded-calls"
import { ShapeTable } from "./shape-table"

export type MatchOptions = Pick<ReplayOptions, "mockMatch" | "mockIgnore">

export interface NearestCall {
  call: RecordedCall
  differences: Difference[]
}

/** How far to look, either side of the earliest free call, for one to compare a miss with. */
const NEAREST_WINDOW = 100
const WITHOUT_MATCH_ON = {}

/** Pairs the live calls of one item with recorded ones, each recording at most once. */
export class Matcher {
  readonly recorded: RecordedCalls
  readonly fresh: FreshValues
  readonly byOrder: boolean
  readonly #table = new ShapeTable()
  readonly #indexes = new WeakMap<object, Map<string, ArgumentIndex>>()
  readonly #requestIndexes = new Map<Namesakes, ArgumentIndex>()

  constructor(
    readonly recording: Recording,
    readonly codec: ValueCodec,
    readonly options: MatchOptions,
    earlier?: Matcher,
  ) {
    this.byOrder = options.mockMatch === "order"
    this.recorded = new RecordedCalls(recording, this.byOrder ? "depth-first" : "start")
    const root = recording.spans.find((span) => span.id === recording.rootSpanId)
    this.fresh = new FreshValues(root as RecordedSpan, this.recorded, earlier?.fresh)
  }

  /** The free recording with equal arguments: under the same parents, else the earliest. */
  find(call: InterceptedCall): RecordedCall | undefined {
    if (this.byOrder) return this.recorded.named(call).all.firstFree()
    return this.#findIn(this.#indexFor(call), call)
  }

  claim(call: InterceptedCall): RecordedCall | undefined {
    return take(this.find(call))
  }

  /** Claims the earliest free recording of the name, whatever its arguments. */
  claimNext(call: InterceptedCall): RecordedCall | undefined {
    return take(this.recorded.named(call).all.firstFree())
  }

  /**
   * Claims a model's whole reply to the very same request. Nothing loosens this comparison. A failed
   * request is passed over, as the retry that followed it in the original has the reply.
   */
  claimSameRequest(call: InterceptedCall, changesTools: boolean): RecordedCall | undefined {
    const { modelRequest } = call
    if (!modelRequest) return undefined
    const index = getOrCreate(
      this.#requestIndexes,
      this.recorded.named(call),
      () =>
        new ArgumentIndex(
          this.codec,
          this.#table,
          { ignore: new Set(), matchOn: modelRequest },
          undefined,
        ),
    )
    const isWhole = ({ span }: RecordedCall): boolean =>
      span.error === null && !span.outputPartial && !flawOf(span, this.recording)
    for (let found = this.#findIn(index, call); found; found = this.#findIn(index, call)) {
      if (found.span.requestDigest !== call.requestDigest) break
      // A whole session is reused with its tools' results, which an override may change.
      if (found.children.some(({ span }) => span.type !== "llm") && changesTools) break
      if (isWhole(take(found) as RecordedCall)) return found
    }
    return undefined
  }

  /** The same for calls of one name with equal arguments. Undefined if they cannot be compared. */
  signatureOf(call: InterceptedCall): string | undefined {
    const shape = this.#indexFor(call).liveShape(call)
    const name = JSON.stringify([call.traceFunctionKey, call.name])
    return shape.stubbed ? undefined : name + this.#table.fingerprint(shape)
  }

  differences(recorded: RecordedCall, call: InterceptedCall): Difference[] {
    const index = this.#indexFor(call)
    const isFresh = this.fresh.comparer(recorded.span.startedAtUs)
    return [...differences(index.recordedShape(recorded), index.liveShape(call), isFresh)]
  }

  /**
   * What to tell someone whose call claimed nothing: a spent recording with the same arguments,
   * or else the free one that differs least.
   */
  nearest(call: InterceptedCall): NearestCall | undefined {
    const pool = this.recorded.named(call).all
    const middle = pool.firstFreeIndex()
    const compared = pool.calls
      .slice(Math.max(0, middle - NEAREST_WINDOW), middle + NEAREST_WINDOW)
      .map((one) => ({ call: one, differences: this.differences(one, call) }))
      .sort((a, b) => a.differences.length - b.differences.length)
    const [closest] = compared
    if (closest?.differences.length === 0) return closest
    return compared.find((one) => one.call.state === "free") ?? closest
  }

  #findIn(index: ArgumentIndex, call: InterceptedCall): RecordedCall | undefined {
    const { all, byParentPath } = this.recorded.named(call)
    if (!all.firstFree()) return undefined
    const siblings = byParentPath.get(pathKey(call.parentPath))
    return index.find(siblings ? [siblings, all] : [all], index.liveShape(call))
  }

  #indexFor(call: InterceptedCall): ArgumentIndex {
    const { ignore = [], matchOn } = toPolicy(call.mockOnReplay)
    const byIgnore = getOrCreate(this.#indexes, matchOn ?? WITHOUT_MATCH_ON, () => new Map())
    return getOrCreate(byIgnore, JSON.stringify(ignore), () => {
      const ignored = new Set([ignore, this.options.mockIgnore ?? []].flat())
      return new ArgumentIndex(this.codec, this.#table, { ignore: ignored, matchOn }, this.fresh)
    })
  }
}

function take(call: RecordedCall | undefined): RecordedCall | undefined {
  if (call) call.state = "claimed"
  return call
}
