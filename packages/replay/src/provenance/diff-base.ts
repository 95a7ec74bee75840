import type { GitState } from "@bitfab/api"
import { BitfabError } from "@bitfab/core"
import { readEnv } from "@bitfab/core/integration"
import type { Git } from "./git"

interface DiffBase {
  /** A commit or a tree. */
  revision: string
  description: string
}

const DEFAULT_BRANCHES = [
  "refs/remotes/origin/HEAD",
  "refs/remotes/origin/main",
  "refs/remotes/origin/master",
  "refs/heads/main",
  "refs/heads/master",
]

async function namedBase(git: Git, ref: string): Promise<DiffBase> {
  const revision = await git.line(["merge-base", "--end-of-options", "HEAD", ref])
  if (revision) return { revision, description: `Changes since ${ref}` }
  throw new BitfabError(
    `BITFAB_CODE_CHANGE_BASE is "${ref}", which shares no history with HEAD in this clone. Correct it, or fetch that ref (a shallow CI checkout needs fetch-depth: 0).`,
  )
}

/** Where the current branch left the default one. */
async function defaultSplit(git: Git): Promise<{ name: string; commit: string } | undefined> {
  const format = "--format=%(refname) %(symref)"
  const refs = await git.lines(["for-each-ref", format, ...DEFAULT_BRANCHES])
  const targets = new Map(refs.map((line) => line.split(" ") as [string, string]))
  const ref = DEFAULT_BRANCHES.find((candidate) => targets.has(candidate))
  const commit = ref && (await git.line(["merge-base", "HEAD", ref]))
  if (!commit) return undefined
  return { name: (targets.get(ref) || ref).replace(/^refs\/(heads|remotes\/origin)\//, ""), commit }
}

/** Where the current branch left its parent in a stack: the newest commit that another branch has. */
async function stackSplit(git: Git, defaultCommit: string): Promise<string | undefined> {
  const format = "--format=^%(objectname)"
  const others = await git.lines(["for-each-ref", format, "--no-contains", "HEAD", "refs/heads"])
  const input = ["HEAD", `^${defaultCommit}`, ...others, ""].join("\n")
  const own = await git.lines(["rev-list", "--first-parent", "--parents", "--stdin"], { input })
  const split = own.at(-1)?.split(" ")[1]
  if (!split) return undefined
  const onDefault = await git.bytes(["merge-base", "--is-ancestor", split, defaultCommit])
  return onDefault ? undefined : split
}

/** What the working tree is compared with, to show the change that an experiment tests. */
export async function findDiffBase(git: Git, state: GitState): Promise<DiffBase | undefined> {
  if (!state.commitSha) {
    const revision = await git.line(["mktree"])
    return revision ? { revision, description: "Files not yet committed" } : undefined
  }
  const ref = readEnv("BITFAB_CODE_CHANGE_BASE")
  if (ref) return namedBase(git, ref)
  if (state.baseSha !== state.experimentSha) {
    return { revision: state.commitSha, description: "Uncommitted changes" }
  }
  const split = await defaultSplit(git)
  if (!split || split.commit === state.commitSha) return undefined
  const parent = state.branch === split.name ? undefined : await stackSplit(git, split.commit)
  const revision = parent ?? split.commit
  return { revision, description: `Commits since ${revision.slice(0, 7)}` }
}
