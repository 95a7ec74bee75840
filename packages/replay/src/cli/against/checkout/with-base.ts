import { realpathSync, statSync } from "node:fs"
import { BitfabError } from "@bitfab/core"
import { Git } from "../../../provenance/git"
import { writeWorkingTree } from "../../../provenance/git-state"
import { STOP_SIGNALS } from "../../../run/process-events"
import type { ReplayInterruptSignal } from "../../../types/results"
import { describeFailure } from "../../describe-failure"
import type { Flags } from "../../flags"
import type { WorkerRun } from "../../process/run-worker"
import { BASE_VARIABLE, type Base, WITHOUT_GIT_LOCATION } from "../base"
import { furnish } from "./furnish"
import { addWorktree, newWorktreePath, removeAbandonedWorktrees, removeWorktree } from "./worktree"

type RunWorkers = (env: NodeJS.ProcessEnv) => Promise<WorkerRun>

async function findRepository(): Promise<Git> {
  const git = await Git.find()
  if (git) return new Git(realpathSync(git.folder))
  throw new BitfabError("To compare with a base, install git and run the command in a repository.")
}

async function findCommit(git: Git, ref: string): Promise<string> {
  const verify = (name: string): Promise<string | undefined> =>
    git.line(["rev-parse", "--verify", "--quiet", "--end-of-options", name])
  const object = await verify(ref)
  const sha = object && (await verify(`${object}^{commit}`))
  if (sha) return sha
  const isShallow = (await git.line(["rev-parse", "--is-shallow-repository"])) === "true"
  const advice = isShallow
    ? "The clone is shallow, so fetch that ref first. With actions/checkout, set fetch-depth: 0."
    : "Correct it, or fetch it first."
  throw new BitfabError(`--against names "${ref}", which is no commit in this clone. ${advice}`)
}

async function treeOf(git: Git, folder: string): Promise<string> {
  const tree = await writeWorkingTree(git, folder)
  if (tree) return tree
  throw new BitfabError(`git could not read the files in ${folder}.`)
}

/** `folder` may be anywhere in a checkout of its own, or be the top of a plain copy. */
async function preparedBase(git: Git, folder: string): Promise<Base> {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
    throw new BitfabError(`There is no folder at ${folder}. Check --against-dir.`)
  }
  const ask = (...args: string[]): Promise<string | undefined> =>
    new Git(folder).line(["rev-parse", ...args], { env: WITHOUT_GIT_LOCATION })
  const headRoot = git.folder
  const top = realpathSync((await ask("--show-toplevel")) ?? headRoot)
  const root = top === headRoot ? realpathSync(folder) : top
  if (root === headRoot || root === realpathSync(".")) {
    throw new BitfabError("--against-dir is the working tree itself. Give a second checkout.")
  }
  const sha = (top !== headRoot && (await ask("--verify", "--quiet", "HEAD"))) || null
  const [tree, headTree] = await Promise.all([treeOf(git, root), treeOf(git, headRoot)])
  return { ref: folder, sha, root, headRoot, tree, headTree, isTemporary: false }
}

async function useBase(flags: Flags, stop: AbortSignal, run: RunWorkers): Promise<WorkerRun> {
  const runAgainst = (base: Base): Promise<WorkerRun> => {
    stop.throwIfAborted()
    return run({ [BASE_VARIABLE]: JSON.stringify(base) })
  }
  const git = await findRepository()
  await removeAbandonedWorktrees(git)
  if (flags.againstDir) return runAgainst(await preparedBase(git, flags.againstDir))

  const ref = flags.against as string
  const sha = await findCommit(git, ref)
  const headRoot = git.folder
  const headTree = await treeOf(git, headRoot)
  const root = newWorktreePath()
  const base = { ref, sha, root, headRoot, tree: sha, headTree, isTemporary: true }
  try {
    await addWorktree(git, root, sha, stop)
    await furnish(base, stop)
    return await runAgainst(base)
  } finally {
    await removeWorktree(git, root)
  }
}

/**
 * Keeps the base on disk for as long as `run` takes. This is the supervisor's job, since it outlives
 * the worker however that ends. A base that cannot be prepared is reported as a worker's failure is.
 */
export async function withBase(flags: Flags, run: RunWorkers): Promise<WorkerRun> {
  const stop = new AbortController()
  const onSignal = (signal: ReplayInterruptSignal): void => stop.abort(signal)
  for (const signal of STOP_SIGNALS) process.on(signal, onSignal)
  try {
    return await useBase(flags, stop.signal, run)
  } catch (error) {
    const ending = { type: "failed", reason: describeFailure(error) } as const
    return { ending, signal: stop.signal.reason, exit: 1 }
  } finally {
    for (const signal of STOP_SIGNALS) process.off(signal, onSignal)
  }
}
