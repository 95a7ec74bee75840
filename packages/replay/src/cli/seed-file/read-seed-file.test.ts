import { writeFileSync } from "node:fs"
import { join } from "node:path"
import { temporaryFolder } from "@bitfab/test-support"
import fc from "fast-check"
import { afterAll, expect, it, onTestFinished, vi } from "vitest"
import { readSeedFile } from "./read-seed-file"

const folder = temporaryFolder()
afterAll(folder.remove)

function rowsOf(name, content) {
  writeFileSync(join(folder.path, name), content)
  return readSeedFile(join(folder.path, name))
}
const read = (name, content) => rowsOf(name, content).map(({ value }) => value)
const linesOf = (name, content) =>
  rowsOf(name, content).map(({ place }) => Number(/\d+$/.exec(place)))

const CASES = [
  { input: ["007"], expected: "Café,\nopen" },
  { input: ["107505301260286111"], expected: "true" },
]
const csv = (gap) => `input${gap}expected\n007${gap}"Café,\nopen"\n107505301260286111${gap}true\n`
const jsonLines = CASES.map((each) => JSON.stringify(each)).join("\n\n")

it.each([
  ["a.csv", csv(",")],
  ["windows.CSV", `\ufeff${csv(";").replaceAll("\n", "\r\n")}`],
  ["mac.csv", csv(",").replaceAll("\n", "\r")],
  ["a.tsv", csv("\t")],
  ["spaced.csv", csv(", ")],
  ["sep.csv", `sep=;\n${csv(";")}`],
  ["empty-rows.csv", `\n,\n${csv(",")},\n\n`],
  ["titled-columns.csv", csv(",").replace("input,expected", '"Input","Expected "')],
  ["a.json", `\ufeff ${JSON.stringify(CASES, null, 2)}`],
  ["a.jsonl", `\ufeff${jsonLines.replaceAll("\n", "\r\n")}`],
])("reads %s as the same cases", (name, content) => {
  expect(read(name, content)).toEqual(CASES)
})

it.each([
  ['input\n"[""a"", 2]"', { input: ["a", 2] }],
  ['input\n"{""a"": 2}"', { input: [{ a: 2 }] }],
  ["input\n[urgent] help", { input: ["[urgent] help"] }],
  ["input:text\n[1]", { input: ["[1]"] }],
  ["input.city,input.nights:json,\nRome,2,", { input: [{ city: "Rome", nights: 2 }] }],
  ["input.1,input.0\nb,[1]", { input: [[1], "b"] }],
  [
    "input,Session ID,metadata.tier,expected\na,01,gold,",
    { input: ["a"], sessionId: "01", metadata: { tier: "gold" } },
  ],
  ["input.__proto__\na", { input: [JSON.parse('{"__proto__":"a"}')] }],
])("reads the columns of %j", (content, expected) => {
  expect(read("a.csv", content)).toEqual([expected])
})

it("reads a header in capitals, and says which keys it put in lower case", () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {})
  onTestFinished(() => warn.mockRestore())
  const header = "INPUT.CITY,INPUT.NIGHTS:JSON,input.SKU,Input.orderId,EXPECTED,SESSION ID"
  expect(read("a.csv", `${header}\nRome,2,A,7,yes,01`)).toEqual([
    {
      input: [{ city: "Rome", nights: 2, SKU: "A", orderId: "7" }],
      expected: "yes",
      sessionId: "01",
    },
  ])
  expect(warn.mock.calls.flat()).toEqual([
    expect.stringContaining('"INPUT.CITY" is read as input.city'),
    expect.stringContaining('"INPUT.NIGHTS:JSON" is read as input.nights'),
  ])
})

it("knows the line on which each case starts", () => {
  expect(linesOf("a.csv", `\n${csv(",")}`)).toEqual([3, 5])
  expect(linesOf("a.jsonl", jsonLines)).toEqual([1, 3])
  expect(linesOf("a.json", JSON.stringify(CASES, null, 2))).toEqual([2, 8])
})

it.each([
  ["a.csv", Buffer.from(`\ufeff${csv(",")}`, "utf16le"), "Save it as UTF-8"],
  ["a.csv", Buffer.from(csv(","), "latin1"), "Save it as UTF-8"],
  ["a.csv", `Cases, from March\n\n${csv(";")}`, "line 1: The header is on line 3"],
  ["a.csv", "input,expeced\na,b", 'line 1: Unknown column "expeced"'],
  ["a.csv", "name\na", "line 1: There is no input column"],
  ["a.csv", "input,Input\na,b", "the same value twice"],
  ["a.csv", "INPUT.CITY,input.city\na,b", "the same value twice"],
  ["a.csv", `${csv(",")}Total,2`, "line 5: This looks like a row of totals"],
  ["a.csv", "input.1\na", "with no gap"],
  ["a.csv", `${csv(",")}a,b,c`, "line 5: The row has 3 cell(s)"],
  ["a.csv", `${csv(",")}"a,b\nc,d\n`, "line 5: A quoted cell in this row is never closed"],
  ["a.csv", `${csv(",")}a 5" screen,b`, "line 5: A cell in this row has a stray quote"],
  ["a.csv", `${csv(",")},b`, "line 5: The input is empty"],
  ["a.csv", csv(",").repeat(2), "line 5: This row repeats the header"],
  ["a.csv", "input,\na,b", 'line 2: "b" is in a column that has no name'],
  ["a.csv", "input\n['a']", 'line 2: In "input": This is not valid JSON'],
  ["a.csv", "input\n[107505301260286111]", "too large for a JavaScript number"],
  ["a.csv", "input\n", "holds no cases"],
  ["a.json", "[]", "holds no cases"],
  ["a.jsonl", "\n", "holds no cases"],
  ["a.json", '[\n{"input":[1]},\n]', "line 3: This is not valid JSON"],
  ["a.json", `[${"[".repeat(100_000)}`, "nests over 200 deep"],
  [
    "a.jsonl",
    '{"input":[1]}\n{"input":[107505301260286111]}',
    "line 2: 107505301260286111 is too large",
  ],
  ["a.jsonl", '{"input":[1],"input":[2]}', 'line 1: The key "input" is given twice'],
  ["a.txt", csv(","), "a file named .csv"],
])("refuses a %s that could be misread (%#)", (name, content, message) => {
  expect(() => read(name, content)).toThrow(message)
})

it("reads back any text from a quoted cell", () => {
  const text = fc.string({ unit: fc.constantFrom(...'a0 ,;|\t"\n[{é😀') }).map((rest) => `x${rest}`)
  const property = fc.property(
    fc.array(fc.tuple(text, text), { minLength: 1 }),
    fc.constantFrom(...",;\t"),
    (rows, gap) => {
      const lines = rows.map((row) =>
        row.map((cell) => `"${cell.replaceAll('"', '""')}"`).join(gap),
      )
      const cases = read("a.csv", [`input${gap}expected`, ...lines].join("\r\n"))
      expect(cases).toEqual(rows.map(([input, expected]) => ({ input: [input], expected })))
    },
  )
  fc.assert(property, { seed: 1 })
})
