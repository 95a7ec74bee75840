import { createRequire } from "node:module"
import { extname } from "node:path"
import { fileURLToPath } from "node:url"
import { BroadcastChannel, type MessagePort, receiveMessageOnPort } from "node:worker_threads"
import type { Tracer } from "@bitfab/core"
import { realDateMs } from "@bitfab/core/integration"
import type { NetworkOptions } from "../../seal/network-rules"
import { Seal } from "../../seal/seal"
import type { Surroundings } from "../../seal/surroundings"
import type { Witness } from "../../seal/witnesses"
import { SharedValue } from "./shared-value"
import { linkNewThreads, type ThreadLink, type ThreadReport, type ThreadRules } from "./thread-link"

const CHANNEL = "bitfab.replay.threads"

function threadModules(): string[] {
  const extension = extname(fileURLToPath(import.meta.url))
  const entry = fileURLToPath(new URL(`thread-seal${extension}`, import.meta.url))
  return extension === ".ts" ? [createRequire(entry).resolve("tsx/cjs"), entry] : [entry]
}

/**
 * The seal of one of the command's processes, which also holds the threads that the app starts. No
 * item's recording reaches a thread, so whatever a thread does is a stray call.
 */
export class ProcessSeal extends Seal {
  /** Absent until the app starts a thread. */
  #threads: { rules: SharedValue<ThreadRules>; reports: BroadcastChannel } | undefined
  /** Those of the item that has the process to itself. */
  #alone: Surroundings | undefined

  constructor(options: NetworkOptions) {
    super("all", options)
    linkNewThreads(() => this.aside(() => this.#link()))
  }

  override start(client: Tracer, options: NetworkOptions): void {
    this.#hearWaitingReports()
    super.start(client, options)
    this.#publishRules()
  }

  override watch(log: Witness, alone?: Surroundings): () => void {
    const unwatch = super.watch(log)
    this.#alone = alone
    this.#publishRules()
    return () => {
      this.#hearWaitingReports()
      unwatch()
      this.#alone = undefined
      this.#publishRules()
    }
  }

  #link(): ThreadLink {
    if (!this.#threads) {
      const reports = new BroadcastChannel(CHANNEL)
      reports.onmessage = (event) => this.#hear(event.data)
      reports.unref()
      this.#threads = { rules: new SharedValue(), reports }
    }
    this.#publishRules()
    return { modules: threadModules(), rules: this.#threads.rules.buffer, channel: CHANNEL }
  }

  #publishRules(): void {
    if (!this.#threads) return
    const { network, dateMs } = this.#alone ?? this.strays
    const nowMs = realDateMs()
    this.#threads.rules.write({
      mock: this.options.mock,
      network: network && { allow: network.allow, serviceUrl: network.serviceUrl },
      dateOffsetMs: (dateMs?.(nowMs) ?? nowMs) - nowMs,
    })
  }

  /** A thread's answer can arrive, and end the item, before a report that was sent ahead of it. */
  #hearWaitingReports(): void {
    // Node takes a BroadcastChannel here too, though its types do not say so.
    const port = this.#threads?.reports as MessagePort | undefined
    if (!port) return
    for (let next = receiveMessageOnPort(port); next; next = receiveMessageOnPort(port)) {
      this.#hear(next.message)
    }
  }

  #hear(report: ThreadReport): void {
    const { network } = this.#alone ?? this.strays
    // Blocked traffic gets a span, which outside a run would be stored as an original.
    this.aside(() => {
      if (report.type === "miss") this.witnesses.miss(report.miss)
      else if (report.type === "passed") network?.passed(report.traffic, report.why)
      else if (report.type === "blocked") this.strays.network?.blocked(report.traffic)
      else this.witnesses[report.type]()
    })
  }
}
