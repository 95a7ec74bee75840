import type { UserFunction } from "@bitfab/core"
import {
  activeTraceFunctionKey,
  fieldAt,
  hasInterceptor,
  listAt,
  stopUnlessLive,
} from "@bitfab/core/integration"
import type { Scope } from "./scope"
import { isWrapped, type Tool, unwrappedCall } from "./tools"

/** The list that `registerTelemetry` of version 7 and `registerTelemetryIntegration` of 6 fill. */
const REGISTRY = "AI_SDK_TELEMETRY_INTEGRATIONS"

const scopes = new Map<string, Scope>()
let latest: Scope | undefined
const guarded = new WeakSet<UserFunction>()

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
  for (const [name, tool] of Object.entries<Tool>(Object(fieldAt(event, "tools")))) {
    const { execute } = tool
    if (!execute || isWrapped(tool) || guarded.has(execute)) continue
    tool.execute = guardedExecute(name, execute)
    guarded.add(tool.execute)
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
