import { expect, test } from "vitest"
import { firstDifferingCall } from "./first-difference"

const call = (id, type, ...fields) => ({
  id,
  parentSpanId: id === "root" ? null : "root",
  change: fields.length > 0 ? "changed" : "same",
  replay: { type },
  fields: fields.map((field) => ({ field })),
})
const firstOf = (...calls) => firstDifferingCall([call("root", "agent", "output"), ...calls])?.id

test("a model's new wording, and the requests that quote it, give way to a tool that differs", () => {
  const chats = [call("ask", "llm", "output"), call("ask again", "llm", "input", "output")]
  expect(firstOf(...chats, call("refund", "function", "input"))).toBe("refund")
  expect(firstOf(...chats, call("refund", "function"))).toBe("ask")
})

test("a changed prompt, or a model's error, comes before what it led to", () => {
  const refund = call("refund", "function", "input")
  expect(firstOf(call("ask", "llm", "input", "output"), refund)).toBe("ask")
  expect(firstOf(call("ask", "llm", "output"), call("fail", "llm", "errors"), refund)).toBe("fail")
})

test("the root is named only when nothing beneath it differs", () => {
  expect(firstOf(call("lookup", "function"))).toBe("root")
})
