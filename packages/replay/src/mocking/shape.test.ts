import fc from "fast-check"
import { expect, test } from "vitest"
import { shapeOf } from "./shape"
import { ShapeTable, spellOut } from "./shape-table"

// With so few leaves and keys, two values often differ in one place only.
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(undefined, null, 1, 1n, "1", "null", "http://a/", new URL("http://a/")),
    fc.array(tie("value"), { maxLength: 2 }),
    fc.array(tie("value"), { maxLength: 2 }).map((items) => new Set(items)),
    fc.dictionary(fc.constantFrom("0", "a", "ignored"), tie("value")),
  ),
}))

test("the shape of an earlier call saves work, and never changes the result", () => {
  const ignored = new Set(["ignored"])
  const property = fc.property(value, value, (earlier, later) => {
    const table = new ShapeTable()
    const like = shapeOf(earlier, table, ignored)
    const shape = shapeOf(later, table, ignored, like)
    const alone = spellOut(shapeOf(later, new ShapeTable(), ignored))
    expect(spellOut(shape)).toBe(alone)
    expect(table.fingerprint(shape) === table.fingerprint(like)).toBe(alone === spellOut(like))
  })
  fc.assert(property, { seed: 1, numRuns: 5000 })
})
