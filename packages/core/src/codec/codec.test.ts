import { Readable } from "node:stream"
import { runInNewContext } from "node:vm"
import fc from "fast-check"
import superjson from "superjson"
import { assert, describe, expect, test } from "vitest"
import { captureWarnings } from "../../test/program"
import { createCodec, findStubs, isPlaceholder, isStub } from "../integration/index"

const codec = createCodec()
const overTheWire = (encoded) => JSON.parse(JSON.stringify(encoded))
const roundTrip = (value, using = codec) => using.decode(overTheWire(using.encode(value)))
const depthOf = (json) => {
  let deepest = 0
  let depth = 0
  for (const char of JSON.stringify(json)) {
    if ("[{".includes(char)) deepest = Math.max(deepest, ++depth)
    else if ("]}".includes(char)) depth--
  }
  return deepest
}

const awkwardKeys = fc.constantFrom(
  "__proto__",
  "constructor",
  "prototype",
  "~prototype",
  "\0bitfab",
  "a.b",
  "a\\.b",
  "\\",
  "",
  "0",
  "toJSON",
)
const key = fc.oneof(awkwardKeys, fc.string({ maxLength: 4 }))

describe("round trip", () => {
  test("any value comes back equal", () => {
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 4 },
        fc.oneof(
          fc.string({ unit: "binary" }),
          fc.double(),
          fc.bigInt(),
          fc.date(),
          fc.constantFrom(null, undefined, true),
          fc.uint8Array(),
          fc.float32Array(),
          fc.bigInt64Array(),
        ),
        fc.array(tie("value"), { maxLength: 4 }),
        fc.array(fc.tuple(key, tie("value")), { maxLength: 4 }).map(Object.fromEntries),
        fc
          .array(fc.tuple(tie("value"), tie("value")), { maxLength: 3 })
          .map((entries) => new Map(entries)),
        fc.array(tie("value"), { maxLength: 3 }).map((items) => new Set(items)),
      ),
    }))
    // `stringify` shows types, key order and -0, and is not misled by a key named `constructor`.
    fc.assert(
      fc.property(value, (original) => {
        expect(fc.stringify(roundTrip(original))).toBe(fc.stringify(original))
      }),
      { seed: 1, numRuns: 1500 },
    )
  })

  test("any graph keeps its links, through objects, arrays, Maps, Sets and errors", () => {
    const kinds = {
      object: [
        () => ({}),
        (node, to, n) => Object.assign(node, { [n ? `k.${n}` : "prototype"]: to }),
      ],
      array: [() => [], (node, to) => node.push(to)],
      map: [() => new Map(), (node, to, n) => node.set(n, to)],
      set: [() => new Set(), (node, to) => node.add(to)],
      error: [() => new Error("e"), (node, to, n) => Object.assign(node, { [`k${n}`]: to })],
    }
    const childrenOf = (node) => (node.values ? [...node.values()] : Object.values(node))
    const unfold = (node, depth) => [
      node.constructor.name,
      depth && childrenOf(node).map((child) => unfold(child, depth - 1)),
    ]
    const graph = fc.array(
      fc.tuple(fc.constantFrom(...Object.keys(kinds)), fc.array(fc.nat(), { maxLength: 3 })),
      { minLength: 1, maxLength: 6 },
    )
    fc.assert(
      fc.property(graph, (plan) => {
        const nodes = plan.map(([kind]) => kinds[kind][0]())
        for (const [from, [kind, links]] of plan.entries()) {
          for (const [n, to] of links.entries())
            kinds[kind][1](nodes[from], nodes[to % nodes.length], n)
        }
        expect(JSON.stringify(unfold(roundTrip(nodes[0]), 6))).toBe(
          JSON.stringify(unfold(nodes[0], 6)),
        )
      }),
      { seed: 2, numRuns: 1000 },
    )
  })

  test("one object twice is one object again, and reads in full both times", () => {
    const order = { id: 7, bytes: Buffer.from("hi") }
    const value = { deep: { order }, order }
    const json = { id: 7, bytes: "aGk=" }
    expect(codec.encode(value).json).toEqual({ deep: { order: json }, order: json })
    const decoded = roundTrip(value)
    expect(decoded).toEqual(value)
    expect(decoded.order).toBe(decoded.deep.order)
  })

  test("repeats are found among many objects, and past a getter that records a value", () => {
    const rows = Array.from({ length: 600 }, (_, id) => ({ id }))
    const nosy = {
      get recorded() {
        return codec.encode(rows).json.length
      },
    }
    const decoded = roundTrip([rows[0], nosy, rows, rows[599]])
    expect(decoded).toEqual([rows[0], { recorded: 600 }, rows, rows[599]])
    expect(decoded[2][0]).toBe(decoded[0])
    expect(decoded[2][599]).toBe(decoded[3])
  })

  test("an object inside one that could not be read is recorded where it is met again", () => {
    captureWarnings()
    const order = { at: new Date(0) }
    const broken = Object.defineProperty([order, 0], 1, { get: () => assert.fail() })
    expect(roundTrip([broken, order])).toEqual(["<unserializable: unreadable>", order])
  })

  test("equal Dates that are met again stay apart in a Set", () => {
    const dates = [new Date(0), new Date(0)]
    const [list, set] = roundTrip([dates, new Set(dates)])
    expect([...set].map((date) => list.indexOf(date))).toEqual([0, 1])
  })

  test("a date is written as toISOString writes it", () => {
    const recent = { min: new Date("1969-12-30"), max: new Date("+010000-01-02") }
    const dates = fc.date({ ...recent, noInvalidDate: true })
    fc.assert(
      fc.property(dates, (date) => codec.encode(date).json === date.toISOString()),
      { seed: 3, numRuns: 2000 },
    )
  })

  test("bytes and web types keep their class", () => {
    const bytes = new Uint8Array([9, 1, 2, 3, 9])
    const values = [
      Buffer.from("héllo"),
      bytes.subarray(1, 4),
      bytes.buffer,
      new DataView(bytes.buffer),
      new URL("https://example.com/a?b=1#c"),
      /a\/b/giu,
    ]
    expect(roundTrip(values)).toStrictEqual(values)
    const [params, headers] = roundTrip([
      new URLSearchParams("a=1&a=2"),
      new Headers({ Accept: "text/plain" }),
    ])
    expect(params.getAll("a")).toEqual(["1", "2"])
    expect(headers.get("accept")).toBe("text/plain")
  })

  test("an error keeps its name, cause and own fields", () => {
    const error = Object.assign(new TypeError("no", { cause: new Error("why") }), {
      status: 429,
      at: new Date(5),
    })
    const decoded = roundTrip(error)
    expect(decoded).toBeInstanceOf(TypeError)
    expect({ ...decoded }).toEqual({ status: 429, at: new Date(5) })
    expect([decoded.message, decoded.cause.message]).toEqual(["no", "why"])
    expect(roundTrip(new AggregateError([error], "all")).errors[0].status).toBe(429)
    expect(roundTrip(AbortSignal.abort().reason)).toMatchObject({ name: "AbortError", code: 20 })
    expect(codec.encode(decoded)).toEqual(codec.encode(error))
  })

  test("functions and signals are placeholders, and a signal comes back fresh", () => {
    const value = { onToken: () => 1, signal: AbortSignal.abort() }
    const encoded = codec.encode(value)
    expect(Object.values(encoded.json).every(isPlaceholder)).toBe(true)
    const decoded = codec.decode(encoded)
    expect(decoded.signal.aborted).toBe(false)
    expect(decoded.onToken()).toBeUndefined()
    expect(codec.encode(decoded)).toEqual(encoded)
  })

  test("values from another realm are recognised", () => {
    const foreign = runInNewContext("({ empty: {}, at: new Date(1), map: new Map([[1, [2]]]) })")
    expect(roundTrip(foreign)).toStrictEqual({
      empty: {},
      at: new Date(1),
      map: new Map([[1, [2]]]),
    })
  })

  test("each decode is a fresh copy", () => {
    for (const value of [{ list: [1] }, { list: [1], at: new Date(0) }]) {
      const encoded = codec.encode(value)
      codec.decode(encoded).list.push(2)
      expect(codec.decode(encoded)).toEqual(value)
    }
  })
})

describe("superjson", () => {
  const value = {
    at: new Date(1),
    big: 2n,
    map: new Map([["a", new Set([undefined])]]),
    nan: Number.NaN,
  }

  test("writes the same recording", () => {
    expect(codec.encode(value)).toEqual(superjson.serialize(value))
    expect(codec.encode({ plain: [1, "a", null] })).toStrictEqual({
      json: { plain: [1, "a", null] },
    })
  })

  test("can open a recording that holds types it lacks", () => {
    const encoded = codec.encode({ ...value, bytes: Buffer.from("hi") })
    expect(superjson.deserialize(encoded)).toEqual({ ...value, bytes: "aGk=" })
  })

  test("notes that cannot be applied leave the plain JSON", () => {
    expect(codec.decode({ json: [1], meta: { values: { 0: [["custom", "unknown"]] } } })).toEqual([
      1,
    ])
    expect(codec.decode({ json: [1], meta: "<unserializable: too_large_9_bytes>" })).toEqual([1])
  })
})

describe("class instances", () => {
  class Order {
    lines = [{ cents: 250 }]
    get total() {
      return this.lines[0].cents
    }
  }
  class OutOfStock extends Error {}

  test("come back as data, or as instances once their class is listed", () => {
    const encoded = overTheWire(codec.encode([new Order(), new OutOfStock("none")]))
    expect(codec.decode(encoded)[0]).toStrictEqual({ lines: [{ cents: 250 }] })
    const [order, error] = createCodec({ classes: [Order, OutOfStock] }).decode(encoded)
    expect(order.total).toBe(250)
    expect(error).toBeInstanceOf(OutOfStock)
  })

  test("two listed classes cannot share a name", () => {
    expect(() => createCodec({ classes: [Order, class Order {}] })).toThrow(/distinct names/)
  })

  test("toJSON is used where there is one, even in a cycle", () => {
    class Money {
      #cents = 5
      toJSON() {
        return { cents: this.#cents, self: this }
      }
    }
    const decoded = roundTrip([new Money(), { toJSON: () => "short" }])
    expect(decoded).toMatchObject([{ cents: 5 }, "short"])
    expect(decoded[0].self).toBe(decoded[0])
  })
})

describe("what cannot be recorded", () => {
  test("is a stub, never an empty object, and no body is read", () => {
    class Hidden {
      #value = 1
      read() {
        return this.#value
      }
    }
    const request = new Request("http://example.com", { method: "POST", body: "x" })
    const values = [
      request,
      new Response("y"),
      new ReadableStream(),
      Readable.from([]),
      new Hidden(),
      Promise.resolve(),
      new WeakMap(),
      Symbol("s"),
      new Blob([]),
      (function* () {})(),
      { async *[Symbol.asyncIterator]() {} },
    ]
    const { json } = codec.encode(values)
    expect(json.filter((item) => !isStub(item))).toEqual([])
    expect(json[0]).toBe("<unserializable: Request>")
    expect(request.bodyUsed).toBe(false)
  })

  test("a throwing getter or proxy costs only its own field", () => {
    captureWarnings()
    const { proxy, revoke } = Proxy.revocable({}, {})
    revoke()
    const value = {
      kept: 1,
      get broken() {
        throw new Error("no")
      },
      list: [proxy],
    }
    const { json } = codec.encode(value)
    expect(json.kept).toBe(1)
    expect(findStubs(json)).toEqual(["broken", "list.0"])
  })

  test("a key named __proto__ is data, and pollutes nothing", () => {
    const decoded = roundTrip({ ...JSON.parse('{"__proto__":{"polluted":true}}'), at: new Date(0) })
    expect(Object.keys(decoded)).toEqual(["__proto__", "at"])
    expect([decoded.polluted, {}.polluted]).toEqual([undefined, undefined])
  })

  test.each([
    ["objects", (inner) => ({ inner })],
    ["Sets", (inner) => new Set([inner])],
    ["Maps", (inner) => new Map([[1, inner]])],
  ])("%s nested 50,000 deep are cut off within the server's limit", (_name, nest) => {
    let value = {}
    for (let level = 0; level < 50_000; level++) value = nest(value)
    const encoded = codec.encode(value)
    expect(findStubs(encoded.json).length).toBeGreaterThan(0)
    expect(depthOf(encoded)).toBeLessThan(500)
  })

  test("repeats stacked on each other stay within that limit too", () => {
    const towers = [{}]
    for (let tower = 0; tower < 5; tower++) {
      let top = towers.at(-1)
      for (let level = 0; level < 200; level++) top = [top]
      towers.push(top)
    }
    expect(depthOf(codec.encode(towers))).toBeLessThan(500)
  })

  test("objects that share their children do not multiply", () => {
    let value = { at: new Date(0) }
    for (let level = 0; level < 100; level++) value = { left: value, right: value }
    expect(JSON.stringify(codec.encode(value)).length).toBeLessThan(200_000)
    let decoded = roundTrip(value)
    for (let level = 0; level < 100; level++) decoded = level % 2 ? decoded.left : decoded.right
    expect(decoded).toEqual({ at: new Date(0) })
  })

  test("a value too large for any request is a stub at once", () => {
    expect(codec.encode([1, Buffer.alloc(24e6)]).json[1]).toMatch(/too_large_32000002_bytes/)
    expect(codec.encode("x".repeat(30e6)).json).toBe("<unserializable: too_large_30000002_bytes>")
    expect(isStub(codec.encode(new Array(4e9)).json)).toBe(true)
  })
})
