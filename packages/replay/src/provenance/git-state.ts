import type { GitState } from "@bitfab/api"
import type { Git } from "./git"

// The temporary index must leave no shared index file behind, and must run none of the user's hooks.
const ISOLATED = ["-c", "core.splitIndex=false", "-c", "core.hooksPath=/dev/null"]

/** Writes the tree that is on disk in `top`, untracked files included, through a temporary index. */
export async function writeWorkingTree(git: Git, top = git.folder): Promise<string | undefined> {
  const fs = process.getBuiltinModule("node:fs")
  const { join, resolve } = process.getBuiltinModule("node:path")
  const { tmpdir } = process.getBuiltinModule("node:os")
  const indexPath = await git.line(["rev-parse", "--git-path", "index"])
  const ownIndex = resolve(git.folder, indexPath ?? ".git/index")
  const folder = fs.mkdtempSync(join(tmpdir(), "bitfab-index-"))
  const env = { GIT_INDEX_FILE: join(folder, "index"), GIT_WORK_TREE: top }
  try {
    // A copy spares git from hashing every file. Its time is how git spots an edit made just after it.
    if (fs.existsSync(ownIndex)) {
      fs.cpSync(ownIndex, env.GIT_INDEX_FILE, { preserveTimestamps: true })
    }
    await git.bytes([...ISOLATED, "add", "--all", "--ignore-errors"], { env })
    return await git.line([...ISOLATED, "write-tree"], { env })
  } finally {
    fs.rmSync(folder, { recursive: true, force: true })
  }
}

export async function readGitState(git: Git): Promise<GitState> {
  const [experimentSha, githubEmail, branch, [commitSha, baseSha]] = await Promise.all([
    writeWorkingTree(git),
    git.line(["config", "user.email"]),
    git.line(["branch", "--show-current"]),
    git.lines(["rev-parse", "HEAD", "HEAD^{tree}"]),
  ])
  return {
    githubEmail: githubEmail ?? null,
    branch: branch ?? null,
    commitSha: commitSha ?? null,
    baseSha: baseSha ?? null,
    experimentSha: experimentSha ?? null,
  }
}
