/** Tells the scripted model which version of the agent is asking. */
export const POLICY_HEADER = "x-refund-policy"

/** The environment variables that the agent reads, in the demo's process and in each item's. */
export type Settings = {
  BITFAB_API_KEY: string
  BITFAB_SERVICE_URL: string
  OPENAI_API_KEY?: string
  OPENAI_BASE_URL?: string
  SUPPORT_MODEL: string
  /** The file in which the shop notes each call that reaches it. */
  SHOP_LEDGER: string
}
