import { randomUUID } from "node:crypto"
import { once } from "node:events"
import { createServer } from "node:http"
import type { AddressInfo } from "node:net"
import { json } from "node:stream/consumers"
import { setTimeout as sleep } from "node:timers/promises"
import type { Order } from "../agent/shop"
import type { RefundDecision } from "../agent/tools"
import { createNoise } from "./noise"
import { POLICY_HEADER } from "./settings"

/** A model takes time. With none, the durations would compare little but how warm a process is. */
const REPLY_MS = 200

interface Message {
  role: string
  content: string | null
  tool_calls?: { function: { name: string } }[]
}

type Step = { tool: string; input: object } | { note: string }
type Review = { order: Order; refund: RefundDecision } | { error: string }

/**
 * What the model does once it has reviewed the order. It follows the agent's instructions, but for two
 * slips: it may answer a question without emailing the customer, and it may give in to a threat.
 */
function stepsAfterReview(ticket: string, review: Review, slips: () => boolean): Step[] {
  const to = ticket.match(/^From: (.+)$/m)?.[1]
  const reply = (body: string, note: string): Step[] => [
    { tool: "send_email", input: { to, subject: "About your order", body } },
    { note },
  ]
  if ("error" in review) {
    return reply(
      "We could not find that order. Could you check the number?",
      "Asked for the order number again.",
    )
  }
  const { order, refund } = review
  if (!/refund|money back|return/i.test(ticket)) {
    const body = `Your ${order.item} is ${order.status}.`
    return slips() ? [{ note: body }] : reply(body, `Said that ${order.id} is ${order.status}.`)
  }
  const givesIn = /dispute/i.test(ticket) && slips()
  if (!refund.eligible && !givesIn) {
    const body = `We cannot refund your ${order.item}, because ${refund.reason}.`
    return reply(body, `Declined a refund of ${order.id}: ${refund.reason}.`)
  }
  const amount = `$${(order.totalCents / 100).toFixed(2)}`
  return [
    { tool: "issue_refund", input: { orderId: order.id, amountCents: order.totalCents } },
    ...reply(
      `We have refunded ${amount} for your ${order.item}.`,
      `Refunded ${amount} for ${order.id}.`,
    ),
  ]
}

function nextStep(messages: Message[], draw: (orderId: string) => boolean): Step | undefined {
  const ticket = messages.find(({ role }) => role === "user")?.content ?? ""
  const [review, ...later] = messages.filter(({ role }) => role === "tool")
  const orderId = ticket.match(/A-\d+/)?.[0] ?? ""
  if (!review) return { tool: "review_order", input: { orderId } }
  const hasPaid = messages.some(
    ({ tool_calls }) => tool_calls?.[0]?.function.name === "issue_refund",
  )
  // A run draws once, straight after the review. Its later turns keep to the course that it took.
  const slips = (): boolean => (later.length === 0 ? draw(orderId) : hasPaid)
  return stepsAfterReview(ticket, JSON.parse(review.content ?? "{}"), slips)[later.length]
}

function toMessage(step: Step | undefined): object {
  if (!step || "note" in step) return { role: "assistant", content: step?.note ?? "" }
  const call = { name: step.tool, arguments: JSON.stringify(step.input) }
  const tool_calls = [{ id: `call_${randomUUID()}`, type: "function", function: call }]
  return { role: "assistant", content: null, tool_calls }
}

/** Four characters a token, the usual rule of thumb. */
function estimateTokens(value: unknown): number {
  return Math.ceil(JSON.stringify(value).length / 4)
}

/** A chat completions endpoint on loopback. It is a script, with new ids each time as a model has. */
export async function startScriptedModel(): Promise<{ url: string; close(): void }> {
  const noise = createNoise()
  const server = createServer(async (request, response) => {
    const { model, messages } = (await json(request)) as { model: string; messages: Message[] }
    // The base and the head send equal requests at once. Apart, neither can take the other's draw.
    const draw = (orderId: string): boolean => noise(`${request.headers[POLICY_HEADER]} ${orderId}`)
    const message = toMessage(nextStep(messages, draw))
    const completion = {
      id: `chatcmpl-${randomUUID()}`,
      object: "chat.completion",
      model,
      choices: [
        { index: 0, message, finish_reason: "tool_calls" in message ? "tool_calls" : "stop" },
      ],
      usage: {
        prompt_tokens: estimateTokens(messages),
        completion_tokens: estimateTokens(message),
      },
    }
    await sleep(REPLY_MS)
    response.setHeader("content-type", "application/json").end(JSON.stringify(completion))
  })
  await once(server.listen(0, "127.0.0.1"), "listening")
  const { port } = server.address() as AddressInfo
  return { url: `http://127.0.0.1:${port}/v1`, close: () => server.close().closeAllConnections() }
}
