import {
  createTracer,
  type InterceptedCall,
  type Interception,
  type TraceRun,
  type Tracer,
} from "@bitfab/core"
import { isMarked } from "@bitfab/core/integration"
import { MockMissError } from "../errors"
import { explainOutsideItem, toMiss } from "../mocking/explain-miss"
import { fallbackOf } from "../mocking/fallback"
import { whenSettled } from "../mocking/overrides"
import type { FidelityMiss } from "../types/results"
import { guardsNetwork, type NetworkOptions, networkRules } from "./network-rules"
import { patchGlobals } from "./patch-globals"
import { grantPermission } from "./permissions"
import type { Surroundings } from "./surroundings"
import { type Witness, Witnesses } from "./witnesses"

/**
 * Holds a process for as long as a replay runs in it. An item answers its own calls. The seal takes
 * the stray ones, which belong to no item: it blocks those that are marked, and stores none.
 */
export class Seal {
  /** What stray calls see. Until `start`, the network is open to them, so that the app can load. */
  readonly strays: Surroundings = {}
  protected readonly witnesses = new Witnesses()
  protected explainStray = explainOutsideItem
  readonly #tracer = createTracer({ captureEnabled: false })
  readonly #aside: TraceRun
  readonly #releases: (() => void)[]

  /** "all" is for a process that has no other work. "marked" leaves a live app's traffic alone. */
  constructor(
    readonly takes: "all" | "marked",
    protected options: NetworkOptions,
  ) {
    this.#aside = this.#discardingRun({}, undefined)
    const strays = this.#discardingRun(this.strays, this.witnesses)
    this.#releases = [patchGlobals(guardsNetwork(options)), strays.adopt(takes)]
  }

  /** Runs our own work and the user's callbacks. They have the real clock and an open network. */
  aside<T>(fn: () => T): T {
    return this.#aside.enter(fn)
  }

  /** The app has loaded and the options are known. Items may start. */
  start(client: Tracer, options: NetworkOptions): void {
    this.options = options
    this.strays.network = networkRules(client, options, this.witnesses)
    this.witnesses.endStartUp()
  }

  /**
   * Until the returned function is called, what stray calls do counts against this item. One that
   * has the process to itself also gives its surroundings.
   */
  watch(log: Witness, _alone?: Surroundings): () => void {
    return this.witnesses.add(log)
  }

  release(): void {
    for (const release of this.#releases.splice(0)) release()
  }

  #discardingRun(attachment: Surroundings, witnesses: Witnesses | undefined): TraceRun {
    const run = this.#tracer.createRun({
      attachment,
      exporter: { add() {} },
      interceptor: (call) => this.#intercept(call, witnesses),
    })
    // A root is never offered to the interceptor, so this one takes that place.
    run.enter(() => this.#tracer.startSpan("replay"))
    return run
  }

  #intercept(call: InterceptedCall, witnesses: Witnesses | undefined): Interception {
    if (!isMarked(call.mockOnReplay)) return void grantPermission(call)
    const fallback = this.options.mock === "none" ? "live" : fallbackOf(call)
    if (fallback === "live") {
      witnesses?.wentOut()
      return void grantPermission(call)
    }
    if (fallback) {
      witnesses?.assumed()
      return whenSettled(fallback(), (value) => ({ source: "override" as const, value }))
    }
    const miss: FidelityMiss = toMiss(call, this.explainStray(call))
    throw witnesses?.miss(miss) ?? new MockMissError(miss)
  }
}
