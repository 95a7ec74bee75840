// A body takes memory twice: once as it arrived, and several times over while it is parsed and
// stored. Each stage has a budget. A request that waits for the first stays in its socket.
import type { MiddlewareHandler } from "hono"
import { ByteBudget } from "./byte-budget"

const RECEIVED_BYTES = 12_000_000
const WORKING_BYTES = 5_000_000
/** Bodies up to this size never queue: a socket's buffer holds as much. */
const SMALL_BYTES = 16_000
/** An upload that takes longer gives up its share until it ends, so as not to block others. */
const SLOW_UPLOAD_MS = 2000

/** One request's claim on the budgets, which lasts until it has been answered. */
class Admission {
  readonly #held = new Map<ByteBudget, number>()

  constructor(
    private readonly received: ByteBudget,
    private readonly working: ByteBudget,
  ) {}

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
    await this.#take(this.received, maxBytes)
    const slow = setTimeout(() => this.#hold(this.received, 0), SLOW_UPLOAD_MS)
    const body = await read().finally(() => clearTimeout(slow))
    this.#hold(this.received, body.length)
    return body
  }

  /** Waits for room to work on a body that is this large once it has been decompressed. */
  work(plainBytes: number): Promise<void> {
    return this.#take(this.working, plainBytes)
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
  const received = new ByteBudget(RECEIVED_BYTES)
  const working = new ByteBudget(WORKING_BYTES)
  const middleware: MiddlewareHandler = async ({ req }, next) => {
    // With neither, it has no body, or it came from MCP, whose own request has been counted.
    if (!req.header("content-length") && !req.header("transfer-encoding")) return next()
    const admission = new Admission(received, working)
    admissions.set(req.raw, admission)
    await next().finally(() => admission.release())
  }
  return { middleware, bytesInFlight: () => received.inUse }
}
