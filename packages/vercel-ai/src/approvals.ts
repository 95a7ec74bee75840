import type { UserFunction } from "@bitfab/core"
import {
  activeTraceFunctionKey,
  fieldAt,
  hasInterceptor,
  listAt,
  mapPerTrace,
  offerCall,
  stopUnlessLive,
  textAt,
} from "@bitfab/core/integration"
import type { Scope } from "./scope"
import { isWrapped, type Tool, unwrappedCall } from "./tools"
import type { VercelCallParams } from "./types"

/** The list that `registerTelemetry` of version 7 and `registerTelemetryIntegration` of 6 fill. */
const REGISTRY = "AI_SDK_TELEMETRY_INTEGRATIONS"

const scopes = new Map<string, Scope>()
let latest: Scope | undefined
const guarded = new WeakSet<UserFunction>()
/** For each replayed trace, whether its first call of the SDK has been dealt with. */
const firstCall = mapPerTrace<"seen", true>()

/**
 * A tool whose approval arrives in the messages runs before any middleware does. Only the SDK's
 * telemetry hears of a call that early. Outside a replay this listener does nothing.
 */
export function watchApprovals(scope: Scope): void {
  if (!latest) {
    const integrations = listAt(globalThis, REGISTRY)
    Reflect.set(globalThis, REGISTRY, [...integrations, { onStart }])
  }
  scopes.set(scope.traceFunctionKey, scope)
  latest = scope
}

/** The SDK ignores what a listener throws, so the tools are guarded in place. */
function onStart(event: unknown): void {
  if (!hasInterceptor()) return
  firstCall().set("seen", true)
  for (const [name, tool] of Object.entries<Tool>(Object(fieldAt(event, "tools")))) {
    const { execute } = tool
    if (!execute || isWrapped(tool) || guarded.has(execute)) continue
    tool.execute = guardedExecute(name, execute)
    guarded.add(tool.execute)
  }
}

/**
 * Where the listener is bypassed, a tool result that the first request ends with may come from a
 * tool that has just run. The item then fails, unless that tool is wrapped or may run.
 */
export async function checkUnheardApprovals(scope: Scope, params: VercelCallParams): Promise<void> {
  if (firstCall().has("seen")) return
  firstCall().set("seen", true)
  for (const part of listAt(listAt(params.prompt).at(-1), "content")) {
    const tool = params.tools?.find(({ name }) => name === textAt(part, "toolName"))
    if (!tool || textAt(part, "type") !== "tool-result" || isWrapped(tool as Tool)) continue
    await offerCall(scope.traceFunctionKey, unwrappedCall(scope, tool.name, undefined))
  }
}

function guardedExecute(name: string, execute: UserFunction): UserFunction {
  return function (this: unknown, input: unknown, context: unknown) {
    const scope = scopes.get(activeTraceFunctionKey() ?? "") ?? latest
    if (scope && hasInterceptor() && endsInApproval(listAt(context, "messages"))) {
      // This cannot be awaited, because a generator tool must return its iterator synchronously.
      stopUnlessLive(scope.traceFunctionKey, unwrappedCall(scope, name, input))
    }
    return execute.call(this, input, context)
  }
}

function endsInApproval(messages: unknown[]): boolean {
  return listAt(messages.at(-1), "content").some(
    (part) => fieldAt(part, "type") === "tool-approval-response",
  )
}
