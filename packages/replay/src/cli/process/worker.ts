import { findPipeline, type Pipeline } from "../../registry/pipeline"
import { watchErrors } from "../../run/process-events"
import { describeFailure } from "../describe-failure"
import type { Flags } from "../flags"
import { loadWatchedRegistry, type RegisterTransform } from "../load-registry"
import { runReplay } from "../run-replay"
import { StatusLine } from "../status-line"
import { ProcessSeal } from "../threads/process-seal"
import { type Ending, exitWhenDrained, type Outcome, type Send } from "./channel"

/** Loads the app and does what the flags ask. Ends the process, whatever the app has left open. */
export async function work(
  flags: Flags,
  send: Send,
  registerTransform: RegisterTransform | undefined,
): Promise<void> {
  const status = new StatusLine()
  const [, script = "", ...args] = process.argv
  const launch = { script, args, cwd: process.cwd(), env: { ...process.env } }
  // Seeding runs for real. A replay is sealed from before the app loads.
  const seal = flags.seed || flags.fromTrace ? undefined : new ProcessSeal(flags)
  const aside = <T>(fn: () => T): T => (seal ? seal.aside(fn) : fn())

  async function end(ending: Ending): Promise<never> {
    status.close()
    await send(ending)
    return aside(exitWhenDrained)
  }

  async function use(pipeline: Pipeline, isPlain: () => boolean): Promise<Outcome> {
    if (seal) return runReplay({ pipeline, flags, seal, launch, isPlain }, { send, status, end })
    return (await import("../run-seed")).runSeed(pipeline, flags, { send, status })
  }

  async function run(): Promise<Ending> {
    if (seal) watchErrors()
    const { registry, isPlain } = await loadWatchedRegistry(flags, registerTransform)
    const pipeline = findPipeline(registry, flags.pipeline)
    // The transform only reaches modules that load after it.
    if (pipeline.transform && !flags.transform) return { type: "needs-transform" }
    return { type: "finished", ...(await aside(() => use(pipeline, isPlain))) }
  }

  await end(await run().catch((error) => ({ type: "failed", reason: describeFailure(error) })))
}
