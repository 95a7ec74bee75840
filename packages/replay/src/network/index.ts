export { explainBlocked } from "./explain-blocked"
export { guardNetwork } from "./guard-network"
export { connectionsSettled } from "./opening-connections"
export type { NetworkRules, Traffic } from "./types"
