import { fieldAt, listAt, stopUnlessLive, textAt } from "@bitfab/core/integration"
import type { Scope } from "./scope"
import { builtInCall, type Session } from "./session"

const UNSEEN =
  "The executable ran it without calling Bitfab's hooks, so the replay could not stop it. Start " +
  "the query with wrapQuery(query) or instrumentOptions, and with no setting that turns hooks off."

/** The first executable with the hook `PreSkillShellCommand`. An older one ignores it silently. */
const OLDEST_VERSION = "2.1.332"
const TOO_OLD =
  `An executable before ${OLDEST_VERSION} runs the shell commands in skills and slash commands ` +
  "with no hook, so a replay cannot stop them. Upgrade @anthropic-ai/claude-agent-sdk."

/** How the executable answers a call that it refuses before any hook, such as one with bad input. */
const REFUSAL = "<tool_use_error>"

/**
 * Returns a check for each message of a replayed query. A tool result that no hook saw fails the
 * item and closes the query, unless that tool may run. So does an executable that lacks a hook.
 */
export function watchUnseenTools(
  scope: Scope,
  session: Session,
  close: () => void,
): (message: unknown) => void {
  const uses = new Map<string | undefined, unknown>()
  const stop = (call: ReturnType<typeof builtInCall>, unanswerable: string): void => {
    try {
      stopUnlessLive(scope.traceFunctionKey, { ...call, unanswerable })
    } catch {
      close()
    }
  }
  return (message) => {
    const version = textAt(message, "claude_code_version") ?? OLDEST_VERSION
    if (version.localeCompare(OLDEST_VERSION, "en", { numeric: true }) < 0) {
      stop(builtInCall(scope, "Bash", { version }), TOO_OLD)
    }
    for (const block of listAt(message, "message", "content")) {
      if (textAt(block, "type") === "tool_use") uses.set(textAt(block, "id"), block)
      const id = textAt(block, "tool_use_id")
      const use = uses.get(id)
      if (!id || !use || session.hasSeen(id)) continue
      if (fieldAt(block, "is_error") && textAt(block, "content")?.startsWith(REFUSAL)) continue
      stop(builtInCall(scope, textAt(use, "name") ?? "", fieldAt(use, "input")), UNSEEN)
    }
  }
}
