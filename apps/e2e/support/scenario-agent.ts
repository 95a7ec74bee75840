// The agent that every framework builds for the replay scenario, and the model that it talks to.
import type { IntegrationOptions, Tracer, UserFunction, UserValue } from "@bitfab/core"
import type { FakeModel } from "./integrations"

export interface ScenarioTool {
  name: string
  description: string
  run(input: { order: string }): Promise<string>
}

export interface ScenarioAgent {
  tracer: Tracer
  key: string
  options: IntegrationOptions
  /** The fake model's address, without `/v1`. */
  url: string
  model: string
  instructions: string
  tools: ScenarioTool[]
  /** Each tool takes `{ order: string }`. This is the description of that field. */
  orderDescription: string
  stream: boolean
}

/**
 * Makes the fake model follow instructions such as "Use lookUp refund.": it calls those tools in
 * turn, with the user's message as the order, and then repeats their results.
 */
export function followInstructions({ mock }: FakeModel, onRequest: (order: string) => void): void {
  const usage = { prompt_tokens: 10, completion_tokens: 5, input_tokens: 10, output_tokens: 5 }
  const textOf = (content: UserValue): string =>
    Array.isArray(content) ? content.map((part) => part.text).join("") : content
  mock.prependFixture({
    match: { predicate: () => true },
    response({ messages }) {
      const said = (role: string): string[] =>
        messages.filter((message) => message.role === role).map(({ content }) => textOf(content))
      const [order = ""] = said("user")
      onRequest(order)
      const results = said("tool")
      const name = said("system")
        .join()
        .match(/Use ([\w ]+)\./)?.[1]
        ?.split(" ")[results.length]
      return name
        ? { usage, toolCalls: [{ name, arguments: JSON.stringify({ order }) }] }
        : { usage, content: results.join(" ") }
    },
  })
}

/** An agent with no framework. `complete` takes a chat completions request, and gives the reply. */
export async function chatLoop(
  agent: ScenarioAgent,
  order: string,
  complete: UserFunction<Promise<UserValue>>,
  callTool: (name: string, input: { order: string }) => Promise<string>,
): Promise<string> {
  const properties = { order: { type: "string", description: agent.orderDescription } }
  const tools = agent.tools.map(({ name, description }) => ({
    type: "function",
    function: { name, description, parameters: { type: "object", properties } },
  }))
  const messages: object[] = [
    { role: "system", content: agent.instructions },
    { role: "user", content: order },
  ]
  for (;;) {
    const { choices } = await complete({ model: agent.model, messages, tools })
    const { content, tool_calls } = choices[0].message
    if (!tool_calls?.length) return content
    messages.push({ role: "assistant", tool_calls })
    for (const { id, function: call } of tool_calls) {
      const result = await callTool(call.name, JSON.parse(call.arguments))
      messages.push({ role: "tool", tool_call_id: id, content: result })
    }
  }
}

/** Sends a chat completions request to the agent's model. */
export async function postChat({ url }: ScenarioAgent, body: object): Promise<unknown> {
  const request = { method: "POST", body: JSON.stringify(body) }
  return (await fetch(`${url}/v1/chat/completions`, request)).json()
}
