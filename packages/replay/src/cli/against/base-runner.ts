import { existsSync, realpathSync } from "node:fs"
import { resolve } from "node:path"
import { BitfabError } from "@bitfab/core"
import { Graders } from "../../item/graders"
import type { ItemRunner } from "../../item/item-runner"
import { readRecording } from "../../read-recording"
import type { Pipeline } from "../../registry/pipeline"
import { concurrencyOf } from "../../run/run-items"
import type { ReplayOptions } from "../../types/options"
import { type Isolation, ItemProcesses } from "../isolation/item-processes"
import { DEFAULT_ITEM_TIMEOUT_MS } from "../isolation/messages"
import { LoadedCode } from "../loaded-code"
import { type Base, gitPath, inBase, isInside, PREPARE_IT, WITHOUT_GIT_LOCATION } from "./base"
import type { BaseGuard } from "./base-guard"
import { observedRunner } from "./observed-runner"
import type { Observation } from "./observer"

/** The head's way of starting an item's process, with each path led to the base. */
function movedToBase(base: Base, head: Isolation): Isolation {
  const { launch, setup } = head
  const counterpart = (path: string): string =>
    inBase(base, realpathSync(resolve(launch.cwd, path)))
  const cwd = counterpart(".")
  const registry = counterpart(setup.flags.registry)
  const missing = [registry, cwd].find((path) => !existsSync(path))
  if (missing) {
    throw new BitfabError(
      `The base (${base.ref}) has no ${gitPath(base.root, missing)}, so it cannot run this pipeline. Compare with a later commit, or replay without a base until this one has it.`,
    )
  }
  const { TSX_TSCONFIG_PATH: tsconfig } = launch.env
  const paths = { PWD: cwd, TSX_TSCONFIG_PATH: tsconfig && counterpart(tsconfig) }
  return {
    ...head,
    launch: { ...launch, cwd, env: { ...launch.env, ...WITHOUT_GIT_LOCATION, ...paths } },
    // Only the head's code has been seen to load.
    setup: { ...setup, side: "base", isPlain: false, flags: { ...setup.flags, registry } },
  }
}

/** Loads the base once, with no item, so that a fault shows before the experiment starts. */
async function tryLoading(base: Base, isolation: Isolation): Promise<Observation> {
  const trial = await new ItemProcesses(isolation, 1).start(null)
  trial.discard()
  const exit = await trial.closed
  if (trial.observation) return trial.observation
  const reason = trial.loadFailure ?? `Its process ended (${exit}) as the app loaded.`
  const advice = base.isTemporary
    ? `\nIf it needs a build or a file that git ignores: ${PREPARE_IT}`
    : ""
  throw new BitfabError(`The base (${base.ref}) cannot run this pipeline. ${reason}${advice}`)
}

/** Runs items with the base's code and registry, and grades them with the head's graders. */
export async function openBaseRunner(
  guard: BaseGuard,
  head: Isolation,
  { name, traceFunctionKey }: Pipeline,
  options: ReplayOptions,
): Promise<{ runner: ItemRunner; code: LoadedCode }> {
  const { base } = guard
  const isolation = movedToBase(base, head)
  const { files, pipeline } = await tryLoading(base, isolation)
  guard.noteBaseFiles(files)
  guard.check()
  if (pipeline.traceFunctionKey !== traceFunctionKey) {
    throw new BitfabError(
      `On the base (${base.ref}), "${name}" runs "${pipeline.traceFunctionKey}" and not "${traceFunctionKey}", so the two cannot be compared.`,
    )
  }
  isolation.setup.flags.transform ||= pipeline.transform
  const ownFiles = files.filter((file) => isInside(base.root, file))
  const code = new LoadedCode(isolation.launch.cwd, ownFiles)
  const processes = new ItemProcesses({ ...isolation, code }, concurrencyOf(options))
  const itemTimeoutMs = options.itemTimeoutMs ?? DEFAULT_ITEM_TIMEOUT_MS
  const graders = new Graders(head.client.codec, { ...options, itemTimeoutMs })
  const runner = observedRunner(processes, guard, async ({ files, toGrade }, { item }, job) => {
    guard.noteBaseFiles(files)
    guard.noteBaseError(item.error, isolation.launch.cwd)
    // The result of a run that was not really the base's must not be stored as one.
    guard.check()
    if (toGrade)
      item.graderResults = await graders.grade(readRecording(job.recording), toGrade.spans)
  })
  return { runner, code }
}
