import type { ClientHttp2Session, ClientHttp2Stream, OutgoingHttpHeaders } from "node:http2"
import type { Socket } from "node:net"
import { nameOf, requestUrl } from "./destination"
import type { Patches } from "./patches"
import { judgeRequest } from "./policy"
import type { SocketGuard } from "./socket-guard"
import type { CurrentRules } from "./types"

/** A session that leads nowhere. Node exports neither its class nor another way to make a stream. */
function unconnectedSession(): ClientHttp2Session {
  const { Duplex } = process.getBuiltinModule("node:stream")
  const nowhere = new Duplex({ read() {}, write: (_chunk, _encoding, done) => done() })
  const { connect } = process.getBuiltinModule("node:http2")
  return connect("http://localhost", { createConnection: () => nowhere }).on("error", () => {})
}

/** Later versions of Node also take names and values in turn, in one array. */
function lowerCased(headers: OutgoingHttpHeaders | string[] = {}): Map<string, unknown> {
  const entries = Array.isArray(headers)
    ? headers.flatMap((name, index) => (index % 2 ? [] : [[name, headers[index + 1]] as const]))
    : Object.entries(headers)
  return new Map(entries.map(([name, value]) => [name.toLowerCase(), value]))
}

/** Judges each request of `node:http2`, whose sessions write to their sockets in native code. */
export function guardHttp2(patches: Patches, current: CurrentRules, sockets: SocketGuard): void {
  let isGuarded = false

  function guardRequest(
    session: ClientHttp2Session,
    args: Parameters<ClientHttp2Session["request"]>,
    proceed: () => unknown,
  ): unknown {
    // `session.socket` is a proxy, which binds its methods to the socket itself.
    const socket = session.socket?.valueOf() as Socket | undefined
    if (!socket) return proceed()
    const { judgedElsewhere, destination, held } = sockets.stateOf(socket)
    if (judgedElsewhere) return proceed()
    const headers = lowerCased(args[0])
    const peer = destination ?? { host: socket.remoteAddress ?? "", port: socket.remotePort }
    const scheme = "encrypted" in socket ? "https" : "http"
    const origin = `${scheme}://${headers.get(":authority") ?? nameOf(peer)}`
    const error = judgeRequest(current(), {
      method: String(headers.get(":method") ?? "GET").toUpperCase(),
      url: requestUrl(origin, String(headers.get(":path") ?? "/")),
      hasHeader: (name) => headers.has(name),
    })
    if (!error) return proceed()
    // A session that was opened for this request never connects.
    if (held) {
      held.refusal = error
      session.on("error", () => {})
    }
    const standIn = unconnectedSession()
    sockets.stateOf(standIn.socket.valueOf()).judgedElsewhere = true
    const stream: ClientHttp2Stream = standIn.request(...args).on("error", () => {})
    stream.destroy(error)
    standIn.destroy()
    return stream
  }

  // The module takes about 8 ms to load, and few apps use it. One that does has loaded it by the
  // time that it connects.
  function guardOnceLoaded(): void {
    const { moduleLoadList } = process as unknown as { moduleLoadList: string[] }
    if (isGuarded || !moduleLoadList.includes("NativeModule http2")) return
    isGuarded = true
    const session = unconnectedSession()
    patches.wrap(Object.getPrototypeOf(session), "request", guardRequest)
    session.destroy()
  }

  guardOnceLoaded()
  sockets.beforeConnect.push((socket) => {
    guardOnceLoaded()
    // This runs before the tick on which a held socket is judged.
    process.nextTick(() => {
      const { held } = sockets.stateOf(socket)
      // A session marks its socket with a private symbol, so only its listener gives it away.
      if (held)
        held.claimed ||= socket.listeners("close").some(({ name }) => name === "socketOnClose")
    })
    return undefined
  })
}
