import { mkdtempSync, realpathSync } from "node:fs"
import { rm } from "node:fs/promises"
import { tmpdir } from "node:os"
import { dirname, join } from "node:path"
import type { Git } from "../../../provenance/git"
import { runProgram } from "./run-program"

/** The folder's name holds the id of the process that has to remove it. */
const OUR_WORKTREE = /^worktree (.*\/bitfab-base-(\d+)-\w{6}\/checkout)$/
const NO_HOOKS = ["-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false"]

function isRunning(pid: number): boolean {
  try {
    // In a container every run may get the same id, and this one has made no worktree yet.
    return pid !== process.pid && process.kill(pid, 0)
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM"
  }
}

/** Where to put a new worktree. Its parent is a private folder that holds nothing else. */
export function newWorktreePath(): string {
  return join(mkdtempSync(join(realpathSync(tmpdir()), `bitfab-base-${process.pid}-`)), "checkout")
}

export function addWorktree(git: Git, path: string, sha: string, stop: AbortSignal): Promise<void> {
  const add = ["worktree", "add", "--quiet", "--detach", path, sha]
  return runProgram(["git", ...NO_HOOKS, ...add], git.folder, stop)
}

/** Links are removed, and never followed. `git worktree prune` would drop the user's own too. */
export async function removeWorktree(git: Git, path: string): Promise<void> {
  await rm(dirname(path), { recursive: true, force: true, maxRetries: 3 })
  // A worktree whose checkout was cut short is still locked, which takes the second --force.
  await git.bytes(["worktree", "remove", "--force", "--force", path])
}

/** Removes the worktrees of runs that were killed outright. */
export async function removeAbandonedWorktrees(git: Git): Promise<void> {
  for (const line of await git.lines(["worktree", "list", "--porcelain"])) {
    const [, path, pid] = OUR_WORKTREE.exec(line) ?? []
    // One that another account left is not ours to remove, and is no reason to stop.
    if (path && !isRunning(Number(pid))) await removeWorktree(git, path).catch(() => {})
  }
}
