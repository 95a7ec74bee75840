import type { ReplayTurn } from "../contract/replay-options"

/** 'turn 3 of session "chat-1"'. `quote` makes the id, which is the user's text, safe to show. */
export function describeTurn(
  { number, sessionId }: ReplayTurn,
  quote: (id: string) => unknown,
): string {
  return `turn ${number} of session ${quote(sessionId)}`
}
