import type { RecordedSpan } from "@bitfab/api"
import type { RecordedCall } from "../mocking/call-pool"
import type { RecordedCalls } from "../mocking/recorded-calls"
import { Sightings } from "./sightings"
import type { Token } from "./tokens"

interface Place {
  atUs: number
  /** Absent for the root's input. */
  call?: RecordedCall
  /** The value came into the run here, as opposed to being sent out by it. */
  comesIn: boolean
}

/** Tells the values that the original was given from those that it made. */
export class RecordedOrigins {
  #sightings: Sightings<Place> | undefined

  constructor(
    readonly root: RecordedSpan,
    readonly recorded: RecordedCalls,
    /** Those of the turn before, in a conversation. */
    readonly earlier?: RecordedOrigins,
  ) {}

  /** When the input, a tool or a model gave the run this value. Undefined if none of them did. */
  givenAtMs(token: Token): number | undefined {
    const first = this.firstPlaceOf(token)
    return first?.comesIn ? first.atUs / 1000 : undefined
  }

  firstPlaceOf(token: Token): Place | undefined {
    const inEarlierTurn = this.earlier?.firstPlaceOf(token)
    if (inEarlierTurn) return inEarlierTurn
    this.#sightings ??= this.#read()
    // The app's own functions give it nothing, and what happened inside a mocked call is hidden.
    return this.#sightings
      .of(token)
      .find(
        ({ call }) => !call || (call.state !== "covered" && !this.recorded.named(call.span).isOwn),
      )
  }

  #read(): Sightings<Place> {
    const values = this.recorded.calls.flatMap((call): [unknown, Place][] => [
      [call.span.input, { call, atUs: call.span.startedAtUs ?? 0, comesIn: false }],
      [call.span.output, { call, atUs: call.span.endedAtUs ?? 0, comesIn: true }],
    ])
    values.sort(([, a], [, b]) => a.atUs - b.atUs)
    const sightings = new Sightings<Place>()
    sightings.add(this.root.input, { atUs: this.root.startedAtUs ?? 0, comesIn: true })
    for (const [json, place] of values) sightings.add(json, place)
    return sightings
  }
}
