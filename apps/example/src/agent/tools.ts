import type { BitfabFunction } from "@bitfab/sdk"
import type { ChatCompletionFunctionTool } from "openai/resources/chat/completions"
import type { RefundPolicy } from "./refund-policy"
import type { Email, RefundRequest, Shop } from "./shop"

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
  traced: BitfabFunction,
  shop: Shop,
  policy: RefundPolicy,
): Record<string, Tool> {
  const lookupOrder = traced.withSpan(
    { name: "lookupOrder", type: "function", mockOnReplay: "read" },
    shop.lookupOrder.bind(shop),
  )
  const issueRefund = traced.withSpan(
    { name: "issueRefund", type: "function", mockOnReplay: WRITE },
    shop.issueRefund.bind(shop),
  )
  const sendEmail = traced.withSpan(
    { name: "sendEmail", type: "function", mockOnReplay: WRITE },
    shop.sendEmail.bind(shop),
  )
  // It always runs, since it is the code under test.
  const checkRefundPolicy = traced.withSpan(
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
