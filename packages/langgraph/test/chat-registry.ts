import { MemorySaver } from "@langchain/langgraph"
import { ChatOpenAI } from "@langchain/openai"
import { BitfabLangGraphIntegration, createTracer } from "../src/index"

const { KEY: traceFunctionKey = "", MODEL_URL: baseURL, FORGETS } = process.env
const client = createTracer()
const checkpointer = new MemorySaver()
// A use of the live store ends the process, so that it cannot go unnoticed.
for (const method of ["getTuple", "put", "putWrites"]) checkpointer[method] = () => process.exit(9)
const agent = await new BitfabLangGraphIntegration(client, traceFunctionKey).createAgent({
  model: new ChatOpenAI({ model: "m", apiKey: "dummy", configuration: { baseURL } }),
  tools: [],
  checkpointer,
})
const fn = (input) =>
  agent.invoke(input, { configurable: { thread_id: FORGETS ? crypto.randomUUID() : "chat" } })
const graders = {
  "Knows the order": ({ output }) => JSON.stringify(output.messages.at(-1)).includes("A-1"),
}

export default { chat: { client, traceFunctionKey, fn, options: { graders } } }
