import { isDeepStrictEqual } from "node:util"
import { createCodec } from "@bitfab/core/integration"
import fc from "fast-check"
import { describe, expect, it } from "vitest"
import { Matcher } from "./matcher"
import { flawOf } from "./recorded-answer"

const codec = createCodec()
const seeded = { seed: 20270102, numRuns: 300 }

function recordingOf(calls, ingestionType = "captured") {
  const spans = calls.map(({ name = "tool", args }, index) => {
    const { json, meta } = JSON.parse(JSON.stringify(codec.encode(args)))
    const place = { id: `${index}`, parentId: "root", traceFunctionKey: "key", name }
    return { ...place, input: json, inputMeta: meta, error: null }
  })
  return { ingestionType, rootSpanId: "root", spans: [...spans, { id: "root" }] }
}

function liveCall({ name = "tool", args, ...rest }) {
  return { traceFunctionKey: "key", name, parentPath: [], args, input: codec.encode(args), ...rest }
}

function matches(recorded, live, options = {}) {
  const matcher = new Matcher(recordingOf([{ args: [recorded] }]), codec, options)
  return matcher.claim(liveCall({ args: [live] })) !== undefined
}

// Few distinct leaves, chosen to look alike, so that near misses are common.
const leaf = fc.constantFrom(
  ...[1, "1", 1n, true, "true", null, "null", Number.NaN, "", "a,b", '"a"', "Object{}"],
  ...[new Date(0), new Date(0).toISOString(), new Uint8Array([1])],
)
const key = fc.constantFrom("a", "b", "0", "a.b", '"', "constructor")
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    leaf,
    fc.array(tie("value"), { maxLength: 2 }),
    fc.array(fc.tuple(key, tie("value")), { maxLength: 3 }).map(Object.fromEntries),
    fc.array(fc.tuple(key, tie("value")), { maxLength: 2 }).map((entries) => new Map(entries)),
    fc.array(leaf, { maxLength: 2 }).map((members) => new Set(members)),
  ),
}))

function rebuild(given, change) {
  const entries = (pairs) => change(pairs.map(([name, field]) => [name, rebuild(field, change)]))
  if (Array.isArray(given)) return given.map((element) => rebuild(element, change))
  if (given instanceof Map) return new Map(entries([...given]))
  const isPlain = given !== null && Object.getPrototypeOf(given) === Object.prototype
  return isPlain ? Object.fromEntries(entries(Object.entries(given))) : given
}

describe("the matcher", () => {
  it("pairs two values exactly when they are deeply equal", () => {
    fc.assert(
      fc.property(value, value, (a, b) => {
        expect(matches(a, b)).toBe(isDeepStrictEqual(a, b))
      }),
      { ...seeded, numRuns: 2000 },
    )
  })

  it("is indifferent to key order, ignored keys, credentials and functions", () => {
    fc.assert(
      fc.property(value, value, (given, noise) => {
        const extras = [
          ["sentAt", noise],
          ["password", "hunter2"],
          ["onDone", () => {}],
        ]
        const changed = rebuild(given, (entries) => [...extras, ...entries.toReversed()])
        const options = { mockIgnore: ["sentAt"] }
        expect(matches(given, changed, options)).toBe(true)
        expect(matches(changed, given, options)).toBe(true)
      }),
      seeded,
    )
  })

  it("never pairs a value that holds a stub", () => {
    fc.assert(
      fc.property(value, (given) => {
        const withStub = [given, new WeakMap()]
        expect(matches(withStub, withStub)).toBe(false)
      }),
      seeded,
    )
  })

  it("hands any sequence of calls what a plain search for the earliest equal one would", () => {
    const call = fc.record({
      name: fc.constantFrom("x", "y"),
      args: fc.array(fc.constantFrom(1, "1", { a: 1 }), { maxLength: 2 }),
      freshRule: fc.boolean(),
    })
    const calls = fc.array(call, { maxLength: 40, size: "max" })
    fc.assert(
      fc.property(calls, calls, (recorded, live) => {
        const matcher = new Matcher(recordingOf(recorded), codec, {})
        const free = recorded.map(({ name, args }) => ({ name, args }))
        for (const { name, args, freshRule } of live) {
          const expected = free.findIndex((one) => isDeepStrictEqual(one, { name, args }))
          const mockOnReplay = freshRule ? { matchOn: (...all) => all } : true
          const claimed = matcher.claim(liveCall({ name, args, mockOnReplay }))
          expect(Number(claimed?.span.id ?? -1)).toBe(expected)
          if (expected !== -1) free[expected] = undefined
        }
      }),
      seeded,
    )
  })

  it("reads each of many recordings once, in whatever order they are asked for", () => {
    let projections = 0
    const mockOnReplay = { matchOn: (n) => ++projections && n }
    const calls = Array.from({ length: 2000 }, (_, n) => ({ args: [n], mockOnReplay }))
    const matcher = new Matcher(recordingOf(calls), codec, {})
    const claimed = calls.toReversed().map((call) => matcher.claim(liveCall(call)))
    expect(claimed.every(Boolean)).toBe(true)
    expect(projections).toBe(2 * calls.length)
  })

  it("pairs an imported call whatever its key, but has no answer where it has no output", () => {
    const recording = recordingOf([{ args: [{ id: 1 }] }], "imported")
    const call = liveCall({ args: [{ id: 1 }], traceFunctionKey: "another" })
    const { span } = new Matcher(recording, codec, {}).claim(call)
    expect(flawOf(span, recording)).toContain("no output")
    expect(flawOf({ ...span, output: null }, recording)).toBeUndefined()
  })
})
