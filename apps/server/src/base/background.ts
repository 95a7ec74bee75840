import { logFailure } from "./log"

export interface BackgroundTask {
  /** Resolves once the work in progress has stopped. */
  stop(): Promise<void>
}

/** Runs `work` now, and again each time `intervalMs` has passed since it last finished. */
export function repeat(
  name: string,
  intervalMs: number,
  work: (stopping: AbortSignal) => Promise<void>,
): BackgroundTask {
  const stopping = new AbortController()
  let timer: NodeJS.Timeout | undefined
  const run = async (): Promise<void> => {
    await work(stopping.signal).catch((error: unknown) => logFailure(`${name} failed`, error))
    timer = setTimeout(() => {
      running = run()
    }, intervalMs).unref()
  }
  let running = run()
  return {
    async stop(): Promise<void> {
      stopping.abort()
      clearTimeout(timer)
      await running
      clearTimeout(timer)
    },
  }
}
