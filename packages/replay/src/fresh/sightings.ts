import { getOrCreate } from "../get-or-create"
import { type Token, tokensIn, toToken } from "./tokens"

/** Where each token appeared in one run. The values are read only once a token is asked for. */
export class Sightings<Place> {
  readonly #unread: [json: unknown, place: Place][] = []
  readonly #byToken = new Map<string, Place[]>()

  /** Add the values in the order in which the run met them. */
  add(json: unknown, place: Place): void {
    if (json !== undefined) this.#unread.push([json, place])
  }

  /** The earliest place first. */
  of({ key }: Token): Place[] {
    for (const [json, place] of this.#unread.splice(0)) {
      for (const text of new Set(tokensIn(JSON.stringify(json)))) {
        getOrCreate(this.#byToken, toToken(text).key, () => []).push(place)
      }
    }
    return this.#byToken.get(key) ?? []
  }
}
