// A body takes memory twice: once as it arrived, and several times over while it is parsed and
// stored. Each stage has a budget. A request that waits for the first stays in its socket.
// A large body may take many seconds to store, so those have budgets of their own and go one at a
// time, while ordinary requests pass them by.
import type { MiddlewareHandler } from "hono"
import { ByteBudget } from "./byte-budget"
import { tooBusy } from "./errors"

const RECEIVED_BYTES = 12_000_000
const WORKING_BYTES = 5_000_000
/** Bodies up to this size never queue: a socket's buffer holds as much. */
const SMALL_BYTES = 16_000
const LARGE_BYTES = 4_000_000
const LARGE_RECEIVED_BYTES = 64_000_000
/** An upload that takes longer gives up its share until it ends, so as not to block others. */
const SLOW_UPLOAD_MS = 2000

type Budgets = Record<"received" | "working" | "largeReceived" | "largeWorking", ByteBudget>

/** One request's claim on the budgets, which lasts until it has been answered. */
class Admission {
  readonly #held = new Map<ByteBudget, number>()
  #wireBytes = 0

  constructor(private readonly budgets: Budgets) {}

  async #take(budget: ByteBudget, bytes: number): Promise<void> {
    if (bytes <= SMALL_BYTES) return
    await budget.take(bytes)
    this.#held.set(budget, bytes)
  }

  #hold(budget: ByteBudget, bytes: number): void {
    budget.add(bytes - (this.#held.get(budget) ?? 0))
    this.#held.set(budget, bytes)
  }

  /** Waits for room, and then reads a body of at most `maxBytes`. */
  async receive(maxBytes: number, read: () => Promise<Buffer>): Promise<Buffer> {
    const { received } = this.budgets
    await this.#take(received, maxBytes)
    const slow = setTimeout(() => this.#hold(received, 0), SLOW_UPLOAD_MS)
    const body = await read().finally(() => clearTimeout(slow))
    this.#wireBytes = body.length
    this.#hold(received, body.length)
    return body
  }

  /**
   * Waits for room to work on a body that is this large once it has been decompressed. Call it
   * again if the body turns out to be larger.
   */
  async work(plainBytes: number): Promise<void> {
    const { received, working, largeReceived, largeWorking } = this.budgets
    this.#hold(working, 0)
    this.#hold(largeWorking, 0)
    if (plainBytes <= LARGE_BYTES) return this.#take(working, plainBytes)
    this.#hold(largeReceived, 0)
    // The body is in memory already, so making it wait for this budget would bound nothing.
    if (largeReceived.inUse >= LARGE_RECEIVED_BYTES) throw tooBusy()
    this.#hold(largeReceived, this.#wireBytes)
    this.#hold(received, 0)
    await this.#take(largeWorking, plainBytes)
  }

  release(): void {
    for (const budget of this.#held.keys()) this.#hold(budget, 0)
  }
}

const admissions = new WeakMap<Request, Admission>()

export function admissionOf(request: Request): Admission | undefined {
  return admissions.get(request)
}

/** Makes `readBody` wait for room, and answer 429 when none comes. */
export function backPressure(): { middleware: MiddlewareHandler; bytesInFlight(): number } {
  const budgets: Budgets = {
    received: new ByteBudget(RECEIVED_BYTES),
    working: new ByteBudget(WORKING_BYTES),
    largeReceived: new ByteBudget(LARGE_RECEIVED_BYTES),
    largeWorking: new ByteBudget(LARGE_BYTES),
  }
  const middleware: MiddlewareHandler = async ({ req }, next) => {
    // With neither, it has no body, or it came from MCP, whose own request has been counted.
    if (!req.header("content-length") && !req.header("transfer-encoding")) return next()
    const admission = new Admission(budgets)
    admissions.set(req.raw, admission)
    await next().finally(() => admission.release())
  }
  return { middleware, bytesInFlight: () => budgets.received.inUse + budgets.largeReceived.inUse }
}
