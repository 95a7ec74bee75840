import type { Wrap } from "./libraries"
import { latinText, nonLatinText } from "./text"

/** Each span's output carries a receipt, by which the sink counts what arrived. */
export const RECEIPT_PREFIX = "rcpt_"
export const RECEIPT_LENGTH = RECEIPT_PREFIX.length + 7

let issued = 0

export function receipt(): string {
  return `${RECEIPT_PREFIX}${1_000_000 + issued++}`
}

export function receiptsIssued(): number {
  return issued
}

/** One traced call. Its arguments are already built, so its latency leaves that work out. */
export type Call = () => Promise<unknown>

export interface Workload {
  spansPerCall: number
  /** Calls between flushes: few enough that no library's queue overflows. */
  callsPerRound: number
  rounds: number
  /** Rounds before those that count. As many by default, so that the compiler is done. */
  warmUps?: number
  /** The wait after each call that counts. */
  pauseMs?: number
  build(wrap: Wrap): () => Call
}

/** A lone span that is given `input()` and returns `output()`. */
function single(input: () => unknown, output: () => unknown): Workload["build"] {
  return (wrap) => {
    let next: unknown
    const traced = wrap("call", async (_input: unknown) => ({ id: receipt(), value: next }))
    return () => {
      const [given, returned] = [input(), output()]
      return () => {
        next = returned
        return traced(given)
      }
    }
  }
}

function conversation(text: (length: number) => string, length: number): object {
  const messages = Array.from({ length: 20 }, (_, turn) => ({
    role: turn % 2 ? "assistant" : "user",
    content: text(length),
  }))
  return { model: "a-model", temperature: 0.2, messages }
}

function agent(wrap: Wrap): () => Call {
  let texts: string[] = []
  const reply = async (_input: unknown) => ({ id: receipt(), content: texts.pop() })
  const [model, tool] = [wrap("model", reply), wrap("tool", reply)]
  const root = wrap("agent", async (task: string) => {
    const messages: object[] = [{ role: "user", content: task }]
    for (let step = 0; step < 10; step++) {
      messages.push({
        role: "assistant",
        content: (await model({ model: "a-model", messages })).content,
      })
      messages.push({ role: "tool", content: (await tool({ query: "orders", step })).content })
    }
    return { id: receipt(), content: "done" }
  })
  return () => {
    const script = Array.from({ length: 20 }, (_, turn) => latinText(turn % 2 ? 1000 : 10_000))
    const task = latinText(500)
    return () => {
      texts = script
      return root(task)
    }
  }
}

function tree(depth: number): object {
  if (depth === 0) return { sku: latinText(8), count: 3, price: 19.99, inStock: true }
  return { label: latinText(12), left: tree(depth - 1), right: tree(depth - 1) }
}

function typedRows(): object {
  const rows = Array.from({ length: 20 }, (_, row) => ({
    note: latinText(40),
    createdAt: new Date(1.8e12 + row * 1e7),
  }))
  return { rows, totals: new Map(rows.map(({ note }, row) => [note.slice(0, 8), row])) }
}

function stream(wrap: Wrap): () => Call {
  let deltas: string[] = []
  const traced = wrap("stream", async (_prompt: string) => {
    const pending = [receipt(), ...deltas]
    return new ReadableStream({
      pull: (controller) =>
        pending.length ? controller.enqueue({ delta: pending.pop() }) : controller.close(),
    })
  })
  return () => {
    const [prompt, script] = [latinText(400), Array.from({ length: 49 }, () => latinText(6))]
    return async () => {
      deltas = script
      const reader = (await traced(prompt)).getReader()
      while (!(await reader.read()).done);
    }
  }
}

const small = single(
  () => ({ orderId: 48_213, query: latinText(24) }),
  () => latinText(12),
)
const chat = single(
  () => conversation(latinText, 360),
  () => latinText(400),
)

export const WORKLOADS = {
  small: { spansPerCall: 1, callsPerRound: 1024, rounds: 60, build: small },
  chat: { spansPerCall: 1, callsPerRound: 512, rounds: 24, build: chat },
  agent: { spansPerCall: 21, callsPerRound: 24, rounds: 32, build: agent },
  "non-Latin chat": {
    spansPerCall: 1,
    callsPerRound: 512,
    rounds: 16,
    build: single(
      () => conversation(nonLatinText, 160),
      () => nonLatinText(160),
    ),
  },
  "deep objects": {
    spansPerCall: 1,
    callsPerRound: 512,
    rounds: 16,
    build: single(
      () => tree(6),
      () => tree(2),
    ),
  },
  "Dates and Maps": {
    spansPerCall: 1,
    callsPerRound: 512,
    rounds: 16,
    build: single(typedRows, () => new Date()),
  },
  "50-chunk stream": { spansPerCall: 1, callsPerRound: 256, rounds: 8, build: stream },
  "1 MB value": {
    spansPerCall: 1,
    callsPerRound: 16,
    rounds: 8,
    build: single(
      () => latinText(1e6),
      () => "ok",
    ),
  },
  "chat, 20 a second": {
    spansPerCall: 1,
    // Five seconds, the longest that a library waits to send, so the flush adds no request.
    callsPerRound: 100,
    rounds: 3,
    // As many calls as the unpaced chat, or this would measure the interpreter and the compiler.
    warmUps: 15,
    pauseMs: 50,
    build: chat,
  },
} satisfies Record<string, Workload>

export type WorkloadName = keyof typeof WORKLOADS
