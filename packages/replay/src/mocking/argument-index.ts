import type { RecordedSpan } from "@bitfab/api"
import {
  type EncodedValue,
  errorMessage,
  type InterceptedCall,
  type UserFunction,
  type ValueCodec,
} from "@bitfab/core"
import { isMask, isStub } from "@bitfab/core/integration"
import type { FreshValues } from "../fresh/fresh-values"
import { getOrCreate } from "../get-or-create"
import { asArguments } from "../recorded-values"
import { CallPool, type RecordedCall } from "./call-pool"
import { displayName } from "./recorded-calls"
import { type Shape, shapeOf, shapeOfArguments, stubShape } from "./shape"
import type { ShapeTable } from "./shape-table"

interface MatchRule {
  ignore: ReadonlySet<string>
  matchOn: UserFunction | undefined
}

interface PoolIndex {
  /** How far into the pool it has read. */
  position: number
  byFingerprint: Map<string, CallPool>
  hasMasks: boolean
}

function isWhollyMasked(input: unknown): boolean {
  return Array.isArray(input) ? input.length > 0 && input.every(isMask) : isMask(input)
}

/**
 * Finds recorded calls by their arguments under one rule. It reads a pool only as far as it has
 * to, so a run that keeps the recorded order pays little even when every call brings a new rule.
 */
export class ArgumentIndex {
  readonly #shapes = new Map<RecordedCall, Shape>()
  readonly #liveShapes = new WeakMap<InterceptedCall, Shape>()
  /** The last shape that was built for a call of each name. */
  readonly #latest = new Map<string, Shape>()
  readonly #indexes = new Map<CallPool, PoolIndex>()
  /** Each pool's calls by their arguments without timestamps and UUIDs. */
  readonly #blurred = new Map<CallPool, Map<string, CallPool>>()

  /** With no `fresh`, only identical arguments match, both in their recorded form. */
  constructor(
    readonly codec: ValueCodec,
    readonly table: ShapeTable,
    readonly rule: MatchRule,
    readonly fresh: FreshValues | undefined,
  ) {}

  liveShape(call: InterceptedCall): Shape {
    const { codec, rule } = this
    return getOrCreate(this.#liveShapes, call, () =>
      this.#build(call.name, (like) => {
        if (!rule.matchOn || !this.fresh) return this.#shapeOfInput(call.input, like)
        // From the live arguments: in their recorded form two different stubs would look the same.
        const project = (): unknown =>
          codec.decodeToCompare(codec.encode(rule.matchOn?.(...call.args)))
        return this.#projection(project, like)
      }),
    )
  }

  recordedShape(call: RecordedCall): Shape {
    return getOrCreate(this.#shapes, call, () =>
      this.#build(displayName(call.span), (like) => this.#shapeOfSpan(call.span, like)),
    )
  }

  /** The earliest free call whose arguments equal `live`, from the first pool that has one. */
  find(pools: CallPool[], live: Shape): RecordedCall | undefined {
    if (live.stubbed) return undefined
    const wanted = this.table.fingerprint(live)
    for (const pool of pools) {
      const index = getOrCreate(this.#indexes, pool, () => ({
        position: 0,
        byFingerprint: new Map(),
        hasMasks: false,
      }))
      const found =
        this.#findIdentical(pool, index, wanted) ??
        this.#findAlike(
          live.masked || index.hasMasks ? pool : this.#blurredPool(pool, live, wanted),
          live,
        )
      if (!found) continue
      // It is about to be claimed, and the shape of a long history is large.
      this.#shapes.delete(found)
      return found
    }
    return undefined
  }

  #findIdentical(pool: CallPool, index: PoolIndex, wanted: string): RecordedCall | undefined {
    const known = index.byFingerprint.get(wanted)?.firstFree()
    if (known) return known
    index.position = Math.max(index.position, pool.firstFreeIndex())
    while (index.position < pool.calls.length) {
      const call = pool.calls[index.position++] as RecordedCall
      if (call.state !== "free") continue
      const shape = this.recordedShape(call)
      if (shape.stubbed) continue
      const found = this.table.fingerprint(shape)
      index.hasMasks ||= shape.masked
      getOrCreate(index.byFingerprint, found, () => new CallPool()).calls.push(call)
      if (found === wanted) return call
    }
    return undefined
  }

  /** The calls that could differ from `wanted` by fresh values alone. */
  #blurredPool(pool: CallPool, live: Shape, wanted: string): CallPool | undefined {
    const blurred = this.fresh?.hasAny ? this.table.blurred(live) : wanted
    if (blurred === wanted) return undefined
    const pools = getOrCreate(this.#blurred, pool, () => {
      const byText = new Map<string, CallPool>()
      for (const call of pool.calls.filter(({ state }) => state === "free")) {
        const text = this.table.blurred(this.recordedShape(call))
        getOrCreate(byText, text, () => new CallPool()).calls.push(call)
      }
      return byText
    })
    return pools.get(blurred)
  }

  /** For fresh values, and fields that are masked on one side only. No fingerprint allows for them. */
  #findAlike(pool: CallPool | undefined, live: Shape): RecordedCall | undefined {
    if (!pool || !this.fresh) return undefined
    for (let position = pool.firstFreeIndex(); position < pool.calls.length; position++) {
      const call = pool.calls[position] as RecordedCall
      if (call.state !== "free") continue
      if (this.fresh.match(this.recordedShape(call), live, call.span.startedAtUs)) return call
    }
    return undefined
  }

  #build(name: string, build: (like: Shape | undefined) => Shape): Shape {
    const shape = build(this.#latest.get(name))
    this.#latest.set(name, shape)
    return shape
  }

  #shapeOfSpan(span: RecordedSpan, like: Shape | undefined): Shape {
    if (isStub(span.input)) return stubShape(String(span.input))
    if (isWhollyMasked(span.input)) return stubShape("(wholly redacted)")
    return this.#shapeOfInput({ json: span.input, meta: span.inputMeta }, like)
  }

  #shapeOfInput(input: EncodedValue, like: Shape | undefined): Shape {
    const { matchOn, ignore } = this.rule
    const args = asArguments(input, this.codec.decodeToCompare(input))
    return matchOn
      ? this.#projection(() => matchOn(...args), like)
      : shapeOfArguments(args, this.table, ignore, like)
  }

  #projection(project: () => unknown, like: Shape | undefined): Shape {
    try {
      return shapeOf(project(), this.table, this.rule.ignore, like)
    } catch (error) {
      return stubShape(`(matchOn threw: ${errorMessage(error)})`)
    }
  }
}
