import { BitfabApi } from "@bitfab/api"
import { BitfabError } from "@bitfab/core"
import { connectionsSettled } from "../network/index"
import { reportProgressSummary, reportReplayProgress } from "../output/report-progress"
import { serializeReplayResult } from "../output/serialize-result"
import { toJson } from "../output/to-json"
import type { Pipeline } from "../registry/pipeline"
import { runReplayWith } from "../run/run-replay-with"
import type { ReplayOptions } from "../types/options"
import type { ReplayItem, ReplayTotals } from "../types/results"
import { validateReplayOptions } from "../validate-options"
import { chooseRunner, type LoadedWorker } from "./choose-runner"
import { EXIT } from "./exit-codes"
import { type Flags, hasBase } from "./flags"
import { judgeRun, NOTHING_SELECTED } from "./judge-run"
import { LoadedCode } from "./loaded-code"
import type { Ending, Outcome, Send } from "./process/channel"
import { readParams, resolveReplayOptions } from "./replay-options"
import { count, oneLine } from "./report/text"
import type { StatusLine } from "./status-line"

interface Outlets {
  send: Send
  status: StatusLine
  end(ending: Ending): Promise<never>
}

const MAX_ARGUMENT_CHARACTERS = 2000

function callbacks(
  { client: { connection } }: Pipeline,
  { shard, onItemFinish }: ReplayOptions,
  { progressPayloads }: Flags,
  { send, status, end }: Outlets,
): ReplayOptions {
  const report = progressPayloads ? reportReplayProgress : reportProgressSummary
  const show: (progress: ReplayTotals) => void = status.isLive
    ? (progress) => status.progress(progress)
    : report
  return {
    onExperimentStart({ experimentId, experimentUrl }) {
      process.stderr.write(`Experiment: ${experimentUrl}\n`)
      const server = { serviceUrl: connection.serviceUrl, apiKey: connection.apiKey() }
      return send({ type: "started", experiment: { experimentId, shard, ...server } })
    },
    onItemStart: show,
    onItemFinish(progress) {
      show(progress)
      return onItemFinish?.(progress)
    },
    onInterrupt: ({ signal, markedInterrupted }) =>
      end({ type: "interrupted", signal, markedInterrupted }),
  }
}

function describeDryRun(items: ReplayItem[]): string {
  const lines = items.map(({ originalTraceId, input, error }) => {
    const detail = error === null ? toJson(input) : `cannot be run: ${error}`
    return `  ${originalTraceId}  ${oneLine(detail, MAX_ARGUMENT_CHARACTERS)}`
  })
  return [`Dry run: ${count(items.length, "item")}, and nothing was called.`, ...lines].join("\n")
}

export async function runReplay(
  worker: Pick<LoadedWorker, "pipeline" | "flags" | "seal" | "launch" | "isPlain">,
  out: Outlets,
): Promise<Outcome> {
  const { pipeline, flags, seal, launch } = worker
  const { client, traceFunctionKey } = pipeline
  const api = new BitfabApi({ connection: client.connection })
  const params = readParams(flags)
  const resolved = await resolveReplayOptions(api, pipeline, flags, params)
  validateReplayOptions(resolved)
  const code = new LoadedCode(launch.cwd)
  const loaded = { ...worker, params, code, send: out.send }
  const sides = hasBase(flags)
    ? await (await import("./against/open-sides")).openSides(loaded, resolved)
    : undefined
  const { runner, options } = sides ?? chooseRunner(loaded, resolved)
  await connectionsSettled()
  seal.start(client, options)
  const result = await runReplayWith(runner, {
    client,
    traceFunctionKey,
    against: sides?.against,
    facts: {
      parameters: Object.keys(params)
        .sort()
        .map((name) => [name, params[name]]),
      code: code.hashes,
      ...sides?.facts,
    },
    options: {
      ...options,
      ...(options.dryRun ? { onItemFinish: undefined } : callbacks(pipeline, options, flags, out)),
    },
  })
  await out.send({ type: "result", json: serializeReplayResult(result) })
  // A shard's part may be empty though the experiment is not.
  if (result.items.length === 0 && !flags.shard) throw new BitfabError(NOTHING_SELECTED)

  const untested = (await sides?.untested(result)) ?? []
  const outcome = options.dryRun
    ? { exitCode: EXIT.ok, summary: describeDryRun(result.items) }
    : await judgeRun(api, { pipeline, flags, options, result, untested }, out.status)
  const errored = result.items.filter((item) => item.error !== null && !item.carriedOver).length
  if (!flags.failOnError || errored === 0) return outcome
  const summary = `${outcome.summary}\nFailed by --fail-on-error: ${count(errored, "item")} errored.`
  return { exitCode: EXIT.failed, summary }
}
