import type { Socket } from "node:net"

const POLL_MS = 10
const QUIET_POLLS = 4
const MAX_WAIT_MS = 3000

/** The sockets that were used outside any item, each with what it had read at its last write. */
const sockets = new Map<Socket, number | undefined>()
/** Clients that say for themselves when their handshake is over. */
const handshakes = new Set<object>()

export function noteActivity(socket: Socket, activity: "connect" | "write"): void {
  if (!sockets.has(socket)) {
    for (const known of sockets.keys()) if (known.destroyed) sockets.delete(known)
  }
  sockets.set(socket, activity === "write" ? socket.bytesRead : undefined)
}

/** Returns the function to call when the handshake has ended, well or badly. */
export function noteHandshake(client: object): () => void {
  handshakes.add(client)
  return () => handshakes.delete(client)
}

export function forgetConnections(): void {
  sockets.clear()
  handshakes.clear()
}

/**
 * Resolves once the connections that the app opened while it loaded have had their answers and
 * gone quiet, or after 3 seconds. The rest of a handshake would otherwise count as an item's.
 */
export async function connectionsSettled(): Promise<void> {
  const { setTimeout } = process.getBuiltinModule("node:timers/promises")
  const deadline = performance.now() + MAX_WAIT_MS
  let lastTotal = 0
  for (let quiet = 0; quiet < QUIET_POLLS && performance.now() < deadline; ) {
    const open = [...sockets].filter(([socket]) => !socket.destroyed)
    if (open.length === 0) return
    const total = open.reduce((sum, [socket]) => sum + socket.bytesRead + socket.bytesWritten, 0)
    const isWaiting = open.some(([socket, read]) => socket.connecting || socket.bytesRead === read)
    quiet = isWaiting || handshakes.size > 0 || total !== lastTotal ? 0 : quiet + 1
    lastTotal = total
    await setTimeout(POLL_MS)
  }
}
