import { Agent, OpenAIResponsesModel, setTracingDisabled } from "@openai/agents"
import OpenAI from "openai"
import { BitfabOpenAIAgentHandler, createTracer } from "../src/index"

const { KEY: traceFunctionKey = "", MODEL_URL: baseURL, FORGETS } = process.env
setTracingDisabled(true)
const client = createTracer()
const bitfab = new BitfabOpenAIAgentHandler(client, traceFunctionKey)
const model = new OpenAIResponsesModel(new OpenAI({ baseURL, apiKey: "dummy" }), "m")
const agent = new Agent({ name: "weather", model })

/** A use of the live store ends the process, so that it cannot go unnoticed. */
const openSession = (id) => ({
  getSessionId: async () => id,
  getItems: () => process.exit(9),
  addItems: () => process.exit(9),
})
const fn = client.withSpan(traceFunctionKey, async (sessionId, text) => {
  const session = openSession(FORGETS ? crypto.randomUUID() : sessionId)
  return (await bitfab.wrapRun(agent, text, { session })).finalOutput
})
const graders = { "Knows the order": ({ output }) => output.includes("A-1") }

export default { chat: { client, fn, options: { graders } } }
