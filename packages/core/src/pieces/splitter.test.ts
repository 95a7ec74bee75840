import fc from "fast-check"
import { expect, test, vi } from "vitest"
import { Codec } from "../codec/codec"
import { toEncodedValue } from "../codec/snapshot"
import { readEnvironmentSecrets } from "../masking/environment-secrets"
import { packSnapshot, unpackSnapshot } from "./packing"
import { PieceTable } from "./piece-table"

const TOKEN = "ghp_abcdefghij0123456789"
const textOf = (snapshot) => JSON.stringify(toEncodedValue(snapshot))
const message = (n, length = 1000) => ({ role: "user", content: `${n} `.padEnd(length, "word ") })
const history = (from, to, length = 1000) =>
  Array.from({ length: to - from }, (_, n) => message(from + n, length))

function newTrace(config = {}) {
  const [codec, table] = [new Codec(config), new PieceTable()]
  return (value) => codec.snapshot(value).shareIn(table)
}

test("values in pieces read as they would whole, in this process and in another", () => {
  const key = fc.constantFrom("a", "b", "0", "", "__proto__", "note", "password")
  const text = fc
    .tuple(fc.constantFrom("", "note", `${TOKEN} `), fc.constantFrom(0, 40, 300), fc.nat(2))
    .map(([start, length, n]) =>
      length ? `${start.padEnd(length / 2)}${n}`.padEnd(length) : start,
    )
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(text, text, fc.constantFrom(0, 0.1, null, undefined, true, new Date(0))),
      fc.array(tie("value"), { maxLength: 9 }),
      fc.array(fc.tuple(key, tie("value")), { maxLength: 4 }).map(Object.fromEntries),
      fc.array(text, { minLength: 15, maxLength: 40 }).map((texts) => ({ ...texts })),
      fc.array(fc.tuple(text, text), { maxLength: 3 }).map((pairs) => new Map(pairs)),
    ),
  }))
  const codec = new Codec({ redact: { keep: ["note"] } })
  fc.assert(
    fc.property(fc.array(value, { maxLength: 8 }), (values) => {
      const table = new PieceTable()
      const wholes = values.map((_, at) => codec.snapshot(values.slice(0, at + 1)))
      const shared = wholes.map((whole) => whole.shareIn(table))
      for (const snapshot of shared) snapshot.inPieces()
      expect(shared.map(textOf)).toEqual(wholes.map(textOf))
      const received = structuredClone(shared.map(packSnapshot)).map(unpackSnapshot)
      expect(received.map(textOf)).toEqual(wholes.map(textOf))
    }),
    { seed: 1, numRuns: 150 },
  )
})

test.each([
  ["grows", history(0, 402)],
  ["slides", history(2, 402)],
  ["gets a new first message", [message(-1), ...history(1, 400)]],
  ["is edited in the middle", history(0, 400).with(200, message(-1))],
])("a history that %s adds little more than what changed", (_name, next) => {
  const record = newTrace()
  const first = record({ messages: history(0, 400) })
  expect(record({ messages: next }).weight).toBeLessThan(first.weight / 30)
})

test("short messages and the notes on their types are held once too", () => {
  const record = newTrace()
  const typed = (count) => history(0, count, 20).map((each) => ({ ...each, options: undefined }))
  const first = record(typed(2000))
  expect(record(typed(2001)).weight).toBeLessThan(first.weight / 20)
})

test("a message that is changed in place leaves the earlier value as it was", () => {
  const record = newTrace()
  const messages = history(0, 40)
  const before = record(messages)
  messages[3].content = messages[3].content.replace("3 word word word ", "3 word word ward ")
  const after = record(messages)
  expect([before.json, after.json]).toEqual([history(0, 40), messages])
})

test("a piece that was already read is searched again for a secret that came later", () => {
  const record = newTrace()
  const secret = "Zq8xK2mP9vL4nR7tW3yB"
  const messages = [...history(0, 20), message(secret)]
  expect(textOf(record(messages))).toContain(secret)
  vi.stubEnv("LATE_API_KEY", secret)
  readEnvironmentSecrets()
  vi.unstubAllEnvs()
  expect(textOf(record(messages))).not.toContain(secret)
})

test("a history stays known while more passes through its trace than the table keeps", () => {
  const record = newTrace()
  const once = message("once", 20_000)
  record(once)
  for (let n = 0; n < 100; n++) {
    record(message(n, 100_000))
    expect(record(history(0, 100)).weight < 1000).toBe(n > 0)
  }
  expect(record(once).reusedWeight).toBe(0)
})
