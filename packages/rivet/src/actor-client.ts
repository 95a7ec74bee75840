import type { UserFunction } from "@bitfab/core"
import { fieldAt } from "@bitfab/core/integration"
import { callMember, memberOf, runEffect, type Source } from "./effect"

const LOOKUPS = ["get", "getOrCreate", "getForId"]

/** These members of a handle return live connections, which a recording cannot replace. */
const UNRECORDED = new Set(["connect", "webSocket", "fetch", "then", "constructor"])

/** `c.client()`, on which each call to another actor is a write named `client.<actor>.<action>`. */
export function traceClient(client: Source): object {
  return new Proxy(Object(client.value), {
    get(target, actor) {
      const isMethod = actor === "then" || typeof Reflect.get(target, actor) === "function"
      if (typeof actor === "symbol" || isMethod) {
        return memberOf(client, actor, `client().${String(actor)}`)
      }
      return traceAccessor({ ...client, value: fieldAt(client.value, actor) }, `client.${actor}`)
    },
  })
}

function traceAccessor(accessor: Source, name: string): object {
  // Only the key is recorded: the options beside it hold connection parameters, such as tokens.
  const handleFor = (value: unknown, key: unknown): object =>
    traceHandle({ ...accessor, value }, name, key)
  const lookups = LOOKUPS.map((method) => [
    method,
    (...args: unknown[]) =>
      handleFor(accessor.value && callMember(accessor, method, args), args[0]),
  ])
  return {
    ...Object.fromEntries(lookups),
    async create(...args: unknown[]) {
      let handle: unknown
      const effect = { name: `${name}.create`, type: "write" as const, input: [args[0]] }
      await runEffect(accessor.scope, effect, async () => {
        handle = await callMember(accessor, "create", args, effect.name)
      })
      return handleFor(handle, args[0])
    },
  }
}

function traceHandle(handle: Source, name: string, key: unknown): object {
  // Actions may be grouped, as in `handle.users.add()`, so each one is also a namespace.
  const action = (path: string[]): UserFunction => {
    const label = [name, ...path].join(".")
    const group = (): Source => ({ ...handle, value: fieldAt(handle.value, ...path.slice(0, -1)) })
    const invoke = (...args: unknown[]): unknown =>
      runEffect(handle.scope, { name: label, type: "write", input: [key, ...args] }, () => {
        const { value } = group()
        const last = path.at(-1) as string
        if (!value) return callMember(group(), last, args, label)
        // On rivetkit's proxy, `.bind` and `.apply` would be read as the names of further actions.
        return Reflect.apply(fieldAt(value, last) as UserFunction, value, args)
      })
    return new Proxy(invoke, {
      get: (_, member) =>
        typeof member === "symbol" || member === "then" ? undefined : action([...path, member]),
    })
  }
  return new Proxy(Object(handle.value), {
    get: (_, member) =>
      typeof member === "symbol" || UNRECORDED.has(member)
        ? memberOf(handle, member, `${name}.${String(member)}`)
        : action([member]),
  })
}
