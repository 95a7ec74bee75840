import { endpointPath } from "@bitfab/core/integration"
import type { MissExplanation } from "../mocking/explain-miss"
import type { Traffic } from "./types"

const MARK_IT = 'wrap the function that makes it in withSpan, with mockOnReplay: "read" or "write"'

/** One line that says what was blocked, where, and how to record it or let it through. */
export function explainBlocked(
  { kind, name, host, at }: Traffic,
  maskedUrl?: string,
): MissExplanation {
  const what = kind === "http" ? name : `A call to ${name}`
  const record = kind === "http" ? `send it through wrapFetch, or ${MARK_IT}` : MARK_IT
  const allow = host ? `--allow ${host} (network: { allow })` : '--network open (network: "open")'
  const where = at ? ` at ${at}` : ""
  // One line of code, such as a shared helper's, may make many requests.
  const path = maskedUrl && URL.canParse(maskedUrl) && endpointPath(new URL(maskedUrl).pathname)
  const cause = `${what}${where} was blocked, because ${path ? `its request to ${path}` : "it"} is not recorded.`
  return {
    reason: "network",
    cause,
    message: `${cause} To record it, ${record}. To let it run for real, use ${allow}.`,
  }
}
