import type { MessagePort } from "node:worker_threads"
import { monotonicMs } from "../runtime/clock"
import { nodeBuiltin } from "../runtime/node-builtin"
import type { Post, Reply } from "./transport"

/** A reply, or the reason why none came. */
export type PostResult = { reply: Reply } | { error: unknown }

// Kept as text, so that no bundler has a second file to find or this code to rewrite.
const THREAD_SOURCE = `
const { port, answers } = process.getBuiltinModule("node:worker_threads").workerData
port.on("message", ({ id, url, headers, body }) => {
  const answer = (result) => {
    port.postMessage({ id, result })
    Atomics.add(answers, 0, 1)
    Atomics.notify(answers, 0)
  }
  const fail = ({ code, message }) => answer({ error: { code, message } })
  const http = process.getBuiltinModule(url.startsWith("https:") ? "node:https" : "node:http")
  const request = http.request(url, { method: "POST", headers }, (response) => {
    const { statusCode: status, headers: { "retry-after": retryAfter } } = response
    const text = process.getBuiltinModule("node:stream/consumers").text(response)
    text.then((text) => answer({ reply: { status, retryAfter, text } }), fail)
  })
  request.on("error", fail).end(body)
})`

interface Thread {
  port: MessagePort
  /** Counts its answers, so that the main thread can sleep until the next one. */
  answers: Int32Array
}

let thread: Thread | undefined
let lastId = 0

function startThread(threads: typeof import("node:worker_threads")): Thread {
  const { port1, port2 } = new threads.MessageChannel()
  const answers = new Int32Array(new SharedArrayBuffer(4))
  new threads.Worker(THREAD_SOURCE, {
    eval: true,
    // The application's preloaded modules must not run again.
    execArgv: [],
    env: { ...process.env, NODE_OPTIONS: "" },
    workerData: { port: port2, answers },
    transferList: [port2],
  }).unref()
  return { port: port1, answers }
}

/**
 * Makes requests side by side, and blocks until each has a result or the time is up. An "exit"
 * listener has no event loop, so a worker thread makes them. Throws where there can be no thread.
 */
export function postBlocking(requests: readonly Post[], timeoutMs: number): PostResult[] {
  const threads = nodeBuiltin("node:worker_threads") as typeof import("node:worker_threads")
  const deadlineMs = monotonicMs() + timeoutMs
  thread ??= startThread(threads)
  const { port, answers } = thread
  const ids = requests.map(({ url, headers, body }) => {
    // A copy of the body alone, since a view would bring its whole buffer along.
    port.postMessage({ id: ++lastId, url: url.href, headers, body: new Uint8Array(body) })
    return lastId
  })
  const results = new Map<number, PostResult>()
  while (!ids.every((id) => results.has(id))) {
    const answered = Atomics.load(answers, 0)
    const { id, result } = threads.receiveMessageOnPort(port)?.message ?? {}
    if (result) results.set(id, result)
    else if (Atomics.wait(answers, 0, answered, deadlineMs - monotonicMs()) === "timed-out") break
  }
  return ids.map((id) => results.get(id) ?? { error: new Error("the server did not answer") })
}

export function sleepBlocking(delayMs: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, delayMs)
}
