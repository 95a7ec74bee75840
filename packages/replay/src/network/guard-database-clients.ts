// The socket guard stops these clients too, but only by ending a connection that others may share,
// and in the context of whoever flushes their queue. ioredis would also send the command again once
// it had reconnected. So their calls are judged as they are made.
import type { EventEmitter } from "node:events"
import { CARRIED_CONTEXT } from "./call-site"
import { type ConnectOptions, destinationOf } from "./destination"
import { noteHandshake } from "./opening-connections"
import type { Patches } from "./patches"
import { judgeSocket } from "./policy"
import type { CurrentRules } from "./types"

type Guard = (prototype: object, patches: Patches, current: CurrentRules) => void

interface PgClient extends EventEmitter {
  host: string
  port: number
  connection: unknown
}

/** A query's text, its options, or a cursor. */
interface PgQuery {
  callback?: unknown
  handleError?(error: Error, connection: unknown): void
}

interface IoredisCommand {
  name: string
  promise: Promise<unknown>
  reject(error: Error): void
}

const REDIS_UPKEEP = /^(ping|quit)$/i
const REDIS_DEFAULTS = { port: 6379 }

const guardPgClient: Guard = (prototype, patches, current) => {
  patches.wrap(prototype, "connect", (client: PgClient, _, proceed) => {
    // Its password is hashed in another thread, during which the socket looks idle.
    if (!current()) {
      const ended = noteHandshake(client)
      client.once("connect", ended).once("end", ended)
    }
    return proceed()
  })
  patches.wrap(prototype, "query", (client: PgClient, args: [PgQuery?, ...unknown[]], proceed) => {
    const { host, port } = client
    const path = host.startsWith("/") ? `${host}/.s.PGSQL.${port}` : undefined
    const [query] = args
    const error = query && judgeSocket(current(), destinationOf({ host, port, path }))
    if (!error) return proceed()
    const callback = [query.callback, ...args].findLast((arg) => typeof arg === "function")
    if (query.handleError) {
      query.callback ??= callback
      process.nextTick(() => query.handleError?.(error, client.connection))
      return query
    }
    return callback ? process.nextTick(callback, error) : Promise.reject(error)
  })
}

/** A full pool calls back in the context of the query that freed a client, not the one that waited. */
const guardPgPool: Guard = (prototype, patches) => {
  const { AsyncResource } = process.getBuiltinModule("node:async_hooks")
  patches.wrap(prototype, "connect", (_, [callback]: [(() => void)?], proceed) =>
    proceed(callback && [AsyncResource.bind(callback, CARRIED_CONTEXT)]),
  )
}

const guardIoredis: Guard = (prototype, patches, current) => {
  // A command that waited for the connection comes through again, in the connection's context.
  const passed = new WeakSet<IoredisCommand>()
  type Client = { options: ConnectOptions }
  patches.wrap(prototype, "sendCommand", (client: Client, [command]: [IoredisCommand], proceed) => {
    const isSettled = passed.has(command) || REDIS_UPKEEP.test(command.name)
    const error = isSettled ? undefined : judgeSocket(current(), destinationOf(client.options))
    if (error) {
      command.reject(error)
      return command.promise
    }
    passed.add(command)
    return proceed()
  })
}

const guardNodeRedis: Guard = (prototype, patches, current) => {
  type Client = { options?: { socket?: ConnectOptions } }
  // `connect` is among them because it tries again for ever, and so would never settle.
  for (const method of ["connect", "sendCommand", "_executeMulti", "_executePipeline"]) {
    patches.wrap(prototype, method, (client: Client, [command]: [unknown[]?], proceed) => {
      if (method === "sendCommand" && REDIS_UPKEEP.test(String(command?.[0]))) return proceed()
      const to = destinationOf({ ...REDIS_DEFAULTS, ...client.options?.socket })
      const error = judgeSocket(current(), to)
      return error ? Promise.reject(error) : proceed()
    })
  }
}

/** Each of these files exports its client's class. */
const GUARDS: Record<string, Guard> = {
  "pg/lib/client.js": guardPgClient,
  "pg-pool/index.js": guardPgPool,
  "ioredis/built/Redis.js": guardIoredis,
  "@redis/client/dist/lib/client/index.js": guardNodeRedis,
}

/** Guards the copies of `pg`, `ioredis` and `redis` that are loaded, and those that load later. */
export function guardDatabaseClients(patches: Patches, current: CurrentRules): void {
  const Module = process.getBuiltinModule("node:module")

  function guardModule(loaded: NodeJS.Module | undefined): void {
    const file = loaded?.filename?.replaceAll("\\", "/").split("/node_modules/").at(-1)
    const guard = file && GUARDS[file]
    if (!loaded || !guard) return
    const { prototype } = loaded.exports.default ?? loaded.exports
    if (prototype) guard(prototype, patches, current)
  }

  Object.values(Module.createRequire(process.execPath).cache).forEach(guardModule)
  patches.wrap(Module.prototype, "load", (loading: NodeJS.Module, _, proceed) => {
    const result = proceed()
    guardModule(loading)
    return result
  })
}
