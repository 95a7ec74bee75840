import type { UserFunction } from "@bitfab/core"
import { fieldAt, traceCall } from "@bitfab/core/integration"
import { traceClient } from "./actor-client"
import { callMember, childOf, effectSpan, memberOf, runEffect, type Source } from "./effect"
import type { RivetEffectType } from "./types"

/** The context's methods that reach outside the action, by the object that they are on. */
const READS: Record<string, string[]> = {
  kv: ["get", "batchGet", "list", "listPrefix", "listRange"],
  schedule: ["get", "list"],
  cron: ["get", "list", "history"],
  queue: ["waitForNames", "waitForAvailable"],
}
const WRITES: Record<string, string[]> = {
  "": ["broadcast", "saveState", "sleep", "destroy"],
  kv: ["put", "delete", "batchPut", "batchDelete", "deleteRange"],
  db: ["execute"],
  schedule: ["after", "at", "cancel"],
  cron: ["set", "every", "delete"],
  queue: "send next nextBatch tryNext tryNextBatch iter complete enqueueAndWait".split(" "),
  conn: ["send", "disconnect"],
  run: ["setWakeAt"],
}

const ACTOR_FIELDS = ["actorId", "name", "key", "region", "state"]

type Fields = Record<string | symbol, unknown>

/**
 * Calls `use` with a context whose effects are spans. First comes a read named "actor", with the
 * state as the call found it. In a replay that recording stands in for the actor's own fields.
 */
export function withActorContext(source: Source, use: (context: object) => unknown): unknown {
  let isLive = false
  const found = traceCall<Fields>(source.scope.tracer, undefined, {
    ...effectSpan(source.scope, "actor", "read"),
    kind: "value",
    input: [],
    run() {
      isLive = true
      const conn = readable(childOf(source, "conn").value, ["id", "state"])
      return { ...readable(source.value, ACTOR_FIELDS), conn }
    },
  })
  const proceed = (fields: Fields): unknown => use(traceObject(source, "", isLive ? {} : fields))
  return found instanceof Promise ? found.then(proceed) : proceed(found)
}

/** rivetkit's getters throw for what an actor does not have, such as state. */
function readable(value: unknown, keys: string[]): Fields {
  const entries = keys.flatMap((key) => {
    try {
      const field = fieldAt(value, key)
      return field === undefined ? [] : [[key, field]]
    } catch {
      return []
    }
  })
  return Object.fromEntries(entries)
}

function traceObject(source: Source, owner: string, recorded: Fields): object {
  return new Proxy(Object(source.value), {
    get(_, key) {
      if (typeof key === "symbol") return memberOf(source, key)
      if (owner === "" && Object.hasOwn(WRITES, key)) {
        const child = childOf(source, key)
        return child.value || source.offline
          ? traceObject(child, key, Object(recorded[key]))
          : child.value
      }
      return Object.hasOwn(recorded, key) ? recorded[key] : traceMember(source, owner, key)
    },
    set(target, key, value) {
      return Reflect.set(Object.hasOwn(recorded, key) ? recorded : target, key, value)
    },
  })
}

function traceMember(source: Source, owner: string, key: string): unknown {
  const name = owner ? `${owner}.${key}` : key
  if (name === "client") {
    return (...args: unknown[]) => {
      const isAbsent = source.offline && !fieldAt(source.value, key)
      return traceClient({ ...source, value: isAbsent ? undefined : callMember(source, key, args) })
    }
  }
  if (name === "db.transaction") return traceTransaction(source)

  const isRead = READS[owner]?.includes(key)
  if (!isRead && !WRITES[owner]?.includes(key)) return memberOf(source, key, name)
  return (...input: unknown[]) => {
    const type: RivetEffectType = isRead || isQuery(name, input) ? "read" : "write"
    return runEffect(source.scope, { name, type, input }, () =>
      callMember(source, key, input, name),
    )
  }
}

function isQuery(name: string, [sql]: unknown[]): boolean {
  return name === "db.execute" && typeof sql === "string" && /^\s*select\b[^;]*;?\s*$/i.test(sql)
}

/** The callback is the user's code, so it runs in a replay too. Its statements are the effects. */
function traceTransaction(db: Source): UserFunction {
  return async (callback: UserFunction, ...options: unknown[]) => {
    const traced = (value: unknown): unknown => callback(traceObject({ ...db, value }, "db", {}))
    return db.value ? callMember(db, "transaction", [traced, ...options]) : traced(undefined)
  }
}

/** What a replay gives an action for the parts of its context that have no effect. */
export function offlineContext(): Fields {
  const nothing = (): void => {}
  const levels = ["trace", "debug", "info", "warn", "error", "fatal"]
  const log: Fields = Object.fromEntries(levels.map((level) => [level, nothing]))
  return {
    log: Object.assign(log, { child: () => log }),
    abortSignal: new AbortController().signal,
    aborted: false,
    isEvicted: () => false,
    keepAwake: (promise: unknown) => promise,
    waitUntil: nothing,
    setPreventSleep: nothing,
  }
}
