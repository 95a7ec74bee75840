import type { UserValue } from "@bitfab/core"
import { fieldAt } from "@bitfab/core/integration"
import { isControlFlow } from "./pauses"
import type { Scope } from "./scope"
import { observeUnwatchedThread } from "./threads"
import type { BitfabAgentMiddleware } from "./types"
import { wrapModel } from "./wrap-model"
import { wrapTool } from "./wrap-tool"

export const MIDDLEWARE_NAME = "BitfabMiddleware"

/** Tools of agents in which other middleware has a `wrapToolCall`, and so sees their errors. */
export const toolsWithOtherHooks = new WeakSet<object>()

/** The middleware for an agent in which some other middleware already has a `wrapToolCall`. */
export function createPassingMiddleware(scope: Scope): BitfabAgentMiddleware {
  return {
    name: MIDDLEWARE_NAME,
    wrapModelCall(request, handler) {
      observeUnwatchedThread(scope, request.runtime)
      return handler({ ...request, model: wrapModel(scope, request.model) })
    },
    wrapToolCall: async (request, handler) =>
      handler({ ...request, tool: wrapTool(() => scope, request.tool) }),
  }
}

/**
 * An agent with no `wrapToolCall` tells the model of a tool's error and goes on. With any, it
 * fails. This middleware undoes that change, unless the agent had such a hook already.
 */
export function createMiddleware(scope: Scope): BitfabAgentMiddleware {
  const passing = createPassingMiddleware(scope)
  return {
    ...passing,
    async wrapToolCall(request, handler) {
      try {
        return await passing.wrapToolCall(request, handler)
      } catch (error) {
        if (toolsWithOtherHooks.has(request.tool) || isHandledByAgent(error)) throw error
        // The agent makes the message, so that no class of LangChain's has to be loaded.
        const invoke = (): string => `${error}\n Please fix your mistakes.`
        const tool = { name: request.toolCall.name, invoke }
        const message: UserValue = await handler({ ...request, tool })
        message.status = message.lc_kwargs.status = "error"
        return message
      }
    },
  }
}

function isHandledByAgent(error: unknown): boolean {
  return isControlFlow(error) || fieldAt(error, "toolError") !== undefined
}

/** Two middleware of one name are an error, and the user may have listed ours already. */
export function withoutBitfab(middleware: readonly UserValue[] = []): UserValue[] {
  return middleware.filter(({ name }) => name !== MIDDLEWARE_NAME)
}
