import { type ChildProcess, fork } from "node:child_process"
import { setTimeout as sleep } from "node:timers/promises"
import { BitfabError, type Tracer } from "@bitfab/core"
import { ItemTimeoutError } from "../../errors"
import type { EndedItem, ItemJob, ItemPlace } from "../../item/item-runner"
import { STOP_SIGNALS } from "../../run/process-events"
import type { Observation } from "../against/observer"
import { lostItem } from "./lost-item"
import {
  type AppSetup,
  DEFAULT_ITEM_TIMEOUT_MS,
  type FromItemProcess,
  ITEM_VARIABLE,
  type ToItemProcess,
} from "./messages"
import { unpackItem } from "./pack-item"
import { exitWords, HAS_GROUPS, killGroup } from "./process-group"

/** The command as it was started, before the app could change the environment or the folder. */
export interface Launch {
  script: string
  args: string[]
  cwd: string
  env: NodeJS.ProcessEnv
}

/** A process whose time is up has this long to show that it is not stuck in a loop. */
const PING_MS = 3000
/** How long the app's exit handlers may take. */
const EXIT_MS = 5000
/** A signal that is sent to every process reaches the worker too, which then ends the run itself. */
const SIGNAL_GRACE_MS = 2000

const LOADING_ADVICE =
  "If the app cannot load twice at once, as when it listens on a port, use --no-isolate. If it needs today's date to load, use --clock live."

/** One process, which runs one item, or the turns of one conversation. */
export class ItemProcess implements ItemPlace {
  readonly child: ChildProcess
  /** Resolves once the process has gone, to its exit code or signal. */
  readonly closed: Promise<number | string>
  /** The latest, in a run that is compared with a base. */
  observation: Observation | undefined
  /** Why the app did not load, if the process said. */
  loadFailure: string | undefined
  readonly #limitMs: number
  #isLoaded = false
  #hasFailedEarly = false
  #isAnswering = true
  #failure: Error | undefined
  #ended: Extract<FromItemProcess, { type: "ended" }> | undefined
  /** Set once a turn has ended and the process has stayed for the next. */
  #hasStayed = false
  #onStay: (() => void) | undefined

  constructor(
    { script, args, cwd, env }: Launch,
    readonly client: Tracer,
    readonly setup: AppSetup,
  ) {
    this.#limitMs = setup.options.itemTimeoutMs ?? DEFAULT_ITEM_TIMEOUT_MS
    this.child = fork(script, args, {
      cwd,
      env: { ...env, [ITEM_VARIABLE]: "1" },
      stdio: ["ignore", 2, 2, "ipc"],
      serialization: "advanced",
      // A group of its own keeps Ctrl-C from it, and lets us end whatever it starts.
      detached: HAS_GROUPS,
    })
    this.closed = new Promise((resolve) => {
      this.child.on("error", (error) => {
        this.#failure ??= new BitfabError(`The item's process could not start: ${error.message}`)
        resolve(1)
      })
      this.child.on("close", (code, signal) => resolve(code ?? (signal as string)))
    })
    this.child.on("exit", () => this.#kill())
    this.child.on("message", (message: FromItemProcess) => this.#hear(message))
  }

  /** Resolves when the app has loaded, or has failed to. `run` then reports that failure. */
  async load(startedAtUs: number | null): Promise<void> {
    const timer = setTimeout(() => {
      this.#kill(new BitfabError(`The app did not finish loading. ${LOADING_ADVICE}`))
    }, DEFAULT_ITEM_TIMEOUT_MS)
    const loaded = new Promise<void>((resolve) => {
      this.child.on("message", () => this.#isLoaded && resolve())
    })
    this.#send({ type: "load", setup: this.setup, startedAtUs })
    await Promise.race([loaded, this.closed])
    clearTimeout(timer)
  }

  async run(job: ItemJob): Promise<EndedItem> {
    const stayed = new Promise<void>((resolve) => {
      this.#onStay = resolve
    })
    this.#send({ type: "run", job })
    const stopWatching = this.#killIfStuck()
    await Promise.race([stayed, this.closed])
    stopWatching()
    const ended = this.#ended
    this.#ended = undefined
    if (!ended) {
      const failure = this.#failure ?? (await this.#died(await this.closed))
      if (!this.#isLoaded || this.#hasFailedEarly) throw failure
      return lostItem(this.client, job, failure)
    }
    const { item, records, hasAskedModel } = ended
    const trace = records.length > 0 ? this.client.importRun(records) : undefined
    return { item: unpackItem(item, this.client.codec), trace, hasAskedModel }
  }

  discard(): void {
    if (this.child.exitCode === null && this.child.signalCode === null) this.#kill()
  }

  #hear(message: FromItemProcess): void {
    this.#isAnswering = true
    if (message.type === "loaded") this.#isLoaded = true
    if (message.type === "observed") this.observation = message.observation
    if (message.type === "ended") this.#ended = message
    if (message.type === "ended" && message.stays) {
      this.#hasStayed = true
      this.#onStay?.()
      return
    }
    if (message.type === "failed" && this.#hasStayed) {
      this.#failure ??= new BitfabError(`The app failed between two turns: ${message.reason}`)
    } else if (message.type === "failed") {
      this.#hasFailedEarly = true
      this.loadFailure = message.reason
      const reason = `The item's process failed before the item ran: ${message.reason}`
      this.#failure ??= new BitfabError(`${reason}\n${LOADING_ADVICE}`)
    }
    if (message.type === "ended" || this.#failure) setTimeout(() => this.discard(), EXIT_MS).unref()
  }

  /** The process times its own item out, unless a busy loop keeps its timers from running. */
  #killIfStuck(): () => void {
    // The limit applies to adapting the inputs, to the function and to the graders, in turn.
    const latestMs = performance.now() + 3 * (this.#limitMs + PING_MS)
    const check = (): void => {
      if (!this.#isAnswering || performance.now() > latestMs) {
        this.#kill(new ItemTimeoutError(this.#limitMs))
        return
      }
      this.#isAnswering = false
      this.#send({ type: "ping" })
      timer = setTimeout(check, PING_MS)
    }
    let timer = setTimeout(check, this.#limitMs)
    return () => clearTimeout(timer)
  }

  async #died(exit: number | string): Promise<Error> {
    if (STOP_SIGNALS.some((signal) => signal === exit)) await sleep(SIGNAL_GRACE_MS)
    const when = this.#isLoaded
      ? "before the item was done."
      : `as the app loaded. ${LOADING_ADVICE}`
    return new BitfabError(`The item's process ended (${exitWords(exit)}) ${when}`)
  }

  #send(message: ToItemProcess): void {
    // If the process has gone, its exit says more than the failed write does.
    this.child.send?.(message, () => {})
  }

  #kill(failure?: Error): void {
    this.#failure ??= failure
    if (this.child.pid) killGroup(this.child.pid)
  }
}
