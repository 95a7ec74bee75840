import type { ClientRequest } from "node:http"
import type { Socket } from "node:net"
import { type ConnectOptions, destinationOf, nameOf, requestUrl } from "./destination"
import type { Patches } from "./patches"
import { judgeRequest } from "./policy"
import type { Dialing, SocketGuard } from "./socket-guard"
import type { CurrentRules } from "./types"

/** Agents call `onSocket` with an error when they could not connect. */
type Request = ClientRequest & { onSocket(socket: Socket | undefined, error?: Error): void }

/** Judges each request of `node:http` and `node:https` before its agent gives it a socket. */
export function guardNodeHttp(patches: Patches, current: CurrentRules, sockets: SocketGuard): void {
  const { Agent, ClientRequest } = process.getBuiltinModule("node:http")
  const judged = new WeakMap<Request, Dialing>()
  const guardedAgents = new WeakSet<object>()

  function judge(request: Request, host: string): Error | undefined {
    const error = judgeRequest(current(), {
      method: request.method,
      url: requestUrl(`${request.protocol}//${host}`, request.path),
      hasHeader: (name) => request.hasHeader(name),
    })
    // A request that is sent and forgotten has no listener, and its error would end the process.
    if (error) request.on("error", () => {})
    return error
  }

  function guardAgent(agent: object | null): void {
    if (!agent || guardedAgents.has(agent)) return
    if (!Object.hasOwn(agent, "addRequest")) {
      guardAgent(Object.getPrototypeOf(agent))
      return
    }
    guardedAgents.add(agent)
    patches.wrap(agent, "addRequest", (_, [request, to]: [Request, ConnectOptions], proceed) => {
      if (judged.has(request)) return proceed()
      const dialing = { open: true }
      judged.set(request, dialing)
      const error = judge(request, nameOf(destinationOf({ host: to.host, port: to.port })))
      if (!error) return sockets.dialing.run(dialing, proceed)
      request.destroy(error)
      return request.onSocket(undefined, error)
    })
  }

  guardAgent(Agent.prototype)
  // Some proxy agents do not extend Node's. A request stores its agent just before it calls it.
  Object.defineProperty(ClientRequest.prototype, "agent", {
    configurable: true,
    set(value) {
      const ordinary = { value, configurable: true, enumerable: true, writable: true }
      Object.defineProperty(this, "agent", ordinary)
      guardAgent(value)
    },
  })
  patches.onRestore(() => Reflect.deleteProperty(ClientRequest.prototype, "agent"))

  patches.wrap(ClientRequest.prototype, "onSocket", (request: Request, [socket], proceed) => {
    const dialing = judged.get(request)
    if (dialing) dialing.open = false
    if (!socket) return proceed()
    const state = sockets.stateOf(socket)
    state.upgraded = request.hasHeader("upgrade")
    // A request with `createConnection`, as a WebSocket's is, has no agent and is first seen here.
    const to = state.destination?.port ? nameOf(state.destination) : request.getHeader("host")
    const error = dialing ? undefined : judge(request, String(to ?? request.host))
    if (error) request.destroy(error)
    else if (state.held) state.held.claimed = true
    if (error && state.held) state.held.refusal = error
    return error ? proceed([socket, error]) : proceed()
  })
}
