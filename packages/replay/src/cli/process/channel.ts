import type { ReplayShard } from "@bitfab/api"
import type { ReplayInterruptSignal } from "../../types/results"
import { killGroup } from "../isolation/process-group"

export const WORKER_VARIABLE = "BITFAB_REPLAY_WORKER"

/** What the supervisor needs to mark an experiment interrupted, should the worker die. */
export interface OpenExperiment {
  experimentId: string
  shard: ReplayShard | undefined
  serviceUrl: string
  apiKey: string | undefined
}

export interface Outcome {
  exitCode: number
  /** For stderr, after the result. */
  summary: string
}

/** The worker's last word. */
export type Ending =
  | ({ type: "finished" } & Outcome)
  | { type: "failed"; reason: string }
  | { type: "interrupted"; signal: ReplayInterruptSignal; markedInterrupted: boolean }
  | { type: "needs-transform" }

export type WorkerMessage =
  | { type: "started"; experiment: OpenExperiment }
  | { type: "processes"; pids: number[] }
  | { type: "result"; json: string }
  | Ending

export type Send<Message = WorkerMessage> = (message: Message) => Promise<void>

/** In a process that was started with this variable, the way to its parent. Otherwise undefined. */
export function connectToParent<Message>(variable: string): Send<Message> | undefined {
  const send = process.send?.bind(process)
  if (!send || !process.env[variable]) return undefined
  // The app must not take itself for the child of a process manager, nor pass the mark on.
  delete process.env[variable]
  process.send = undefined
  // The parent was killed outright, and the run must not go on unseen.
  process.once("disconnect", () => {
    if (variable !== WORKER_VARIABLE) killGroup(process.pid)
    process.kill(process.pid, "SIGKILL")
  })
  // Or an item that awaits a promise which nothing will settle would hang for ever.
  process.channel?.unref()
  return (message) => new Promise((resolve) => send(message as object, () => resolve()))
}

/** `process.exit` alone would cut off what a pipe has not yet taken. */
export async function exitWhenDrained(): Promise<never> {
  const drained = (stream: NodeJS.WriteStream): Promise<unknown> =>
    new Promise((resolve) => stream.write("", resolve))
  await Promise.all([process.stdout, process.stderr].map(drained))
  process.exit()
}
