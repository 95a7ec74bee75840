import { createCodec } from "@bitfab/core/integration"
import { describe, expect, it } from "vitest"
import { matchesRecording } from "../../test/matches"

const codec = createCodec()
const matches = (recorded, live, options) =>
  matchesRecording(codec.encode([recorded]), live, options)

class Money {
  #cents
  currency = "USD"
  constructor(cents) {
    this.#cents = cents
  }
  get cents() {
    return this.#cents
  }
}

describe("an instance with #private fields", () => {
  it("matches nothing, since they cannot be compared", () => {
    class Refund extends Money {}
    expect(matches(new Money(5), new Money(500))).toBe(false)
    expect(matches({ refund: new Refund(5) }, { refund: new Refund(500) })).toBe(false)
    expect(matchesRecording({ json: [{ currency: "USD" }] }, new Money(500))).toBe(false)
  })

  it("is compared by its public fields once the private ones are ignored", () => {
    const options = { mockIgnore: ["#private"] }
    const euros = Object.assign(new Money(5), { currency: "EUR" })
    expect(matches(new Money(5), new Money(500), options)).toBe(true)
    expect(matches(new Money(5), euros, options)).toBe(false)
  })

  it("is compared by its toJSON, where it has one", () => {
    class Priced extends Money {
      toJSON() {
        return { cents: this.cents }
      }
    }
    expect(matches(new Priced(5), new Priced(5))).toBe(true)
    expect(matches(new Priced(5), new Priced(500))).toBe(false)
  })

  it("is still served as its public fields", () => {
    expect(codec.decode(codec.encode(new Money(5)))).toStrictEqual({ currency: "USD" })
  })
})

it("a private method holds no state, so its instances match", () => {
  class Order {
    id = 1
    #label() {
      return `Order ${this.id}`
    }
    describe() {
      return this.#label()
    }
  }
  expect(matches(new Order(), new Order())).toBe(true)
})
