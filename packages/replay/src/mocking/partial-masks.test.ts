import { MASK } from "@bitfab/core"
import { createCodec } from "@bitfab/core/integration"
import { expect, it } from "vitest"
import { matchesRecording as matches } from "../../test/matches"

const codec = createCodec()
const KEY = `sk-proj-${"a1B2".repeat(8)}`

it.each([
  ["another key in a URL", "https://h/v1?key=abc12345&q=a", "https://h/v1?key=xyz98765&q=a"],
  ["another password in JSON", '{"password":"a b","n":1}', '{"password":"c","n":1}'],
  ["another token as the only argument", KEY, `${KEY}x`],
  ["a mask that the code put in a text", "login ada hunter2 now", `login ada ${MASK} now`],
  ["a mask in the place of a token", `use ${KEY} now`, `use ${MASK} now`],
  ["a mask in the place of a header", "-H 'X: Bearer abc12345'", `-H 'X: ${MASK}'`],
  ["a mask that the code put in a URL", new URL("https://h/a1/b"), new URL(`https://h/${MASK}/b`)],
])("a call matches with %s", (_name, recorded, live) => {
  expect(matches(codec.encode([recorded]), live)).toBe(true)
})

it.each([
  ["before the mask", "https://h/v1?key=abc12345", "https://h/v2?key=abc12345"],
  ["after the mask", "https://h/v1?key=abc12345&q=a", "https://h/v1?key=abc12345&q=b"],
  ["by a parameter at the end", "https://h/v1?key=abc12345", "https://h/v1?key=abc12345&page=2"],
  ["by a path after a token", `https://h/${KEY}`, `https://h/${KEY}/delete`],
  ["in another field of JSON", '{"password":"a","n":1}', '{"password":"a","n":2}'],
  ["by words beside a mask", "login hunter2 as admin", `login ${MASK}`],
  ["in type", "https://h/?key=abc12345", new URL("https://h/?key=abc12345")],
])("a call misses when its text differs %s", (_name, one, other) => {
  expect(matches(codec.encode([one]), other)).toBe(false)
  expect(matches(codec.encode([other]), one)).toBe(false)
})

it("matches a recording that an older version masked less, or in another way", () => {
  const live = {
    authToken: "abc",
    secret: { value: "abc" },
    arguments: '{"password":"two words","n":1}',
    cache: { "https://h/v1?key=abc12345": 1 },
    database: "postgres://me:hunter2@db/app",
  }
  const recorded = { json: [{ ...live, database: `postgres://${MASK}@db/app` }] }
  expect(matches(recorded, live)).toBe(true)
  expect(matches(recorded, { ...live, arguments: '{"password":"two words","n":2}' })).toBe(false)
})
