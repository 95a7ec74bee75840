import { createTracer, type Tracer } from "@bitfab/core"
import OpenAI from "openai"
import { Shop } from "./agent/shop"
import { createSupportAgent, type Ticket } from "./agent/support-agent"
import type { RefundPolicy } from "./agent/tools"
import { cases } from "./demo/cases"
import { POLICY_HEADER, type Settings } from "./demo/settings"

/** An entry of a replay registry. */
export interface ConnectedAgent {
  client: Tracer
  fn(ticket: Ticket): Promise<string>
}

/** The agent around one refund policy. The recording and every replayed item build it this way. */
export function connectAgent(policy: RefundPolicy): ConnectedAgent {
  const { SUPPORT_MODEL: model, SHOP_LEDGER: ledger } = process.env as Settings
  const client = createTracer()
  const openai = new OpenAI({ defaultHeaders: { [POLICY_HEADER]: policy.name } })
  const orders = cases.flatMap(({ order }) => order ?? [])
  const shop = new Shop(orders, ledger)
  return { client, fn: createSupportAgent({ bitfab: client, openai, model, shop, policy }) }
}
