import { fork } from "node:child_process"
import { once } from "node:events"
import { STOP_SIGNALS } from "../../run/process-events"
import type { ReplayInterruptSignal } from "../../types/results"
import { killGroup } from "../isolation/process-group"
import { PRELOAD_FLAG } from "../threads/preload-flag"
import { type Ending, type OpenExperiment, WORKER_VARIABLE, type WorkerMessage } from "./channel"

/** Time to mark the experiment and store what has run. A worker that takes longer is stuck. */
const GRACE_MS = 10_000

export interface WorkerRun {
  /** Absent if the worker ended without a word. */
  ending?: Ending
  /** Present from the experiment's start until it has a result. */
  experiment?: OpenExperiment
  resultJson?: string
  /** A signal that this process received, and passed on. */
  signal?: ReplayInterruptSignal
  /** The worker's exit code, or the signal that ended it. */
  exit: number | string
}

/** Runs this command again, with its stdout joined to our stderr, and gathers what it reports. */
export async function runWorker(args: string[], env?: NodeJS.ProcessEnv): Promise<WorkerRun> {
  const run: Omit<WorkerRun, "exit"> = {}
  // Under --inspect it is the app that is wanted, so the worker gets the debugger's port.
  if (process.features.inspector) process.getBuiltinModule("node:inspector").close()
  const worker = fork(process.argv[1] as string, args, {
    execArgv: [PRELOAD_FLAG, ...process.execArgv],
    stdio: [0, 2, 2, "ipc"],
    env: { ...process.env, ...env, [WORKER_VARIABLE]: "1" },
  })
  const killLater = (): unknown => setTimeout(() => worker.kill("SIGKILL"), GRACE_MS).unref()

  let itemPids: number[] = []

  worker.on("message", (message: WorkerMessage) => {
    if (message.type === "started") run.experiment = message.experiment
    else if (message.type === "processes") itemPids = message.pids
    else if (message.type === "result") {
      run.resultJson = message.json
      run.experiment = undefined
    } else {
      run.ending ??= message
      killLater()
    }
  })
  const passOn = (signal: ReplayInterruptSignal): void => {
    run.signal ??= signal
    worker.kill(signal)
    killLater()
  }
  for (const signal of STOP_SIGNALS) process.on(signal, passOn)
  const [code, signal] = await once(worker, "close")
  for (const pid of itemPids) killGroup(pid)
  for (const signal of STOP_SIGNALS) process.off(signal, passOn)
  return { ...run, exit: code ?? signal }
}
