import type { UserValue } from "@bitfab/core"
import { fieldAt, nearestInSpan, textAt } from "@bitfab/core/integration"
import { watchModels } from "./models"
import { replaceMethod } from "./replace-method"
import { INSTRUMENTATION, observedRuns, wrappedRuns } from "./scope"
import { prepareTool } from "./tools"

/**
 * Listens to every runner of a class. Wrapping an agent's own tools would miss those of agents
 * that run as tools, of resumed states and of MCP servers, all of which pass through here.
 * Outside a run that Bitfab traces, nothing changes.
 */
export function watchRunners(prototype: object): void {
  replaceMethod(
    prototype,
    "emit",
    (emit) =>
      function (this: unknown, event: string, ...args: unknown[]) {
        // The user's listeners come first: if one throws, the tool is never called.
        const result = emit.call(this, event, ...args)
        if (nearestInSpan(wrappedRuns) ?? nearestInSpan(observedRuns)) onEvent(this, event, args)
        return result
      },
  )
}

function onEvent(runner: unknown, event: string, [, agent, subject, details]: UserValue[]): void {
  watchModels(runner, agent)
  if (event === "agent_tool_start") prepareTool(subject, fieldAt(details, "toolCall"))
  if (event !== "agent_handoff") return
  watchModels(runner, subject)
  const scope = nearestInSpan(wrappedRuns)
  const [from, to] = [agent, subject].map((party) => textAt(party, "name"))
  const span = { name: to, type: "handoff", instrumentation: INSTRUMENTATION } as const
  scope?.tracer.startSpan(scope.traceFunctionKey, { ...span, input: [{ from, to }] }).end()
}
