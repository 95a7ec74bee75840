import type { InterceptedCall } from "@bitfab/core"
import { toPolicy } from "@bitfab/core/integration"

/** "live" runs the body, a function gives a stand-in, and nothing means that the call is a miss. */
type Fallback = "live" | (() => unknown) | undefined

/** What becomes of a mocked call that no recording answers. A write never runs. */
export function fallbackOf({ mockOnReplay, unanswerable, tool, args }: InterceptedCall): Fallback {
  const { effect, onMiss } = toPolicy(mockOnReplay)
  if (effect === "read" && (onMiss ?? "live") === "live") return "live"
  if (unanswerable) return undefined
  if (typeof onMiss === "function") return () => onMiss(...args)
  if (effect === "write") return onMiss ? undefined : tool?.standIn
  return onMiss === "live" ? "live" : undefined
}
