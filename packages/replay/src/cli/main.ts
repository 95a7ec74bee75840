import { EXIT } from "./exit-codes"
import type { Flags } from "./flags"
import { type FromItemProcess, ITEM_VARIABLE } from "./isolation/messages"
import { connectToParent, WORKER_VARIABLE, type WorkerMessage } from "./process/channel"

export interface ReplayCommandOptions {
  /** Turns on the transform that `withTrace` needs. By default it comes from the user's project. */
  registerTransform?: () => Promise<unknown>
}

async function readFlags(): Promise<Flags | undefined> {
  const [{ CommanderError }, { parseFlags }] = await Promise.all([
    import("commander"),
    import("./flags"),
  ])
  try {
    return parseFlags(process.argv.slice(2))
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error
    process.exitCode = error.exitCode === 0 ? EXIT.ok : EXIT.couldNotTell
    return undefined
  }
}

/**
 * The `bitfab-replay` command. It is a supervisor, which runs the calling script again as a worker,
 * which runs it once more for each item. The supervisor never loads the app, so nothing that the
 * app does can write to stdout or choose the exit code.
 */
export async function runReplayCommand(options: ReplayCommandOptions = {}): Promise<void> {
  const { registerTransform } = options
  // Each role loads only its own part, which keeps the start quick.
  const toWorker = connectToParent<FromItemProcess>(ITEM_VARIABLE)
  if (toWorker)
    return (await import("./isolation/serve-item")).serveItem(toWorker, registerTransform)
  const flags = await readFlags()
  if (!flags) return
  const toSupervisor = connectToParent<WorkerMessage>(WORKER_VARIABLE)
  if (toSupervisor)
    return (await import("./process/worker")).work(flags, toSupervisor, registerTransform)
  process.exitCode = await (await import("./process/supervisor")).supervise(flags)
}
