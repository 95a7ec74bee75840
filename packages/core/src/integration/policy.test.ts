import { expect, test } from "vitest"
import { modelPolicy, toolPolicy } from "./policy"

test("tools are mocked unless a setting says otherwise", () => {
  expect(toolPolicy(undefined, "send")).toBe(true)
  expect(toolPolicy(false, "send")).toBe(false)
})

test("a list mocks only the tools that it names", () => {
  expect(["send", "read"].map((name) => toolPolicy(["send"], name))).toEqual([true, undefined])
})

test("a setting for each name falls back to the wildcard, then to mocking", () => {
  const loose = { ignore: ["requestId"] }
  expect(toolPolicy({ send: loose }, "send")).toBe(loose)
  expect(toolPolicy({ send: false }, "constructor")).toBe(true)
  expect(toolPolicy({ send: false, "*": loose }, "read")).toBe(loose)
})

test("models are live unless asked, and then ignore fresh ids beside the user's keys", () => {
  expect(modelPolicy(undefined, ["id"])).toBeUndefined()
  expect(modelPolicy({ ignore: ["seed"] }, ["id"])).toEqual({ ignore: ["id", "seed"] })
})
