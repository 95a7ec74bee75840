import { randomUUID } from "node:crypto"
import { buildTrace, ingestTraces, sendRecords, startTestServer } from "@bitfab/test-support"
import { afterAll, expect, test } from "vitest"

const server = await startTestServer()
afterAll(() => server.close())

const read = (input) => server.api.http.request("GET /traces/conversation", input)
const said = (messages) => messages.flatMap(({ parts }) => parts.map((p) => p.text ?? p.value))
const user = (content) => ({ role: "user", content })
const assistant = (content) => ({ role: "assistant", content })
const history = [{ role: "system", content: "Be brief." }, user("Hello"), assistant("Hi")]
const toolCall = { role: "assistant", tool_calls: [{ id: "c", function: { name: "lookUp" } }] }
const working = [toolCall, { role: "tool", tool_call_id: "c", content: "sent" }]

test.each([
  ["text", { input: ["Where?"], output: "Here." }],
  ["objects of one text", { input: [{ query: "Where?" }], output: { answer: "Here." } }],
  ["a list of messages", { input: [[...history, user("Where?")]], output: assistant("Here.") }],
  ["a history beside a text", { input: [history, "Where?"], output: "Here." }],
  ["an empty history beside a text", { input: ["Where?", []], output: "Here." }],
  [
    "a graph's whole state",
    {
      input: [{ messages: [user("Where?")] }],
      output: { messages: [...history, user("Where?"), ...working, assistant("Here.")] },
    },
  ],
  [
    "model calls beneath a root with no values",
    {
      children: [
        { name: "chat", type: "llm", input: [[...history, user("Where?")]], output: toolCall },
        { name: "chat", type: "llm", input: [working], output: assistant("Here.") },
      ],
    },
  ],
])("a turn recorded as %s holds only what was new in it", async (_shape, sketch) => {
  const sessionId = randomUUID()
  await ingestTraces(server, [{ ...sketch, sessionId }])
  const { turns } = await read({ sessionId })
  expect([said(turns[0].asked), said(turns[0].answered)]).toEqual([["Where?"], ["Here."]])
})

test("turns come in the order in which they started, in pages, without replays", async () => {
  const sessionId = "chat/1, late"
  const traces = ["one", "two", "three"].map((text) => buildTrace({ sessionId, input: [text] }))
  for (const { records } of traces.toReversed()) await sendRecords(server, records)
  const replay = { experimentId: randomUUID(), originalTraceId: traces[0].traceId }
  await ingestTraces(server, [{ sessionId, replay }, { sessionId: "another" }])

  const first = await read({ sessionId, limit: 2 })
  const second = await read({ sessionId, limit: 2, cursor: first.nextCursor })
  expect([first.total, second.hasMore]).toEqual([3, false])
  const asked = [...first.turns, ...second.turns].flatMap((turn) => said(turn.asked))
  expect(asked).toEqual(["one", "two", "three"])
})

test("a turn lists its tool calls and what it threw, and keeps other values as data", async () => {
  const children = [
    { name: "chat", type: "llm", output: "Sure" },
    { name: "refund", error: "No" },
  ]
  const sketch = { sessionId: "failed", input: [{ order: 7 }], error: "Refused", children }
  const [{ spanIds }] = await ingestTraces(server, [sketch])
  const [turn] = (await read({ sessionId: "failed" })).turns
  expect(said(turn.asked)).toEqual([{ order: 7 }])
  expect(turn).toMatchObject({
    answered: [],
    error: "Refused",
    calls: [{ spanId: spanIds.refund, name: "refund", hasError: true }],
  })
})
