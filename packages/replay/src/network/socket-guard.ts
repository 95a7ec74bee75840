import type { AsyncLocalStorage, AsyncResource } from "node:async_hooks"
import type { Socket } from "node:net"
import { getOrCreate } from "../get-or-create"
import { CARRIED_CONTEXT, isCalledByCompiler } from "./call-site"
import { type ConnectOptions, type Destination, destinationOf } from "./destination"
import { noteActivity } from "./opening-connections"
import type { Patches, Proceed } from "./patches"
import { judgeProcess, judgeSocket, whySocketPasses } from "./policy"
import type { CurrentRules } from "./types"
import { isUpkeep } from "./upkeep"

/** Node has no public way to ask a socket these. */
interface NodeSocket extends Socket {
  connecting: boolean
  _handle?: { getAsyncId?(): number } | null
  _host?: string | null
  _httpMessage?: object | null
  _isStdio?: boolean
  _parent?: NodeSocket | null
  server?: object | null
}

export interface SocketState {
  destination?: Destination
  /** Its traffic is judged elsewhere, request by request, so its writes pass. */
  judgedElsewhere?: boolean
  /** It was HTTP until an upgrade. */
  upgraded?: boolean
  /** It is a pipe to the child process that runs this command. */
  command?: string[]
  /** It has not begun to connect. It will on the next tick, if an HTTP client has `claimed` it. */
  held?: { claimed?: boolean; refusal?: Error }
  lastWriter?: AsyncResource
}

/** While it is open, sockets are being made for an HTTP request that has been judged. */
export interface Dialing {
  open: boolean
}

function connectOptions(args: unknown[]): ConnectOptions {
  // `net.connect` passes its arguments on as one array.
  const [first, second] = Array.isArray(args[0]) ? args[0] : args
  if (typeof first === "object" && first !== null) return first
  if (typeof first === "string" && Number.isNaN(Number(first))) return { path: first }
  return { port: first, host: typeof second === "string" ? second : undefined }
}

/** Leaves a socket as if it were waiting for DNS, so that it buffers writes and sends nothing. */
function hold(socket: NodeSocket, destination: Destination, connect: Proceed): void {
  socket.connecting = true
  if (destination.port === undefined) return
  // HTTP/2 needs the handle that this creates. The lookup never answers.
  connect([{ host: "held.invalid", port: 1, lookup() {} }])
  socket._host = null
}

/** Ends a socket as a network failure would. */
function cut(socket: Socket, error: Error): void {
  const { emit } = socket
  // An 'error' event that nobody listens to is thrown, here or by the client that passes it on.
  socket.emit = (event: string, ...args: unknown[]): boolean => {
    if (event === "close") Reflect.deleteProperty(socket, "emit")
    try {
      return Reflect.apply(emit, socket, [event, ...args])
    } catch {
      return false
    }
  }
  socket.destroy(error)
}

/** Judges every connection, and every write to one, that no HTTP client answers for. */
export class SocketGuard {
  readonly dialing: AsyncLocalStorage<Dialing>
  /** Sees each socket that is about to connect. Returning an error refuses it. */
  readonly beforeConnect: ((socket: Socket) => Error | undefined)[] = []
  private readonly states = new WeakMap<object, SocketState>()
  private readonly hooks = process.getBuiltinModule("node:async_hooks")

  constructor(
    patches: Patches,
    private readonly current: CurrentRules,
  ) {
    this.dialing = new this.hooks.AsyncLocalStorage()
    patches.onRestore(() => this.dialing.disable())
    const { prototype } = process.getBuiltinModule("node:net").Socket
    patches.wrap(prototype, "connect", (socket: NodeSocket, args, proceed) =>
      this.connect(socket, destinationOf(connectOptions(args)), proceed),
    )
    for (const method of ["write", "end"]) {
      patches.wrap(prototype, method, (socket: NodeSocket, args, proceed) => {
        const error = this.judgeWrite(socket, args[0])
        if (!error) return proceed()
        cut(socket, error)
        const callback = args.at(-1)
        if (typeof callback === "function") process.nextTick(callback, error)
        return method === "end" ? socket : false
      })
    }
  }

  stateOf(socket: object): SocketState {
    return getOrCreate(this.states, socket, () => ({}))
  }

  private connect(socket: NodeSocket, destination: Destination, proceed: Proceed): unknown {
    const state: SocketState = { destination }
    this.states.set(socket, state)
    const [refusal] = this.beforeConnect.flatMap((look) => look(socket) ?? [])
    const rules = this.current()
    if (rules && destination.port === undefined && isCalledByCompiler())
      state.judgedElsewhere = true
    if (!refusal) {
      if (state.judgedElsewhere || this.dialing.getStore()?.open) return proceed()
      if (!rules) noteActivity(socket, "connect")
      // One that passes is reported when it is written to, by when it is known not to be HTTP.
      if (!rules || whySocketPasses(rules, destination)) return proceed()
    }

    // Whether this is HTTP is known only once the caller has handed the socket to its client.
    const held: SocketState["held"] = { refusal }
    state.held = held
    hold(socket, destination, proceed)
    const decide = (): void => {
      if (socket.destroyed) return
      const error = held.refusal ?? (held.claimed ? undefined : judgeSocket(rules, destination))
      // A client that reconnects at once must not starve the event loop.
      if (error) return void setImmediate(cut, socket, error)
      state.held = undefined
      try {
        proceed()
      } catch (invalid) {
        socket.destroy(invalid as Error)
      }
    }
    process.nextTick(this.hooks.AsyncResource.bind(decide, CARRIED_CONTEXT))
    return socket
  }

  private judgeWrite(socket: NodeSocket, chunk: unknown): Error | undefined {
    if (socket._isStdio || socket._httpMessage || socket.destroyed) return undefined
    if (!(typeof chunk === "string" || chunk instanceof Uint8Array) || !chunk.length)
      return undefined
    const state = this.stateOf(socket)
    if (state.judgedElsewhere || state.held || this.dialing.getStore()?.open) return undefined
    if (isUpkeep(socket, chunk)) return undefined
    if (!state.lastWriter || !this.isAnsweringServer(socket)) {
      state.lastWriter = new this.hooks.AsyncResource(CARRIED_CONTEXT)
    }
    return state.lastWriter.runInAsyncScope(() => this.judgeWriter(socket, state))
  }

  /**
   * A socket's events run in the context of whoever opened it, which says nothing about who uses it
   * now. What is written from one, such as the second step of a query, goes on from the last write.
   */
  private isAnsweringServer(socket: NodeSocket): boolean {
    const id = socket._handle?.getAsyncId?.()
    return id === this.hooks.executionAsyncId() || id === this.hooks.triggerAsyncId()
  }

  private judgeWriter(socket: NodeSocket, state: SocketState): Error | undefined {
    const rules = this.current()
    if (!rules) {
      if (!state.command && !socket.server) noteActivity(socket, "write")
      return undefined
    }
    const destination = state.destination ?? this.peerOf(socket)
    if (destination) return judgeSocket(rules, destination, state.upgraded)
    if (isCalledByCompiler()) return undefined
    return judgeProcess(rules, state.command ?? ["another process"])
  }

  /** Where a socket leads that did not connect under the guard. A pipe has no answer. */
  private peerOf(socket: NodeSocket): Destination | undefined {
    const beneathTls = socket._parent && this.stateOf(socket._parent).destination
    if (beneathTls) return beneathTls
    const { remoteAddress: address, remotePort: port } = socket
    const host = socket._host ?? socket._parent?._host ?? address
    return host ? { host, port, address } : undefined
  }
}
