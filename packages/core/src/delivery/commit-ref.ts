import { readEnv } from "../connection"
import { nodeBuiltin } from "../runtime/node-builtin"

/** The code that produced a trace, in the protocol's spelling. */
export interface CommitRef {
  sha: string
  branch: string | null
  dirty: boolean | null
  remote: string | null
  root_sha: string | null
}

const GIT_TIMEOUT_MS = 2000

/** Each host's variables for the commit and the branch. */
const HOST_VARIABLES = [
  ["VERCEL_GIT_COMMIT_SHA", "VERCEL_GIT_COMMIT_REF"],
  ["GITHUB_SHA", "GITHUB_HEAD_REF", "GITHUB_REF_NAME"],
  ["CI_COMMIT_SHA", "CI_COMMIT_REF_NAME"],
  ["CIRCLE_SHA1", "CIRCLE_BRANCH"],
  ["RENDER_GIT_COMMIT", "RENDER_GIT_BRANCH"],
  ["RAILWAY_GIT_COMMIT_SHA", "RAILWAY_GIT_BRANCH"],
  ["CF_PAGES_COMMIT_SHA", "CF_PAGES_BRANCH"],
  ["HEROKU_SLUG_COMMIT"],
] as const

function fromEnvironment(): CommitRef | undefined {
  for (const [shaVariable, ...branchVariables] of [
    ["BITFAB_COMMIT_SHA"] as const,
    ...HOST_VARIABLES,
  ]) {
    const sha = readEnv(shaVariable)
    if (!sha) continue
    const branch = branchVariables.map(readEnv).find(Boolean) ?? null
    return { sha, branch, dirty: null, remote: null, root_sha: null }
  }
  return undefined
}

const GIT_OPTIONS = { timeout: GIT_TIMEOUT_MS, windowsHide: true, encoding: "utf8" } as const
const HEAD_QUERY = "rev-parse HEAD --abbrev-ref HEAD"
const DETAIL_QUERIES = [
  "status --porcelain",
  "config --get remote.origin.url",
  "rev-list --max-parents=0 HEAD",
]

function gitArguments(query: string): string[] {
  return ["--no-optional-locks", ...query.split(" ")]
}

function git(query: string): Promise<string | undefined> {
  return new Promise<string | undefined>((resolve) => {
    const childProcess = nodeBuiltin("node:child_process")
    if (!childProcess) return resolve(undefined)
    childProcess.execFile("git", gitArguments(query), GIT_OPTIONS, (error, stdout) =>
      resolve(error ? undefined : stdout.trim()),
    )
  }).catch(() => undefined)
}

function gitBlocking(query: string): string | undefined {
  try {
    const options = { ...GIT_OPTIONS, stdio: "pipe" } as const
    return nodeBuiltin("node:child_process")
      ?.execFileSync("git", gitArguments(query), options)
      .trim()
  } catch {
    return undefined
  }
}

/** "host/owner/repo", with no credentials. A remote on this machine has no such name. */
export function remoteName(url: string): string | null {
  const match =
    /^[a-z+]+:\/\/(?:[^/]*@)?([^/:@]+)(?::\d+)?\/([^?#]+)/i.exec(url) ??
    /^(?:[^/]*@)?([^/:@]{2,}):(?!\/\/)\/?(.+)/.exec(url)
  return match ? `${match[1]}/${match[2]?.replace(/(\.git)?\/*$/, "")}` : null
}

function fromGit(head: string, [changes, remote, roots]: (string | undefined)[]): CommitRef {
  const [sha = "", branch] = head.split("\n")
  return {
    sha,
    branch: branch && branch !== "HEAD" ? branch : null,
    dirty: changes === undefined ? null : changes !== "",
    remote: remote ? remoteName(remote) : null,
    root_sha: roots?.split("\n").at(-1) ?? null,
  }
}

let asking: Promise<void> | undefined
let known: { ref: CommitRef | undefined } | undefined

async function askGit(): Promise<void> {
  const head = await git(HEAD_QUERY)
  known = { ref: head ? fromGit(head, await Promise.all(DETAIL_QUERIES.map(git))) : undefined }
}

/** The commit, where it can be told without asking git. */
function knownRef(): typeof known {
  if (readEnv("BITFAB_DISABLE_COMMIT_REF")) return { ref: undefined }
  const declared = fromEnvironment()
  return declared ? { ref: declared } : known
}

/** Git is asked once per process, and only by delivery, never by a traced call. */
export async function findCommitRef(): Promise<CommitRef | undefined> {
  const found = knownRef()
  if (found) return found.ref
  asking ??= askGit()
  await asking
  return known?.ref
}

/** `findCommitRef` for a process that is exiting, and so cannot wait for a promise. */
export function findCommitRefBlocking(): CommitRef | undefined {
  const found = knownRef()
  if (found) return found.ref
  const head = gitBlocking(HEAD_QUERY)
  known = { ref: head ? fromGit(head, DETAIL_QUERIES.map(gitBlocking)) : undefined }
  return known.ref
}
