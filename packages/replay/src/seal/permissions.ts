import type { InterceptedCall } from "@bitfab/core"
import { activeSpan, isMarked, toPolicy } from "@bitfab/core/integration"
import type { NetworkRules } from "../network/index"

type Permission = ReturnType<NetworkRules["permission"]>

const granted = new WeakMap<object, Permission>()

/** What the body of a call may reach, given that it runs. */
export function permissionOf({ type, mockOnReplay }: InterceptedCall): Permission {
  if (isMarked(mockOnReplay)) return "all"
  if (toPolicy(mockOnReplay).effect === "pure") return undefined
  // Integrations give every live model call `false`, so there it is not the user's own word.
  if (type === "llm") return "model"
  return mockOnReplay === false ? "all" : undefined
}

/** Call it for each call whose body is about to run. */
export function grantPermission(call: InterceptedCall): void {
  const permission = permissionOf(call)
  // A call that says nothing takes the permission of its caller. A pure one is sealed again.
  if (call.span && (permission || call.mockOnReplay)) granted.set(call.span, permission)
}

/**
 * The permission of the nearest open call that has one. A call that has ended grants nothing: a
 * queue or a socket that it started keeps its context, and goes on to serve other callers.
 */
export function currentPermission(): Permission {
  let nearest: Permission
  for (let span = activeSpan(); span; span = span.parent) {
    if (span.ended) continue
    if (!granted.has(span)) continue
    const permission = granted.get(span)
    if (permission !== "model") return permission ?? nearest
    nearest = permission
  }
  return nearest
}

/** A call that goes out for real keeps the real date, since its request may be signed with it. */
export function keepsRealDate(): boolean {
  const permission = currentPermission()
  return permission === "all" || permission === "model"
}
