import fc from "fast-check"
import { expect, test } from "vitest"
import { readReply } from "./read-reply"

const callsOf = (output) =>
  readReply(output, {}, (value) =>
    typeof value === "string" ? JSON.parse(value) : value,
  ).toolCalls.map(({ name, input }) => [name, input])

const chat = (delta) => ({ model: "m", choices: [{ index: 0, delta }] })
const piece = (index, text, id, name) =>
  chat({ tool_calls: [{ index, id, function: { name, arguments: text } }] })
const block = (index, content_block) => ({ type: "content_block_start", index, content_block })
const delta = (index, fields) => ({ type: "content_block_delta", index, delta: fields })
const item = (name, text) => ({ type: "function_call", call_id: name, name, arguments: text })

test.each([
  [
    "a chat stream whose calls are interleaved",
    [
      chat({ content: "One " }),
      chat({ content: "moment" }),
      piece(0, '{"id"', "a", "refund"),
      piece(1, "", "b", "close"),
      piece(0, ":7}"),
    ],
  ],
  [
    "a chat stream that gives every call the same index",
    [
      chat({ content: "One moment" }),
      piece(0, '{"id":7}', "a", "refund"),
      piece(0, "{}", "b", "close"),
    ],
  ],
  [
    "an Anthropic stream",
    [
      { type: "message_start", message: { model: "m", content: [] } },
      block(0, { type: "text", text: "" }),
      delta(0, { text: "One moment" }),
      block(1, { type: "tool_use", id: "a", name: "refund", input: {} }),
      delta(1, { partial_json: '{"id"' }),
      delta(1, { partial_json: ":7}" }),
      block(2, { type: "tool_use", id: "b", name: "close", input: {} }),
    ],
  ],
  [
    "a Responses stream that was cut short",
    [
      { type: "response.created", response: { model: "m", output: [] } },
      { type: "response.output_text.delta", delta: "One moment" },
      { type: "response.output_item.done", item: item("refund", '{"id":7}') },
      { type: "response.output_item.done", item: item("close", "{}") },
    ],
  ],
  [
    "Gemini's reply",
    {
      candidates: [
        {
          content: {
            role: "model",
            parts: [
              { text: "One moment" },
              { functionCall: { name: "refund", args: { id: 7 } } },
              { function_call: { name: "close", args: {} } },
            ],
          },
        },
      ],
    },
  ],
  [
    "a LangChain message that repeats one call in its content",
    {
      content: [
        { type: "text", text: "One moment" },
        { type: "tool_use", id: "a", name: "refund", input: { id: 7 } },
      ],
      tool_calls: [
        { id: "a", name: "refund", args: { id: 7 } },
        { id: "b", name: "close", args: {} },
      ],
    },
  ],
])("reads the text and the tool calls of %s", (_, output) => {
  expect(readReply(output).content).toBe("One moment")
  expect(callsOf(output)).toEqual([
    ["refund", { id: 7 }],
    ["close", {}],
  ])
})

const mcp = { type: "mcp_call", name: "refund", arguments: '{"id":7}' }
const search = { type: "web_search_call", action: { query: "q" } }
const hosted = (providerData) => ({
  type: "hosted_tool_call",
  name: providerData.type,
  providerData,
})

test.each([
  ["Responses", { output: [...Array(3).fill({ type: "mcp_list_tools" }), mcp, search] }],
  ["OpenAI Agents", { output: [hosted(mcp), hosted(search)] }],
  [
    "Anthropic",
    {
      content: [
        { type: "mcp_tool_use", id: "a", name: "refund", input: { id: 7 } },
        { type: "server_tool_use", id: "b", name: "web_search", input: { query: "q" } },
      ],
    },
  ],
])("reads the calls that the provider ran itself, as %s reports them", (_, output) => {
  expect(callsOf(output)).toEqual([
    ["refund", { id: 7 }],
    ["web_search", { query: "q" }],
  ])
})

test("reads only the first of several choices", () => {
  const choices = ["first", "second"].map((content) => ({
    message: { role: "assistant", content },
  }))
  expect(readReply({ choices }).content).toBe("first")
})

test("the reply's own model comes before the one that was asked for", () => {
  const known = { provider: "openai", model: "gpt" }
  expect(readReply({ model: "gpt-2026", usage: { prompt_tokens: 3 } }, known).usage).toStrictEqual({
    provider: "openai",
    model: "gpt-2026",
    inputTokens: 3,
  })
  expect(readReply(null, known).usage).toStrictEqual(known)
})

test("no JSON value makes it throw", () => {
  const key = fc.constantFrom(
    ...["type", "role", "choices", "delta", "message", "content", "output", "tool_calls"],
    ...["function", "name", "arguments", "usage", "response", "content_block", "toString", "id"],
  )
  const word = fc.constantFrom(
    "message_start",
    "response.done",
    "tool_use",
    "assistant",
    "",
    0,
    null,
  )
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 6 },
      word,
      fc.array(tie("value"), { maxLength: 3 }),
      fc.dictionary(key, tie("value"), { maxKeys: 5, noNullPrototype: true }),
    ),
  }))
  fc.assert(
    fc.property(value, (output) => Array.isArray(readReply(output).toolCalls)),
    { seed: 1, numRuns: 1000 },
  )
})

test("reads the calls that LangChain keeps apart, each once", () => {
  const tool_outputs = [
    { type: "web_search_call", id: "w" },
    { type: "mcp_list_tools", id: "l" },
    { type: "computer_call", call_id: "c" },
  ]
  const { toolCalls } = readReply({
    content: "",
    tool_calls: [{ id: "c", name: "computer_use", args: {} }],
    invalid_tool_calls: [{ id: "i", name: "refund", args: "{" }],
    additional_kwargs: { tool_outputs },
  })
  expect(toolCalls.map(({ name }) => name)).toEqual(["web_search", "computer_use", "refund"])
})
