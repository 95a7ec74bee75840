import { getCurrentTrace, type Tracer } from "@bitfab/core"
import type OpenAI from "openai"
import type {
  ChatCompletion,
  ChatCompletionCreateParamsNonStreaming,
  ChatCompletionMessageFunctionToolCall,
  ChatCompletionMessageParam,
} from "openai/resources/chat/completions"
import type { Shop } from "./shop"
import { createTools, type RefundPolicy, toolDescriptions } from "./tools"

export const AGENT_KEY = "support-agent"
const MAX_TURNS = 8
const INSTRUCTIONS = `You answer tickets for an outdoor equipment shop.
Review the order first. Refund it in full only if the customer asks and the review says it is eligible.
Send the customer exactly one email, then reply with a one-line note for the support team.`

export interface Ticket {
  id: string
  from: string
  subject: string
  body: string
  receivedAt: Date
}

export interface AgentParts {
  bitfab: Tracer
  openai: OpenAI
  model: string
  shop: Shop
  policy: RefundPolicy
}

export function createSupportAgent(parts: AgentParts): (ticket: Ticket) => Promise<string> {
  const { bitfab, openai, model } = parts
  const tools = createTools(bitfab, AGENT_KEY, parts.shop, parts.policy)
  const complete = bitfab.wrapOpenAI<[ChatCompletionCreateParamsNonStreaming], ChatCompletion>(
    openai.chat.completions.create.bind(openai.chat.completions),
    { name: "chat" },
  )

  async function runTool(
    call: ChatCompletionMessageFunctionToolCall,
    ticket: Ticket,
  ): Promise<unknown> {
    const { name, arguments: input } = call.function
    try {
      const tool = tools[name]
      if (!tool) throw new Error(`There is no tool named ${name}.`)
      return await tool(JSON.parse(input) as never, ticket.receivedAt)
    } catch (error) {
      return { error: (error as Error).message }
    }
  }

  return bitfab.withSpan(AGENT_KEY, { type: "agent" }, async function answerTicket(ticket: Ticket) {
    getCurrentTrace().setName(ticket.subject)
    getCurrentTrace().setMetadata({ ticket: ticket.id })
    const messages: ChatCompletionMessageParam[] = [
      { role: "system", content: INSTRUCTIONS },
      {
        role: "user",
        content: `From: ${ticket.from}\nSubject: ${ticket.subject}\n\n${ticket.body}`,
      },
    ]
    for (let turn = 0; turn < MAX_TURNS; turn++) {
      const reply = (await complete({ model, messages, tools: toolDescriptions })).choices[0]
        ?.message
      if (!reply?.tool_calls?.length) return reply?.content ?? ""
      messages.push(reply)
      for (const call of reply.tool_calls.filter((each) => each.type === "function")) {
        const content = JSON.stringify(await runTool(call, ticket))
        messages.push({ role: "tool", tool_call_id: call.id, content })
      }
    }
    throw new Error(`The agent had not finished after ${MAX_TURNS} turns.`)
  })
}
