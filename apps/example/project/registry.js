import { connectAgent } from "@bitfab/example"
import refundPolicy from "./refund-policy.js"

export default { support: connectAgent(refundPolicy) }
