// What joins a process's seal to the seals of its threads.
import { syncBuiltinESMExports } from "node:module"
import threads, { type WorkerOptions } from "node:worker_threads"
import { IN_THE_COMPILER, type NetworkRules, type Traffic } from "../../network/index"
import type { NetworkOptions } from "../../seal/network-rules"
import type { FidelityMiss } from "../../types/results"
import { PRELOAD_FLAG } from "./preload-flag"

/** preload.cjs reads this key too. */
const LINK_KEY = "bitfab.replay.thread"

export interface ThreadLink {
  /** What the thread must load to seal itself. */
  modules: string[]
  /** Holds the `ThreadRules`. */
  rules: SharedArrayBuffer
  /** The name of the BroadcastChannel that carries each `ThreadReport`. */
  channel: string
}

export interface ThreadRules {
  mock: NetworkOptions["mock"]
  /** Absent where the network is open. */
  network: Pick<NetworkRules, "allow" | "serviceUrl"> | undefined
  /** How far the item's date is from the real one. */
  dateOffsetMs: number
}

export type ThreadReport =
  | { type: "miss"; miss: FidelityMiss }
  | { type: "wentOut" }
  | { type: "assumed" }
  | { type: "passed"; traffic: Traffic; why: Parameters<NetworkRules["passed"]>[1] }
  | { type: "blocked"; traffic: Traffic }

/** Reads this thread's link, and removes it so that the thread of a loader does not inherit it. */
export function takeLink(): ThreadLink {
  const link = threads.getEnvironmentData(LINK_KEY) as ThreadLink
  threads.setEnvironmentData(LINK_KEY, undefined as never)
  return link
}

/** Gives a link to each thread that is started from this one. Node's own threads bypass `Worker`. */
export function linkNewThreads(getLink: () => ThreadLink): void {
  const proxy: typeof threads.Worker = new Proxy(threads.Worker, {
    construct(Worker, [script, options]: [string | URL, WorkerOptions?], target): object {
      const start = (given = options): object =>
        Reflect.construct(Worker, [script, given], target === proxy ? Worker : target)
      // tsx compiles CommonJS in a thread of esbuild's, which runs none of the app's code.
      if (!options?.eval && IN_THE_COMPILER.test(String(script))) return start()
      threads.setEnvironmentData(LINK_KEY, getLink())
      try {
        if (!Array.isArray(options?.execArgv)) return start()
        return start({ ...options, execArgv: [PRELOAD_FLAG, ...options.execArgv] })
      } finally {
        takeLink()
      }
    },
  })
  Object.assign(threads, { Worker: proxy })
  syncBuiltinESMExports()
}
