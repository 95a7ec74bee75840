import { expect, it } from "vitest"
import { blockToPaste, groupMisses, whyMissed } from "./departures"

const tool = (name, value = '"write"') => ({
  name,
  toolEntry: `"${name}": ${value}`,
  option: `mockToolsOnReplay: { "${name}": ${value} }`,
})
const blocked = (at) => ({
  name: "POST https://pay.example/refunds",
  reason: "network",
  cause: "It was blocked.",
  message: `It was blocked at ${at}. Record it or allow it.`,
  option: 'network: { allow: ["pay.example"] }',
})

it("merges the tools into one option with one entry each, and lists other calls by name", () => {
  const lookup = { name: "lookup", option: 'mockOnReplay: { ignore: ["id"] }' }
  const misses = [tool("refund", '{ ignore: ["id"] }'), tool("refund"), tool("refund")]
  const { lines, advice } = blockToPaste([tool("email"), lookup, lookup, ...misses])
  expect(lines).toEqual([
    "mockToolsOnReplay: {",
    '  "refund": "write",',
    '  "email": "write",',
    "},",
    '// For "lookup":',
    'mockOnReplay: { ignore: ["id"] }',
  ])
  expect(advice).toMatch(/"write" never runs.*"read" or "pure"/)
})

it("offers nothing to paste that would run a blocked call", () => {
  const stored = ['mockOnReplay: { onMiss: "live" }', "mockOnReplay: false"]
  const misses = [...stored.map((option) => ({ name: "refund", option })), tool("pay", "false")]
  expect(blockToPaste([...misses, blocked("pay.ts:3"), { name: "email" }])).toBeUndefined()
  const message = `It differs. Let it run with ${stored[0]}`
  const miss = { name: "refund", reason: "other-arguments", cause: "It differs.", message } as const
  expect(whyMissed(miss)).toBe("It differs.")
})

it("names each line of code whose request was blocked", () => {
  const groups = groupMisses(["a.ts:1", "b.ts:2", "b.ts:2"].map(blocked))
  expect(groups.map((group) => [group.length, whyMissed(group[0])])).toEqual([
    [2, "It was blocked at b.ts:2. Record it or allow it."],
    [1, "It was blocked at a.ts:1. Record it or allow it."],
  ])
})
