import { availableParallelism } from "node:os"
import type { Recording } from "@bitfab/api"
import type { Tracer } from "@bitfab/core"
import pLimit from "p-limit"
import type { ItemRunner } from "../../item/item-runner"
import type { LoadedCode } from "../loaded-code"
import type { Send } from "../process/channel"
import { ItemProcess, type Launch } from "./item-process"
import type { AppSetup } from "./messages"

/** Each waiting process holds a whole copy of the app in memory. */
const MAX_SPARES = 10

/** Every runner's processes, since each report to the supervisor replaces the last. */
const alive = new Set<ItemProcess>()

export interface Isolation {
  launch: Launch
  client: Tracer
  setup: AppSetup
  code: LoadedCode
  /** Tells the supervisor, which ends the items' processes if this one dies. */
  send: Send
}

/** Runs each item in a process of its own. The next ones load while items wait on their model. */
export class ItemProcesses implements ItemRunner {
  readonly spares: number
  /** Loading is mostly computing, so more at once would only make the first item start later. */
  readonly #loading = pLimit(2 * availableParallelism())

  constructor(
    readonly isolation: Isolation,
    concurrency: number,
  ) {
    this.spares = Math.min(concurrency, MAX_SPARES)
    // The supervisor was killed outright, and this process is about to follow it.
    process.prependListener("disconnect", () => {
      for (const item of alive) item.discard()
    })
  }

  prepare({ spans, rootSpanId }: Recording): Promise<ItemProcess> {
    return this.start(spans.find(({ id }) => id === rootSpanId)?.startedAtUs ?? null)
  }

  /** Resolves once a new process has loaded the app, or has failed to. */
  start(startedAtUs: number | null): Promise<ItemProcess> {
    const { launch, client, setup, send } = this.isolation
    return this.#loading(async () => {
      const item = new ItemProcess(launch, client, setup)
      alive.add(item)
      const report = (): Promise<void> =>
        send({ type: "processes", pids: [...alive].flatMap(({ child }) => child.pid ?? []) })
      void item.closed.then(() => {
        alive.delete(item)
        return report()
      })
      await report()
      await item.load(startedAtUs)
      return item
    })
  }

  check(): void {
    this.isolation.code.checkUnchanged()
  }
}
