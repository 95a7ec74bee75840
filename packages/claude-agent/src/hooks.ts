import { errorMessage } from "@bitfab/core"
import { fieldAt, getRunAttachment, listAt } from "@bitfab/core/integration"
import { wrapMcpTools } from "./mcp-tools"
import { forReplay } from "./replay-options"
import type { Scope } from "./scope"
import type { Session } from "./session"
import type { HookInput } from "./types"

type Hook = (input: HookInput, session: Session) => unknown

const DENYING_EVENTS = ["PreToolUse", "PreSkillShellCommand"]

const OURS = Symbol.for("bitfab.claude-agent.hooks")

/** Copies a query's options and adds our hooks after the user's. Hooks that we added earlier are replaced. */
export function withHooks<TOptions>(
  scope: Scope,
  options: TOptions,
  findSession: (sessionId: string) => Session | Promise<Session>,
  onPrompt?: (sessionId: string) => void,
): TOptions {
  const hooks = { ...(fieldAt(options, "hooks") as Record<string, unknown[]>) }
  const append = (event: string, callback: (input: HookInput) => Promise<object>): void => {
    const own = listAt(hooks, event).filter((matcher) => !(OURS in (matcher as object)))
    hooks[event] = [...own, { hooks: [callback], [OURS]: true }]
  }
  for (const [event, hook] of Object.entries(createHooks(scope, options))) {
    append(event, async (input) => {
      try {
        await hook(input, await findSession(input.session_id))
        return {}
      } catch (error) {
        // The executable runs the tool even if a hook throws, so the error must become a denial.
        return DENYING_EVENTS.includes(event) ? { ...deny(event, error), ...stopAfterMiss() } : {}
      }
    })
  }
  append("UserPromptSubmit", async ({ session_id }) => {
    onPrompt?.(session_id)
    return stopAfterMiss()
  })
  append("PostToolBatch", async () => stopAfterMiss())
  return forReplay(scope, { ...options, hooks })
}

/** The executable would tell the model of a miss and carry on, which only costs tokens. */
function stopAfterMiss(): object {
  return fieldAt(getRunAttachment(), "hasStopped") ? { continue: false } : {}
}

function createHooks(scope: Scope, options: unknown): Record<string, Hook> {
  const mcpTools = wrapMcpTools(scope, fieldAt(options, "mcpServers"))
  const forget = ({ tool_name, tool_use_id }: HookInput): unknown =>
    mcpTools.get(tool_name)?.announced.delete(tool_use_id)
  return {
    PreToolUse(input, session) {
      session.noteSeen(input.tool_use_id)
      const tool = mcpTools.get(input.tool_name)
      if (!tool) return session.startTool(input)
      const parent = session.parentFor(input.agent_id)
      tool.announced.set(input.tool_use_id, { scope, name: input.tool_name, parent })
      return session.onClose(() => forget(input))
    },
    // A command in the text of a skill or a slash command. No hook reports its end.
    async PreSkillShellCommand(input, session) {
      await session.startTool(input)
      session.endTool(input.tool_use_id, { output: undefined })
    },
    PostToolUse: (input, session) =>
      session.endTool(input.tool_use_id, { output: input.tool_response }),
    PostToolUseFailure: (input, session) =>
      session.endTool(input.tool_use_id, { error: input.error }),
    SubagentStart: (input, session) => session.startSubagent(input),
    SubagentStop: (input, session) => session.endSubagent(input),
  }
}

function deny(hookEventName: string, error: unknown): object {
  return {
    hookSpecificOutput: {
      hookEventName,
      permissionDecision: "deny",
      permissionDecisionReason: errorMessage(error),
    },
  }
}
