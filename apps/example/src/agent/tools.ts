import type { Tracer } from "@bitfab/core"
import type { ChatCompletionFunctionTool } from "openai/resources/chat/completions"
import type { Email, Order, RefundRequest, Shop } from "./shop"

export interface RefundDecision {
  eligible: boolean
  reason: string
}

export type RefundPolicy = (order: Order, askedAt: Date) => RefundDecision

export type Tool = (input: never, receivedAt: Date) => Promise<unknown>

/** A replay never runs a write. One that the original did not make gets this stand-in. */
const WRITE = { effect: "write", onMiss: () => ({ ok: true }) } as const

function describeTool(
  name: string,
  description: string,
  fields: Record<string, "string" | "integer">,
): ChatCompletionFunctionTool {
  const properties = Object.fromEntries(
    Object.entries(fields).map(([key, type]) => [key, { type }]),
  )
  const parameters = { type: "object", properties, required: Object.keys(fields) }
  return { type: "function", function: { name, description, parameters } }
}

export const toolDescriptions = [
  describeTool("review_order", "Read an order, and whether it can be refunded.", {
    orderId: "string",
  }),
  describeTool("issue_refund", "Pay money back for an order.", {
    orderId: "string",
    amountCents: "integer",
  }),
  describeTool("send_email", "Write to the customer.", {
    to: "string",
    subject: "string",
    body: "string",
  }),
]

export function createTools(
  bitfab: Tracer,
  key: string,
  shop: Shop,
  policy: RefundPolicy,
): Record<string, Tool> {
  const lookupOrder = bitfab.withSpan(
    key,
    { name: "lookupOrder", type: "function", mockOnReplay: "read" },
    shop.lookupOrder.bind(shop),
  )
  const issueRefund = bitfab.withSpan(
    key,
    { name: "issueRefund", type: "function", mockOnReplay: WRITE },
    shop.issueRefund.bind(shop),
  )
  const sendEmail = bitfab.withSpan(
    key,
    { name: "sendEmail", type: "function", mockOnReplay: WRITE },
    shop.sendEmail.bind(shop),
  )
  // It always runs, since it is the code under test.
  const checkRefundPolicy = bitfab.withSpan(
    key,
    { name: "checkRefundPolicy", type: "guardrail", mockOnReplay: "pure" },
    policy,
  )

  return {
    async review_order(input: { orderId: string }, receivedAt) {
      const order = await lookupOrder(input)
      return { order, refund: checkRefundPolicy(order, receivedAt) }
    },
    issue_refund: (input: RefundRequest) => issueRefund({ ...input, requestedAt: new Date() }),
    send_email: (input: Email) => sendEmail(input),
  }
}
