import type { RecordedSpan } from "@bitfab/api"
import {
  type EncodedValue,
  errorMessage,
  type InterceptedCall,
  type UserFunction,
  type ValueCodec,
} from "@bitfab/core"
import { isMask, isStub } from "@bitfab/core/integration"
import { getOrCreate } from "../get-or-create"
import { asArguments } from "../recorded-values"
import { CallPool, type RecordedCall } from "./call-pool"
import { areAlike } from "./differences"
import { fingerprint, type Shape, shapeOf, shapeOfArguments, stubShape } from "./shape"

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
  readonly #indexes = new Map<CallPool, PoolIndex>()

  constructor(
    readonly codec: ValueCodec,
    readonly rule: MatchRule,
  ) {}

  liveShape({ args, input }: InterceptedCall): Shape {
    const { codec, rule } = this
    if (!rule.matchOn) return shapeOfArguments(this.#arguments(input), rule.ignore)
    // From the live arguments: in their recorded form two different stubs would look the same.
    return this.#projection(() => codec.decodeToCompare(codec.encode(rule.matchOn?.(...args))))
  }

  recordedShape(call: RecordedCall): Shape {
    return getOrCreate(this.#shapes, call, () => this.#shapeOfSpan(call.span))
  }

  /** The earliest free call whose arguments equal `live`. */
  find(pool: CallPool, live: Shape): RecordedCall | undefined {
    if (live.stubbed) return undefined
    const index = getOrCreate(this.#indexes, pool, () => ({
      position: 0,
      byFingerprint: new Map(),
      hasMasks: false,
    }))
    const identical = this.#findIdentical(pool, index, fingerprint(live))
    if (identical || !(live.masked || index.hasMasks)) return identical
    return this.#findAlike(pool, live)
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
      const found = fingerprint(shape)
      index.hasMasks ||= shape.masked
      getOrCreate(index.byFingerprint, found, () => new CallPool()).calls.push(call)
      if (found === wanted) return call
    }
    return undefined
  }

  /** For a field that is masked on one side only, which no fingerprint can allow for. */
  #findAlike(pool: CallPool, live: Shape): RecordedCall | undefined {
    for (let position = pool.firstFreeIndex(); position < pool.calls.length; position++) {
      const call = pool.calls[position] as RecordedCall
      if (call.state === "free" && areAlike(this.recordedShape(call), live)) return call
    }
    return undefined
  }

  #shapeOfSpan(span: RecordedSpan): Shape {
    const { rule } = this
    if (isStub(span.input)) return stubShape(String(span.input))
    if (isWhollyMasked(span.input)) return stubShape("(wholly redacted)")
    const args = this.#arguments({ json: span.input, meta: span.inputMeta })
    if (!rule.matchOn) return shapeOfArguments(args, rule.ignore)
    return this.#projection(() => rule.matchOn?.(...args))
  }

  #arguments(input: EncodedValue): unknown[] {
    return asArguments(input, this.codec.decodeToCompare(input))
  }

  #projection(project: () => unknown): Shape {
    try {
      return shapeOf(project(), this.rule.ignore)
    } catch (error) {
      return stubShape(`(matchOn threw: ${errorMessage(error)})`)
    }
  }
}
