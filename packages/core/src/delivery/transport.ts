import type { Agent, IncomingMessage } from "node:http"
import { nodeBuiltin } from "../runtime/node-builtin"

export type Bytes = Uint8Array<ArrayBuffer>

export interface Post {
  url: URL
  headers: Record<string, string>
  body: Bytes
  timeoutMs: number
  /** Holds the function that cancels this request, for as long as it is in flight. */
  cancellers: Set<() => void>
}

export interface Reply {
  status: number
  retryAfter: string | undefined
  text: string
}

// A pending connect or write keeps a process alive even on an unreferenced socket.
const STALL_TIMEOUT_MS = 4000
// Under the 5 s after which Node servers close an idle connection.
const IDLE_TIMEOUT_MS = 4000
// Room for the ids of as many pieces as a request may carry.
const MAX_REPLY_LENGTH = 4 << 20
// The fastest level takes a third of the default's time, for a slightly larger body.
const GZIP_OPTIONS = { level: 1, chunkSize: 1 << 18 }

const agents = new Map<string, Agent>()

/** Other runtimes build their `node:http` on `fetch`, so it is only faster on Node. */
function isNode(): boolean {
  return globalThis.navigator?.userAgent?.startsWith("Node.js") ?? true
}

function readReply(response: IncomingMessage): Promise<Reply> {
  return new Promise((resolve, reject) => {
    let text = ""
    response.setEncoding("utf8")
    response.on("data", (chunk: string) => {
      if (text.length < MAX_REPLY_LENGTH) text += chunk
    })
    response.on("error", reject)
    response.on("end", () => {
      const retryAfter = response.headers["retry-after"]
      resolve({ status: response.statusCode ?? 0, retryAfter, text })
    })
  })
}

function postWithNode(
  http: Pick<typeof import("node:http"), "request" | "Agent">,
  { url, headers, body, timeoutMs, cancellers }: Post,
): Promise<Reply> {
  const agent =
    agents.get(url.protocol) ?? new http.Agent({ keepAlive: true, timeout: IDLE_TIMEOUT_MS })
  agents.set(url.protocol, agent)
  return new Promise((resolve, reject) => {
    const timeout = Math.min(timeoutMs, STALL_TIMEOUT_MS)
    const request = http.request(url, { method: "POST", agent, headers, timeout })
    const cancel = (): void => void request.destroy(new Error("no answer in time"))
    cancellers.add(cancel)
    request.on("close", () => cancellers.delete(cancel))
    // Waiting for an answer never holds a process open: the drain at exit decides how long to stay.
    request.on("socket", (socket) => socket.unref())
    request.on("finish", () => request.setTimeout(timeoutMs))
    request.on("timeout", cancel)
    request.on("error", reject)
    request.on("response", (response) => {
      const reply = readReply(response)
      // The body's buffer is reused, so an early refusal must also stop the upload.
      reply.then(resolve, reject).finally(() => request.writableFinished || request.destroy())
    })
    request.end(body)
  })
}

async function postWithFetch({ url, headers, body, timeoutMs }: Post): Promise<Reply> {
  const signal = AbortSignal.timeout(timeoutMs)
  const response = await fetch(url, { method: "POST", headers, body, signal })
  const retryAfter = response.headers.get("retry-after") ?? undefined
  return { status: response.status, retryAfter, text: await response.text() }
}

/** Rejects only when no answer came. On Node, `node:http` costs a fraction of what `fetch` does. */
export async function post(request: Post): Promise<Reply> {
  const id = request.url.protocol === "https:" ? "node:https" : "node:http"
  const http = isNode() ? nodeBuiltin(id) : undefined
  return http ? postWithNode(http, request) : postWithFetch(request)
}

export function gzipBlocking(body: Bytes): Bytes {
  return nodeBuiltin("node:zlib")?.gzipSync(body, GZIP_OPTIONS) ?? body
}

export async function gzip(body: Bytes): Promise<Bytes> {
  const zlib = nodeBuiltin("node:zlib")
  if (!zlib) {
    const compressed = new Blob([body]).stream().pipeThrough(new CompressionStream("gzip"))
    return new Uint8Array(await new Response(compressed).arrayBuffer())
  }
  return new Promise((resolve, reject) => {
    zlib.gzip(body, GZIP_OPTIONS, (error, compressed) =>
      error ? reject(error) : resolve(compressed),
    )
  })
}
