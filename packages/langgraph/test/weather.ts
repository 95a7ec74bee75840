import { randomUUID } from "node:crypto"
import {
  replayLatest,
  SECRET_MARKER,
  startFakeModel,
  startTestServer,
  storedTraces,
} from "@bitfab/test-support"
import { ChatAnthropic } from "@langchain/anthropic"
import { HumanMessage } from "@langchain/core/messages"
import { tool } from "@langchain/core/tools"
import { MessagesAnnotation, START, StateGraph } from "@langchain/langgraph"
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt"
import { ChatOpenAI } from "@langchain/openai"
import { afterAll } from "vitest"
import { z } from "zod"
import { BitfabLangGraphIntegration, createTracer } from "../src/index"

for (const name of Object.keys(process.env)) {
  if (/^(LANGSMITH|LANGCHAIN)_/.test(name)) delete process.env[name]
}

export const server = await startTestServer()
export const fake = await startFakeModel()
export const tracer = createTracer(server.config)
afterAll(() => Promise.all([server.close(), fake.close()]))

const defaultHeaders = { "x-user": SECRET_MARKER }

export function openAi(url = fake.url, model = "m") {
  const configuration = { baseURL: `${url}/v1`, defaultHeaders }
  return new ChatOpenAI({ model, apiKey: SECRET_MARKER, maxRetries: 0, configuration })
}

export function anthropic(url = fake.url) {
  const settings = { anthropicApiUrl: url, clientOptions: { defaultHeaders } }
  return new ChatAnthropic({ model: "m", apiKey: SECRET_MARKER, maxRetries: 0, ...settings })
}

export function rawGraph(model, tools, toolNode = new ToolNode(tools)) {
  const bound = model.bindTools(tools)
  return new StateGraph(MessagesAnnotation)
    .addNode("think", async ({ messages }) => ({ messages: [await bound.invoke(messages)] }))
    .addNode("tools", toolNode)
    .addEdge(START, "think")
    .addConditionalEdges("think", toolsCondition)
    .addEdge("tools", "think")
    .compile({ name: "raw" })
}

export function ask(city) {
  return { messages: [new HumanMessage(city)] }
}

/** An integration under a key of its own, and a weather tool that counts its runs. */
export function setUp(options = {}, body = ({ city }, _config) => `${city}: sunny`) {
  const key = randomUUID()
  const toolRuns = []
  const getWeather = tool(
    (input, config) => {
      toolRuns.push(input)
      return body(input, config)
    },
    { name: "getWeather", description: "The weather", schema: z.object({ city: z.string() }) },
  )
  return {
    key,
    toolRuns,
    getWeather,
    bitfab: new BitfabLangGraphIntegration(tracer, key, options),
    traces: () => storedTraces(server, tracer, key),
    replay: (fn, settings) => replayLatest(tracer, key, fn, settings),
  }
}

/** What an app can see of a final state, less the ids. */
export function transcript({ messages }) {
  return messages.map(({ type, text, status, tool_calls }) => ({
    type,
    text,
    status,
    calls: tool_calls?.map(({ name, args }) => ({ name, args })),
  }))
}
