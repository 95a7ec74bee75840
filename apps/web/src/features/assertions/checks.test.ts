import { assertionCheck } from "@bitfab/api/contract"
import { expect, test } from "vitest"
import { readValues } from "../../lib/form-values"
import { describeCheck, readCheck, readTarget } from "./checks"

function form(fields) {
  const data = new FormData()
  for (const [name, value] of Object.entries(fields)) data.set(name, value)
  return readValues(data)
}

test.each([
  [
    { kind: "called", span: "refund", with: '{"id":7}', min: "", max: "1" },
    'refund is called with {"id":7} exactly once',
  ],
  [{ kind: "called", span: "refund", min: "0", max: "1" }, "refund is called at most once"],
  [{ kind: "called", span: "refund", max: "3" }, "refund is called 1 to 3 times"],
  [{ kind: "called", span: "refund" }, "refund is called at least once"],
  [{ kind: "notCalled", span: "refund", with: " " }, "refund is not called"],
  [{ kind: "order", spans: "look up\r\n\r\n refund\r\n" }, "look up, then refund"],
  [{ kind: "output", contains: " no ", equals: "null" }, 'output equals null and contains " no "'],
  [{ kind: "noError" }, "no error"],
  [
    { kind: "called", span: "log", "when.kind": "called", "when.span": "refund", "when.min": "2" },
    "when refund is called at least 2 times: log is called at least once",
  ],
  [{ kind: "budget", maxTokens: "2000", maxCalls: "0" }, "at most 2,000 tokens, 0 calls"],
])("the form %j makes a check that the server accepts", (fields, description) => {
  const sent = JSON.parse(JSON.stringify(readCheck(form(fields))))
  expect(describeCheck(assertionCheck.parse(sent))).toBe(description)
})

test("a target's occurrence is a word or an index", () => {
  const target = (occurrence) => readTarget(form({ target: "span", targetName: "a", occurrence }))
  expect(["first", "0", ""].map((text) => target(text).occurrence)).toEqual(["first", 0, undefined])
})
