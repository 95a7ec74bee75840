import { expect, test } from "vitest"
import { groupRuns } from "./group-runs"
import { reference } from "./references"
import { SharedReader } from "./shared-reader"

const pieces = [
  '"Hello"',
  `[{"content":${reference("value", 0)}},2]`,
  '{"__proto__":1,"b":2}',
  `"${reference("text", 0)}${reference("text", 0)}, \\"you\\""`,
]
const newReader = () => new SharedReader((name) => pieces[name])

test("reads each kind of reference as the text that it stands for", () => {
  const text = `{"list":[0,${reference("items", 1)},${reference("value", 1)}],
    ${reference("fields", 2)},"c":${reference("value", 3)}}`
  expect(JSON.stringify(newReader().read(text))).toBe(
    '{"list":[0,{"content":"Hello"},2,[{"content":"Hello"},2]],"__proto__":1,"b":2,"c":"HelloHello, \\"you\\""}',
  )
})

test("gives the same object wherever a piece occurs", () => {
  const reader = newReader()
  const [first] = reader.read(reference("value", 1))
  expect(reader.read(`[${reference("items", 1)},3]`)[0]).toBe(first)
})

test("names a piece that is missing", () => {
  expect(() => newReader().read(reference("value", 9))).toThrow("piece 9 is missing")
})

test("a list of thousands of items is grouped into a few, in order", () => {
  const items = Array.from({ length: 4001 }, (_, at) => [at])
  const grouped = groupRuns(
    items,
    (_, place) => place === 4,
    (run) => run.flat(),
  )
  expect(grouped.map((group) => group.length)).toEqual([
    1024, 1024, 1024, 256, 256, 256, 64, 64, 16, 16, 1,
  ])
  expect(grouped.flat()).toEqual(items.flat())
})
