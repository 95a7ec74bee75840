import { expect, test } from "vitest"
import { plainPreview } from "./json"

test.each([
  ['{"to":"a, b","items":[1,{"n":"x:{y}"}]}', "to: a, b, items: 1, n: x:{y}"],
  ['[{"body":"He said \\"no\\"\\nand le…', 'body: He said "no" and le…'],
  ["[urgent] {call me}", "[urgent] {call me}"],
  [JSON.stringify({ path: "C:\\new\\table.txt\tcopy" }), "path: C:\\new\\table.txt copy"],
  ["[]", "[]"],
])("the preview %s reads as %s", (preview, plain) => {
  expect(plainPreview(preview)).toBe(plain)
})
