import { describe, expect, test } from "vitest"
import { readConversation } from "./read-conversation"

const system = { role: "system", parts: [{ kind: "text", text: "Be brief." }] }
const question = { role: "user", parts: [{ kind: "text", text: "Where is order 7?" }] }
const call = {
  role: "assistant",
  parts: [{ kind: "toolCall", id: "c1", name: "getOrder", input: { id: 7 } }],
}
const result = {
  role: "tool",
  parts: [
    { kind: "toolResult", id: "c1", name: "getOrder", output: { state: "sent" }, isError: false },
  ],
}
const answer = { role: "assistant", parts: [{ kind: "text", text: "It was sent." }] }

const langChain = (name, kwargs) => ({
  lc: 1,
  type: "constructor",
  id: ["langchain_core", "messages", name],
  kwargs,
})

const requests = {
  "OpenAI chat": {
    messages: [
      { role: "system", content: "Be brief." },
      { role: "user", content: [{ type: "text", text: "Where is order 7?" }] },
      {
        role: "assistant",
        content: null,
        tool_calls: [
          { id: "c1", type: "function", function: { name: "getOrder", arguments: '{"id":7}' } },
        ],
      },
      { role: "tool", tool_call_id: "c1", content: '{"state":"sent"}' },
    ],
  },
  "OpenAI Responses": {
    instructions: "Be brief.",
    input: [
      { role: "user", content: [{ type: "input_text", text: "Where is order 7?" }] },
      { type: "function_call", id: "fc", call_id: "c1", name: "getOrder", arguments: '{"id":7}' },
      { type: "function_call_output", call_id: "c1", output: '{"state":"sent"}' },
    ],
  },
  Anthropic: {
    system: [{ type: "text", text: "Be brief." }],
    messages: [
      { role: "user", content: "Where is order 7?" },
      {
        role: "assistant",
        content: [{ type: "tool_use", id: "c1", name: "getOrder", input: { id: 7 } }],
      },
      {
        role: "user",
        content: [
          {
            type: "tool_result",
            tool_use_id: "c1",
            content: [{ type: "text", text: '{"state":"sent"}' }],
          },
        ],
      },
    ],
  },
  "Vercel AI": {
    prompt: [
      { role: "system", content: "Be brief." },
      { role: "user", content: [{ type: "text", text: "Where is order 7?" }] },
      {
        role: "assistant",
        content: [{ type: "tool-call", toolCallId: "c1", toolName: "getOrder", input: { id: 7 } }],
      },
      {
        role: "tool",
        content: [
          {
            type: "tool-result",
            toolCallId: "c1",
            toolName: "getOrder",
            output: { type: "json", value: { state: "sent" } },
          },
        ],
      },
    ],
  },
  LangChain: [
    [
      langChain("SystemMessage", { content: "Be brief." }),
      { type: "human", data: { content: "Where is order 7?" } },
      langChain("AIMessageChunk", {
        content: "",
        tool_calls: [{ id: "c1", name: "getOrder", args: { id: 7 } }],
      }),
      { type: "tool", tool_call_id: "c1", content: '{"state":"sent"}' },
    ],
  ],
  gen_ai: JSON.stringify([
    { role: "system", parts: [{ type: "text", content: "Be brief." }] },
    { role: "user", parts: [{ type: "text", content: "Where is order 7?" }] },
    {
      role: "assistant",
      parts: [{ type: "tool_call", id: "c1", name: "getOrder", arguments: { id: 7 } }],
    },
    {
      role: "tool",
      parts: [{ type: "tool_call_response", id: "c1", response: { state: "sent" } }],
    },
  ]),
}

const replies = {
  "OpenAI chat": { choices: [{ message: { role: "assistant", content: "It was sent." } }] },
  "OpenAI Responses": {
    instructions: "Be brief.",
    output: [
      {
        type: "message",
        role: "assistant",
        content: [{ type: "output_text", text: "It was sent." }],
      },
    ],
  },
  Anthropic: {
    type: "message",
    role: "assistant",
    content: [{ type: "text", text: "It was sent." }],
  },
  "Vercel AI": { content: [{ type: "text", text: "It was sent." }], finishReason: "stop" },
  LangChain: {
    generations: [
      [{ text: "It was sent.", message: langChain("AIMessage", { content: "It was sent." }) }],
    ],
  },
  gen_ai: [{ role: "assistant", parts: [{ type: "text", content: "It was sent." }] }],
}

describe.each(Object.keys(requests))("%s", (library) => {
  test("a request reads as the same conversation, alone or as a call's argument", () => {
    const expected = [system, question, call, result]
    expect(readConversation(requests[library], "request")?.messages).toEqual(expected)
    expect(readConversation([requests[library]], "request")?.messages).toEqual(expected)
  })

  test("a reply reads as the assistant's message", () => {
    expect(readConversation(replies[library], "reply")?.messages).toEqual([answer])
  })
})

test.each([
  [{ id: "run", content: "", tool_calls: [{ id: "c1", name: "getOrder", args: { id: 7 } }] }],
  [{ text: "", toolCalls: [{ toolCallId: "c1", toolName: "getOrder", input: '{"id":7}' }] }],
  ['[{"toolCallId":"c1","toolName":"getOrder","input":{"id":7}}]'],
])("the reply %j, which names no role, is the assistant's", (reply) => {
  expect(readConversation(reply, "reply")?.messages).toEqual([call])
})

test("a stream's chunks are not taken for a reply", () => {
  expect(readConversation([{ choices: [{ delta: { content: "It" } }] }], "reply")).toBeUndefined()
})

test("keeps whatever came with the messages", () => {
  const request = { model: "m", messages: [{ role: "user", content: "Where is order 7?" }] }
  expect(readConversation([request, { timeout: 5 }])).toEqual({
    messages: [question],
    rest: { model: "m", "other arguments": [{ timeout: 5 }] },
  })
})

test("keeps an image as data", () => {
  const image = { type: "image_url", image_url: { url: "http://127.0.0.1/a.png" } }
  expect(readConversation([{ role: "user", content: [image] }])?.messages[0].parts).toEqual([
    { kind: "data", label: "image_url", value: image },
  ])
})

test("reads Gemini's instructions, thoughts and tool calls, as ADK records them", () => {
  const call = { id: "c1", name: "listReleases" }
  const contents = [
    {
      role: "model",
      parts: [{ text: "Hm", thought: true }, { function_call: { ...call, args: {} } }],
    },
    { role: "user", parts: [{ function_response: { ...call, response: { count: 2 } } }] },
  ]
  for (const config of [
    { system_instruction: "Be brief." },
    { systemInstruction: { parts: [{ text: "Be brief." }] } },
  ]) {
    expect(readConversation([{ config, contents }], "request").messages).toMatchObject([
      { role: "system", parts: [{ kind: "text", text: "Be brief." }] },
      { role: "assistant", parts: [{ kind: "reasoning" }, { kind: "toolCall", ...call }] },
      { role: "tool", parts: [{ kind: "toolResult", output: { count: 2 } }] },
    ])
  }
})

test("names each result after the latest call with its id", () => {
  const turn = (name) => [
    { role: "assistant", tool_calls: [{ id: "same", function: { name, arguments: "{}" } }] },
    { role: "tool", tool_call_id: "same", content: "ok" },
  ]
  const { messages } = readConversation([...turn("first"), ...turn("second")])
  expect(messages.map(({ parts }) => parts[0].name)).toEqual(["first", "first", "second", "second"])
})

test.each([
  [[{ name: "Ada", role: "user" }]],
  [{ input: "text", output: [1, 2] }],
  [{ content: ["a", "b"] }],
  [[]],
  ["text"],
  [null],
])("does not take %j for a conversation", (value) => {
  expect(readConversation(value)).toBeUndefined()
})
