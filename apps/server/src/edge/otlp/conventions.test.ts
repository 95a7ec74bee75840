import { expect, test } from "vitest"
import { keyValues } from "../../../test/interchange"
import { readSpan } from "./read-span"

function read(attributes: Record<string, unknown>, events: [string, object][] = []) {
  const span = {
    traceId: "1".repeat(32),
    spanId: "1".repeat(16),
    name: "a span",
    attributes: keyValues(attributes),
    events: events.map(([name, fields]) => ({ name, attributes: keyValues({ ...fields }) })),
  }
  return readSpan(span, { resource: {}, scope: {} })
}

const asked = [{ role: "user", content: "Hi" }]
const answered = [{ role: "assistant", content: "Hello" }]
const usage = { model: "m", inputTokens: 30, outputTokens: 2, cachedInputTokens: 20 }

test.each([
  [
    "gen_ai",
    {
      "gen_ai.operation.name": "chat",
      "gen_ai.request.model": "alias",
      "gen_ai.response.model": "m",
      "gen_ai.input.messages": JSON.stringify(asked),
      "gen_ai.output.messages": JSON.stringify(answered),
      "gen_ai.usage.input_tokens": 30,
      "gen_ai.usage.output_tokens": 2,
      "gen_ai.usage.cache_read.input_tokens": 20,
    },
  ],
  [
    "OpenLLMetry",
    {
      "gen_ai.request.model": "m",
      "gen_ai.prompt.0.role": "user",
      "gen_ai.prompt.0.content": "Hi",
      "gen_ai.completion.0.role": "assistant",
      "gen_ai.completion.0.content": "Hello",
      "gen_ai.usage.prompt_tokens": 30,
      "gen_ai.usage.completion_tokens": "2",
      "gen_ai.usage.cache_read_input_tokens": 20,
    },
  ],
  [
    "OpenInference",
    {
      "openinference.span.kind": "LLM",
      "llm.model_name": "m",
      "llm.input_messages.0.message.role": "user",
      "llm.input_messages.0.message.content": "Hi",
      "llm.output_messages.0.message.role": "assistant",
      "llm.output_messages.0.message.content": "Hello",
      "llm.token_count.prompt": 30,
      "llm.token_count.completion": 2,
      "llm.token_count.prompt_details.cache_read": 20,
    },
  ],
  [
    "Langfuse",
    {
      "langfuse.observation.type": "generation",
      "langfuse.observation.model.name": "m",
      "langfuse.observation.input": JSON.stringify(asked),
      "langfuse.observation.output": JSON.stringify(answered),
      "langfuse.observation.usage_details": '{"input":10,"input_cached_tokens":20,"output":2}',
    },
  ],
])("reads a model call by the conventions of %s", (_, attributes) => {
  const span = read({ ...attributes, team: "billing" })
  expect(span).toMatchObject({ type: "llm", input: asked, output: answered, usage })
  expect(span.metadata.team).toBe("billing")
  expect(JSON.stringify(span.metadata)).not.toContain("Hello")
})

test("reads the AI SDK's outer call as an agent, and its request as the model call", () => {
  expect(
    read({
      "ai.operationId": "ai.streamText",
      "ai.prompt": '{"prompt":"Hi"}',
      "ai.response.text": "[1]",
    }),
  ).toMatchObject({ type: "agent", input: { prompt: "Hi" }, output: "[1]" })
  const request = read({
    "ai.operationId": "ai.streamText.doStream",
    "ai.model.id": "m",
    "ai.prompt.messages": JSON.stringify(asked),
    "ai.response.toolCalls": '[{"toolName":"look"}]',
    "ai.usage.inputTokens": 30,
    "ai.usage.outputTokens": 2,
    "ai.usage.cachedInputTokens": 20,
  })
  expect(request).toMatchObject({ type: "llm", input: asked, usage })
  expect(request.output).toEqual({ toolCalls: [{ toolName: "look" }] })
})

test.each([
  [
    "gen_ai",
    {
      "gen_ai.operation.name": "execute_tool",
      "gen_ai.tool.name": "look",
      "gen_ai.tool.call.arguments": '{"q":"[1]"}',
      "gen_ai.tool.call.result": "64",
    },
    "64",
  ],
  [
    "OpenInference",
    {
      "openinference.span.kind": "TOOL",
      "tool.name": "look",
      "input.value": '{"q":"[1]"}',
      "output.value": "64",
      "output.mime_type": "application/json",
    },
    64,
  ],
  [
    "the AI SDK",
    {
      "ai.operationId": "ai.toolCall",
      "ai.toolCall.name": "look",
      "ai.toolCall.args": '{"q":"[1]"}',
      "ai.toolCall.result": "null",
    },
    null,
  ],
  [
    "OpenLLMetry",
    {
      "traceloop.span.kind": "tool",
      "traceloop.entity.name": "look",
      "traceloop.entity.input": '{"args":[],"kwargs":{"q":"[1]"}}',
      "traceloop.entity.output": '"64"',
    },
    "64",
  ],
])("reads a tool call by the conventions of %s", (_, attributes, output) => {
  expect(read(attributes)).toMatchObject({
    type: "function",
    name: "look",
    input: { q: "[1]" },
    output,
  })
})

test("reads messages from events, old and new", () => {
  const chat = { "gen_ai.operation.name": "chat" }
  const perMessage = read(chat, [
    ["gen_ai.user.message", { content: "Hi" }],
    ["gen_ai.choice", { message: JSON.stringify(answered[0]) }],
  ])
  expect(perMessage).toMatchObject({ input: asked, output: [{ message: answered[0] }] })
  const details = { "gen_ai.input.messages": JSON.stringify(asked) }
  expect(read(chat, [["gen_ai.client.inference.operation.details", details]]).input).toEqual(asked)
  const prompt = { "gen_ai.prompt": JSON.stringify(asked) }
  expect(read(chat, [["gen_ai.content.prompt", prompt]]).input).toEqual(asked)
})

test("orders indexed messages by number, and takes any key as data", () => {
  const { input } = read({
    "gen_ai.prompt.4000000000.content": "last",
    "gen_ai.prompt.10.content": "second",
    "gen_ai.prompt.2.__proto__.x": "first",
  })
  expect(JSON.stringify(input)).toBe(
    '[{"__proto__":{"x":"first"}},{"content":"second"},{"content":"last"}]',
  )
})

test.each(["gen_ai.usage.reasoning_tokens", "ai.usage.reasoningTokens"])(
  "%s beyond the output is added to it",
  (name) => {
    const output = { "gen_ai.usage.output_tokens": 10, "ai.usage.outputTokens": 10 }
    expect(read({ ...output, [name]: 1000 }).usage).toEqual({ outputTokens: 1010 })
  },
)
