import { randomUUID } from "node:crypto"
import { createOpenAICompatible } from "@ai-sdk/openai-compatible"
import { stepCountIs, streamText, tool, wrapLanguageModel } from "ai"
import { z } from "zod"
import { findShipment, saveChange } from "./database"
import { getCustomer, getOrder, queueEscalation, sendRefund } from "./shop-api"
import { bitfab } from "./tracing"

const REFUND_DAYS = 30
const DAY_MS = 86_400_000

// The tools hold the shop's rules, which are what a replay should test, so they run.
const handler = bitfab.getVercelAiHandler("support", {
  mockToolsOnReplay: { "*": "pure" },
  mockModelsOnReplay: process.env.MOCK_MODELS === "1",
})
const provider = createOpenAICompatible({ name: "local", baseURL: `${process.env.MODEL_URL}/v1` })
const model = wrapLanguageModel({ model: provider("small"), middleware: handler.middleware })

const orderTool = (execute: (orderId: string) => Promise<unknown>) =>
  tool({
    inputSchema: z.object({ orderId: z.string() }),
    execute: ({ orderId }) => execute(orderId),
  })

const tools = handler.wrapTools({
  track: orderTool(async (orderId) => ({ status: await findShipment(orderId) })),
  escalate: orderTool((orderId) => queueEscalation(orderId)),
  cancel: orderTool(async (orderId) => {
    await saveChange({ id: randomUUID(), orderId, what: "cancelled", at: new Date() })
    return { cancelled: orderId }
  }),
  refund: orderTool(async (orderId) => {
    const { cents, boughtAt } = await getOrder(orderId)
    if (Date.now() - Date.parse(boughtAt) > REFUND_DAYS * DAY_MS) return { refused: "too old" }
    const refund = await sendRefund(orderId, cents)
    await saveChange({ id: randomUUID(), orderId, what: `refund ${refund.id}`, at: new Date() })
    return { refunded: refund.id }
  }),
})

export const answer = handler.wrapRun(async function answer(ticket) {
  const { customerId, orderId, wish } = ticket
  const [customer, order] = await Promise.all([getCustomer(customerId), getOrder(orderId)])
  const today = new Date().toISOString().slice(0, 10)
  return streamText({
    model,
    tools,
    // The default prints each error, which a test could mistake for the summary.
    onError() {},
    stopWhen: stepCountIs(3),
    system: `Today is ${today}. ${customer?.name} bought ${order.item}.`,
    prompt: `${wish} ${orderId}`,
  })
})
