import type { Socket } from "node:dgram"
import type { Destination } from "./destination"
import type { Patches } from "./patches"
import { judgeSocket } from "./policy"
import type { CurrentRules } from "./types"

/** `send` takes a message, perhaps an offset and a length, then a port and an address unless connected. */
function destinationOfSend(socket: Socket, args: unknown[]): Destination {
  try {
    const { address, port } = socket.remoteAddress()
    return { host: address, port }
  } catch {
    const given = args.slice(1).filter((arg) => typeof arg === "number" || typeof arg === "string")
    const [port, host] = given.length > 2 ? given.slice(2) : given
    return { host: String(host || "localhost"), port }
  }
}

export function guardDatagrams(patches: Patches, current: CurrentRules): void {
  const { prototype } = process.getBuiltinModule("node:dgram").Socket
  patches.wrap(prototype, "send", (socket: Socket, args, proceed) => {
    const rules = current()
    const error = rules && judgeSocket(rules, destinationOfSend(socket, args))
    if (!error) return proceed()
    const callback = args.at(-1)
    if (typeof callback === "function") process.nextTick(callback, error)
    return undefined
  })
}
