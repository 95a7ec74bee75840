import type { RecordedSpan } from "@bitfab/api"
import { areAlike, type IsSameLeaf } from "../mocking/differences"
import type { RecordedCalls } from "../mocking/recorded-calls"
import { isSameText } from "../mocking/same-text"
import type { Shape } from "../mocking/shape"
import { RecordedOrigins } from "./recorded-origins"
import { Sightings } from "./sightings"
import { splitAtTokens, type Token, toToken } from "./tokens"

type Moment = NonNullable<Token["moment"]>

/** The clock that times spans and the one behind `Date` agree only this closely. */
const SLACK_MS = 2
const MAX_DRIFT_MS = 50
const MINUTE_MS = 60_000

/**
 * How far a timestamp lies from a reading of the clock, if code could have added that: `now + 30
 * days` is as fresh as `now`. Only round offsets count, or any timestamp would fit some reading.
 */
function offsetFrom(readingMs: number, { ms, precisionMs }: Moment): number | undefined {
  const distance = ms - readingMs
  if (Math.abs(distance) < precisionMs) return 0
  if (precisionMs >= MINUTE_MS) return undefined
  const step = precisionMs === 1 || Math.abs(distance) < 10 * MINUTE_MS ? 1000 : MINUTE_MS
  const offset = Math.round(distance / step) * step
  return Math.abs(distance - offset) < precisionMs ? offset : undefined
}

/**
 * The timestamps and UUIDs that one item has made. Such a value equals the one that the original
 * made in its place. One that either run was given, by its input, a tool or a model, equals only
 * itself.
 */
export class FreshValues {
  readonly #readings: Set<number>
  readonly #uuids: Set<string>
  /** Each UUID stands for one of the original's throughout, so reusing a key differs from making one. */
  readonly #partners: Map<string, string>
  readonly #live: Sightings<"in" | "out">
  readonly origins: RecordedOrigins
  readonly #startMs: number

  /** What an `earlier` turn of the conversation made is still fresh in this one. */
  constructor(root: RecordedSpan, recorded: RecordedCalls, earlier?: FreshValues) {
    this.#readings = earlier ? earlier.#readings : new Set()
    this.#uuids = earlier ? earlier.#uuids : new Set()
    this.#partners = earlier ? earlier.#partners : new Map()
    this.#live = earlier ? earlier.#live : new Sightings()
    this.origins = new RecordedOrigins(root, recorded, earlier?.origins)
    this.#startMs = earlier ? earlier.#startMs : (root.startedAtUs ?? 0) / 1000
  }

  get hasAny(): boolean {
    return this.#readings.size > 0 || this.#uuids.size > 0
  }

  noteReading(dateMs: number): void {
    this.#readings.add(dateMs)
  }

  noteUuid(uuid: string): void {
    this.#uuids.add(uuid)
  }

  /** A value that came into the run from outside, or that it sent out. */
  noteValue(json: unknown, direction: "in" | "out"): void {
    this.#live.add(json, direction)
  }

  /** Compares two leaves, where the original had made its values by `untilUs`. */
  comparer(untilUs: number | null, pairs = new Map<string, string>()): IsSameLeaf {
    return (recordedLabel, liveLabel) => {
      const recorded = splitAtTokens(recordedLabel)
      const live = splitAtTokens(liveLabel)
      if (recorded.length === 1 || recorded.length !== live.length) return false
      return recorded.every((text, at) => {
        const liveText = live[at] as string
        if (at % 2 === 0) return isSameText(text, liveText)
        if (text === liveText) return true
        const [theirs, ours] = [toToken(text), toToken(liveText)]
        const untilMs = (untilUs ?? 0) / 1000
        if (theirs.uuid || ours.uuid) return this.#pairUuids(theirs, ours, untilMs, pairs)
        return this.#areFreshMoments(theirs, ours, untilMs)
      })
    }
  }

  /** Whether two values differ only in what is fresh. If so, their UUIDs are paired for good. */
  match(recorded: Shape, live: Shape, untilUs: number | null): boolean {
    const pairs = new Map<string, string>()
    if (!areAlike(recorded, live, this.comparer(untilUs, pairs))) return false
    for (const [one, other] of pairs) this.#partners.set(one, other)
    return true
  }

  #pairUuids(recorded: Token, live: Token, untilMs: number, pairs: Map<string, string>): boolean {
    if (!recorded.uuid || !live.uuid) return false
    const partnerOf = (key: string): string | undefined => pairs.get(key) ?? this.#partners.get(key)
    if (partnerOf(live.key) || partnerOf(recorded.key)) return partnerOf(live.key) === recorded.key
    if (this.origins.givenAtMs(recorded) !== undefined) return false
    if (!this.#uuids.has(live.key) && !this.#areFreshMoments(recorded, live, untilMs)) return false
    pairs.set(live.key, recorded.key).set(recorded.key, live.key)
    return true
  }

  #areFreshMoments(recorded: Token, live: Token, untilMs: number): boolean {
    if (!recorded.moment || !live.moment) return false
    const { ms, precisionMs } = recorded.moment
    const givenAtMs = this.origins.givenAtMs(recorded)
    // The original may also have read the clock in the very moment in which it was given the value.
    if (givenAtMs !== undefined && ms + precisionMs + SLACK_MS <= givenAtMs) return false
    const wasGiven = givenAtMs !== undefined || this.#live.of(live)[0] === "in"
    const margin = precisionMs + MAX_DRIFT_MS
    for (const readingMs of this.#readings) {
      const offset = offsetFrom(readingMs, live.moment)
      if (offset === undefined || (wasGiven && offset !== 0)) continue
      if (ms - offset > this.#startMs - margin && ms - offset < untilMs + margin) return true
    }
    return false
  }
}
