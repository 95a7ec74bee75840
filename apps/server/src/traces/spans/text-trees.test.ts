import fc from "fast-check"
import { expect, test } from "vitest"
import { prose } from "../../../test/shared-form"
import { parseExactly, toText } from "../../base/lib/exact-json"
import { textWindow } from "../../base/lib/text-window"
import { PieceSet } from "../pieces/piece-set"
import { splitPayload } from "../pieces/splitter"
import { fingerprintOf, firstDifference, TextTrees, windowOf } from "./text-trees"

const leaf = fc.oneof(
  fc.constantFrom(null, true, 1, 10, "", "1", parseExactly("12345678901234567890")),
  fc
    .tuple(fc.constantFrom("a", "😀", '"\n', "\ud83d"), fc.constantFrom(1, 130, 300), fc.nat(1))
    .map(([unit, times, end]) => unit.repeat(times) + end),
)
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    leaf,
    fc.array(tie("value"), { maxLength: 4 }),
    fc.dictionary(fc.constantFrom("a", "2", "é\n"), fc.option(tie("value"), { nil: undefined })),
  ),
}))

test("trees compare, hash and show values as their whole texts do", () => {
  const windows = fc.tuple(fc.nat(), fc.integer({ min: 1, max: 300 }))
  const property = fc.property(value, value, value, windows, (start, a, b, [offset, maxChars]) => {
    const texts = new TextTrees()
    const pairs = [
      [a, b],
      [
        [start, a],
        [start, b],
      ],
      [[start, a], structuredClone([start, a])],
    ]
    for (const pair of pairs) {
      const [left, right] = pair.map((each) => texts.of(each))
      const [before, after] = pair.map(toText)
      let at = 0
      while (at < before.length && before[at] === after[at]) at++
      expect(firstDifference(left, right)).toBe(before === after ? undefined : at)
      expect(fingerprintOf(left) === fingerprintOf(right)).toBe(before === after)
      const from = offset % (before.length + 1)
      expect(windowOf(left, from, maxChars)).toEqual(textWindow(before, from, maxChars))
    }
  })
  fc.assert(property, { seed: 7, numRuns: 500 })
})

test("a long text that recurs is held once", () => {
  const texts = new TextTrees()
  const image = "A".repeat(100_000)
  for (let step = 0; step < 50; step++) texts.of([{ step }, { url: image }])
  expect(texts.heldChars).toBeLessThan(2 * image.length)
})

test.each([
  ["alone", (text) => text],
  ["in a list", (text) => [text]],
])("a history in one string, %s, reads as its whole text and is held once", (_, wrap) => {
  const [pieces, texts] = [new PieceSet(), new TextTrees()]
  const treeOf = (input) => {
    const payload = JSON.stringify({ rawSpan: { span_data: { input } } })
    return texts.of(
      pieces.parseInParts(splitPayload(payload, pieces.texts)).rawSpan.span_data.input,
    )
  }
  let history = prose("start", 20_000)
  for (let step = 0; step < 40; step++) {
    const earlier = treeOf(wrap(history))
    history += prose(`step${step}`, 2000)
    const [tree, whole] = [treeOf(wrap(history)), toText(wrap(history))]
    expect(firstDifference(tree, whole)).toBeUndefined()
    expect(fingerprintOf(tree)).toBe(fingerprintOf(whole))
    const differsAt = firstDifference(earlier, tree)
    expect(differsAt).toBe(earlier.length - (whole.length > history.length ? 2 : 0))
    expect(windowOf(tree, differsAt - 50, 200)).toEqual(textWindow(whole, differsAt - 50, 200))
  }
  expect(texts.heldChars).toBeLessThan(3 * history.length)
})
