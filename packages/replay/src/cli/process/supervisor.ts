import { INTERRUPT_TIMEOUT_MS, interruptNotice } from "../../output/interrupt-notice"
import { EXIT } from "../exit-codes"
import { type Flags, hasBase } from "../flags"
import { resumeCommand } from "../follow-up-commands"
import { exitWords } from "../isolation/process-group"
import { clearReports, writeFailureReports } from "../report/report-files"
import { escapeJsonControls, manyLines } from "../report/text"
import type { OpenExperiment } from "./channel"
import { runWorker, type WorkerRun } from "./run-worker"

function printResult(json: string): Promise<void> {
  return new Promise((resolve, reject) => {
    // The callback gets the same error. A reader that has seen enough, like `head`, is no failure.
    process.stdout.on("error", () => {})
    process.stdout.write(`${escapeJsonControls(json)}\n`, (error?: NodeJS.ErrnoException | null) =>
      error && error.code !== "EPIPE" ? reject(error) : resolve(),
    )
  })
}

async function markInterrupted({ serviceUrl, apiKey, ...run }: OpenExperiment): Promise<boolean> {
  const { HttpClient } = await import("@bitfab/api")
  return new HttpClient({ serviceUrl, apiKey })
    .request("POST /replay/interrupt", run, { timeoutMs: INTERRUPT_TIMEOUT_MS })
    .then(Boolean, () => false)
}

function whyItStopped({ ending, signal, exit }: WorkerRun): string {
  if (signal) return `Stopped by ${signal}.`
  if (ending?.type === "failed") return ending.reason
  if (exit !== 0) return `The app ended the process (${exitWords(exit)}) before the work was done.`
  return "The process ended before the work was done. Either the app called process.exit(0), or it awaits a promise that nothing will settle; --item-timeout fails such an item and goes on."
}

async function howToGoOn(flags: Flags, { ending, experiment }: WorkerRun): Promise<string[]> {
  if (!experiment) return []
  const isMarked =
    ending?.type === "interrupted" ? ending.markedInterrupted : await markInterrupted(experiment)
  return [
    interruptNotice(experiment.experimentId, isMarked),
    `To ${flags.shard ? "finish this shard" : "resume it"}, run:`,
    `  ${resumeCommand(flags, experiment.experimentId)}`,
  ]
}

async function reportStop(flags: Flags, run: WorkerRun): Promise<number> {
  const signal = run.signal ?? (run.ending?.type === "interrupted" ? run.ending.signal : undefined)
  const reason = whyItStopped({ ...run, signal })
  // A worker that died may have left its progress bar on the line.
  if (process.stderr.isTTY && !run.ending) process.stderr.write("\n")
  const lines = [signal ? reason : `error: ${reason}`, ...(await howToGoOn(flags, run))]
  console.error(manyLines(lines.join("\n")))
  writeFailureReports(flags, reason)
  return signal ? EXIT[signal] : EXIT.couldNotTell
}

async function runWorkers(env?: NodeJS.ProcessEnv): Promise<WorkerRun> {
  const args = process.argv.slice(2)
  const run = await runWorker(args, env)
  const needsTransform = run.ending?.type === "needs-transform" && !run.signal
  return needsTransform ? runWorker(["--transform", ...args], env) : run
}

async function runToEnd(flags: Flags): Promise<number> {
  clearReports(flags)
  const run = hasBase(flags)
    ? await (await import("../against/checkout/with-base")).withBase(flags, runWorkers)
    : await runWorkers()
  if (run.resultJson !== undefined) await printResult(run.resultJson)
  if (run.ending?.type !== "finished" || run.signal) return reportStop(flags, run)
  console.error(run.ending.summary)
  return run.ending.exitCode
}

/** Resolves to the exit code. It is 0 only if the worker said so, in its last word. */
export function supervise(flags: Flags): Promise<number> {
  return runToEnd(flags).catch((error: Error) => {
    console.error(`error: ${error.message}`)
    return EXIT.couldNotTell
  })
}
