import { isDeepStrictEqual } from "node:util"
import fc from "fast-check"
import { expect, test } from "vitest"
import { compare } from "./compare"

// Few keys and values, so that two draws are often equal or nearly so.
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(null, 0, 1, "1", "", true),
    fc.array(tie("value"), { maxLength: 3 }),
    fc.dictionary(fc.constantFrom("a", "0", "length", "__proto__", "constructor"), tie("value"), {
      maxKeys: 3,
    }),
  ),
}))
const json = value.map((each) => JSON.parse(JSON.stringify(each)))
const options = { seed: 7, numRuns: 2000 }

/** The same value with a key added to each object, and each list reversed and lengthened. */
function widen(each: unknown): unknown {
  if (Array.isArray(each)) return each.length > 0 ? [...each.map(widen), "extra"].reverse() : []
  if (typeof each !== "object" || each === null) return each
  return Object.fromEntries([
    ["extra", 1],
    ...Object.entries(each).map(([key, inner]) => [key, widen(inner)]),
  ])
}

test("equality agrees with Node's deep equality", () => {
  const agrees = fc.property(json, json, (a, b) => {
    expect(compare(a, structuredClone(a), "equal")).toBeNull()
    expect(compare(a, b, "equal") === null).toBe(isDeepStrictEqual(a, b))
  })
  fc.assert(agrees, options)
})

test("a value is a subset of a wider one, and never the other way round", () => {
  const holds = fc.property(json, (each) => {
    const wider = widen(each)
    expect(compare(each, wider, "subset")).toBeNull()
    expect(compare(wider, each, "subset") === null).toBe(isDeepStrictEqual(each, wider))
  })
  fc.assert(holds, options)
})
