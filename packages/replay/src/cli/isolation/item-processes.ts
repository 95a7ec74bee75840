import { availableParallelism } from "node:os"
import type { Recording } from "@bitfab/api"
import type { Tracer } from "@bitfab/core"
import pLimit from "p-limit"
import type { ItemPlace, ItemRunner } from "../../item/item-runner"
import type { LoadedCode } from "../loaded-code"
import type { Send } from "../process/channel"
import { ItemProcess, type Launch } from "./item-process"
import type { AppSetup } from "./messages"

/** Each waiting process holds a whole copy of the app in memory. */
const MAX_SPARES = 10

interface Isolation {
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
  readonly #alive = new Set<ItemProcess>()
  /** Loading is mostly computing, so more at once would only make the first item start later. */
  readonly #loading = pLimit(2 * availableParallelism())

  constructor(
    readonly isolation: Isolation,
    concurrency: number,
  ) {
    this.spares = Math.min(concurrency, MAX_SPARES)
    // The supervisor was killed outright, and this process is about to follow it.
    process.prependListener("disconnect", () => {
      for (const item of this.#alive) item.discard()
    })
  }

  prepare({ spans, rootSpanId }: Recording): Promise<ItemPlace> {
    const { launch, client, setup, send } = this.isolation
    return this.#loading(async () => {
      const item = new ItemProcess(launch, client, setup)
      this.#alive.add(item)
      const report = (): Promise<void> =>
        send({ type: "processes", pids: [...this.#alive].flatMap(({ child }) => child.pid ?? []) })
      void item.closed.then(() => {
        this.#alive.delete(item)
        return report()
      })
      await report()
      await item.load(spans.find(({ id }) => id === rootSpanId)?.startedAtUs ?? null)
      return item
    })
  }

  check(): void {
    this.isolation.code.checkUnchanged()
  }
}
