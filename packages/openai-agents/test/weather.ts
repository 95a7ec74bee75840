import { randomUUID } from "node:crypto"
import {
  replayLatest,
  SECRET_MARKER,
  startFakeModel,
  startTestServer,
  storedTraces,
} from "@bitfab/test-support"
import {
  Agent,
  OpenAIChatCompletionsModel,
  OpenAIProvider,
  OpenAIResponsesModel,
  setDefaultModelProvider,
  setTraceProcessors,
  setTracingDisabled,
  tool,
} from "@openai/agents"
import OpenAI from "openai"
import { afterAll, beforeEach, vi } from "vitest"
import { z } from "zod"
import { BitfabOpenAIAgentHandler, createTracer } from "../src/index"

setTraceProcessors([])
export const server = await startTestServer()
export const fake = await startFakeModel()
export const tracer = createTracer(server.config)
afterAll(() => Promise.all([server.close(), fake.close()]))
beforeEach(() => {
  setTraceProcessors([])
  setTracingDisabled(false)
})

export function clientOf(url = fake.url) {
  return new OpenAI({ baseURL: `${url}/v1`, apiKey: SECRET_MARKER, maxRetries: 0 })
}
setDefaultModelProvider(new OpenAIProvider({ openAIClient: clientOf() }))

export const models = {
  responses: (url) => new OpenAIResponsesModel(clientOf(url), "m"),
  chat: (url) => new OpenAIChatCompletionsModel(clientOf(url), "m"),
  named: () => "m",
}

export const SECRET_HEADERS = { "x-user": SECRET_MARKER }

export const LOOP = ["  llm model", "  function getWeather", "  llm model"]
export const TREE = ["agent weather", ...LOOP]

export function setUp({ options = {}, model = models.responses(), ...toolSettings } = {}) {
  const key = randomUUID()
  const execute = vi.fn(toolSettings.execute ?? (({ city }) => `${city}: sunny`))
  const parameters = z.object({ city: z.string() })
  const getWeather = tool({
    name: "getWeather",
    description: "",
    parameters,
    ...toolSettings,
    execute,
  })
  const modelSettings = { providerData: { extraHeaders: SECRET_HEADERS } }
  return {
    key,
    execute,
    agent: new Agent({ name: "weather", model, modelSettings, tools: [getWeather] }),
    bitfab: new BitfabOpenAIAgentHandler(tracer, key, options),
    traces: () => storedTraces(server, tracer, key),
    replay: (fn, settings) => replayLatest(tracer, key, fn, settings),
  }
}

/** What an app can see of a finished run, less the ids. */
export async function outcomeOf(pending) {
  const result = await pending
  const deltas = []
  for await (const delta of result.toTextStream?.() ?? []) deltas.push(delta)
  await result.completed
  return {
    deltas,
    finalOutput: result.finalOutput,
    items: result.newItems.map(({ type, output }) => ({ type, output })),
    lastAgent: result.lastAgent.name,
    tokens: result.state.usage.totalTokens,
  }
}

export function callsFirst(userMessage, name, input = {}) {
  fake.mock.prependFixture({
    match: { userMessage, toolName: name, hasToolResult: false },
    response: { toolCalls: [{ name, arguments: JSON.stringify(input) }] },
  })
}
