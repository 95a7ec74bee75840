import type { Socket } from "node:net"
import { requestUrl } from "./destination"
import type { Patches } from "./patches"
import { judgeRequest } from "./policy"
import type { SocketGuard } from "./socket-guard"
import type { CurrentRules } from "./types"

interface Request {
  origin: string | URL
  method: string
  path: string
  /** Names and values, in turn. Before undici 6, the text of the header lines. */
  headers: unknown[] | string
  upgrade: string | null
  /** Fails the request. It has this name from undici 8, and `onError` before. */
  onResponseError?(error: Error): void
  onError(error: Error): void
}

function headerOf({ headers, upgrade }: Request, name: string): string | undefined {
  if (name === "upgrade") return upgrade ? String(upgrade) : undefined
  const parts = typeof headers === "string" ? headers.split(/: |\r\n/) : headers
  const at = parts.findIndex(
    (part, index) => index % 2 === 0 && String(part).toLowerCase() === name,
  )
  return at < 0 ? undefined : String(parts[at + 1])
}

function originOf(origin: string | URL): string {
  return requestUrl(String(origin).replace(/\/$/, ""), "/").origin
}

/**
 * Judges each request of `fetch`, `WebSocket` and any copy of undici. Its diagnostics channels see
 * them all, whoever holds the function and whatever dispatcher they use.
 */
export function guardUndici(patches: Patches, current: CurrentRules, sockets: SocketGuard): void {
  /** The requests that may be sent and have not been yet. */
  const waiting = new Set<Request>()
  const lastRefusals = new Map<string, Error>()
  /** Set while undici makes a connection, which it does right after it announces one. */
  let connecting: { refusal: Error | undefined } | undefined

  function judge(request: Request): Error | undefined {
    // A tunnel through a proxy is part of the connection that it is made for.
    if (request.method === "CONNECT" && connecting) return connecting.refusal
    return judgeRequest(current(), {
      method: request.method,
      url: requestUrl(originOf(request.origin), request.path),
      userAgent: headerOf(request, "user-agent"),
      hasHeader: (name) => headerOf(request, name) !== undefined,
    })
  }

  patches.subscribe("undici:request:create", ({ request }: { request: Request }) => {
    const error = judge(request)
    if (!error) return void waiting.add(request)
    lastRefusals.set(originOf(request.origin), error)
    ;(request.onResponseError ?? request.onError).call(request, error)
  })

  // undici never sends a request that has failed, but it still connects for it.
  patches.subscribe("undici:client:beforeConnect", ({ connectParams }: { connectParams: URL }) => {
    const origin = originOf(`${connectParams.protocol}//${connectParams.host}`)
    const refusal = lastRefusals.get(origin)
    const isNeeded = refusal && [...waiting].some((request) => originOf(request.origin) === origin)
    connecting = { refusal: isNeeded ? undefined : refusal }
    queueMicrotask(() => {
      connecting = undefined
    })
  })
  sockets.beforeConnect.push((socket) => {
    const refusal = connecting?.refusal
    sockets.stateOf(socket).judgedElsewhere = connecting !== undefined
    connecting = undefined
    return refusal
  })

  type Sending = { request: Request; socket: Socket }
  patches.subscribe("undici:client:connected", ({ socket }: Sending) => {
    sockets.stateOf(socket).judgedElsewhere = true
  })
  patches.subscribe("undici:client:sendHeaders", ({ request, socket }: Sending) => {
    waiting.delete(request)
    const state = sockets.stateOf(socket)
    state.judgedElsewhere = true
    if (!request.upgrade && request.method !== "CONNECT") return
    // Once these headers are written, the socket no longer carries HTTP.
    queueMicrotask(() => Object.assign(state, { judgedElsewhere: false, upgraded: true }))
  })
  for (const ended of ["undici:request:headers", "undici:request:error"]) {
    patches.subscribe(ended, ({ request }: Sending) => waiting.delete(request))
  }
}
