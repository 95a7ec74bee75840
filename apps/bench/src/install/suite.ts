import { execFileSync } from "node:child_process"
import { mkdirSync, writeFileSync } from "node:fs"
import { delimiter, join } from "node:path"
import { pathToFileURL } from "node:url"
import { repositoryRoot, startProgram, temporaryFolder } from "@bitfab/test-support"
import { interleave, median, type SuiteOptions } from "../harness/suite"
import { printTable } from "../harness/table"

/** Readies an empty folder, and returns the arguments of the npm command to time there. */
type Prepare = (folder: string, commit: string) => string[]

const WAYS: Record<string, Prepare> = {
  "npm i git+file://…": (folder, commit) => {
    writeFileSync(join(folder, "package.json"), "{}")
    return ["install", `git+${pathToFileURL(repositoryRoot)}#${commit}`]
  },
  "npm run demo, in a fresh clone": (folder, commit) => {
    git(folder, "clone", "--quiet", "--no-checkout", repositoryRoot, ".")
    git(folder, "checkout", "--quiet", commit)
    return ["run", "demo"]
  },
}

/** An install that skips its scripts is quick, and of no use. */
const CHECK_INSTALL = 'require("bitfab"); require("bitfab/server"); require("better-sqlite3")()'

function git(cwd: string, ...args: string[]): string {
  return execFileSync("git", args, { cwd, encoding: "utf8" }).trim()
}

async function seconds(prepare: Prepare, commit: string): Promise<number> {
  const { path, remove } = temporaryFolder()
  try {
    const cwd = join(path, "project")
    mkdirSync(cwd)
    const args = prepare(cwd, commit)
    // A new user has no cache, and none of this checkout's programs or settings.
    const env = {
      npm_config_ignore_scripts: undefined,
      npm_config_cache: join(path, "npm"),
      npm_config_store_dir: join(path, "pnpm-store"),
      npm_config_cache_dir: join(path, "pnpm-cache"),
      TURBO_CACHE_DIR: join(path, "turbo"),
      PATH: process.env.PATH?.split(delimiter)
        .filter((each) => !each.startsWith(repositoryRoot))
        .join(delimiter),
    }
    const startedAt = performance.now()
    const { code, stdout, stderr } = await startProgram("npm", args, { cwd, env }).finished
    if (code !== 0) throw new Error(`npm ${args[0]} failed at ${commit}:\n${stdout}${stderr}`)
    const elapsed = (performance.now() - startedAt) / 1000
    if (args[0] === "install") execFileSync(process.execPath, ["--eval", CHECK_INSTALL], { cwd })
    return elapsed
  } finally {
    remove()
  }
}

/** Times the last commit, beside the one that `--against` names. */
export async function run({ quick, against }: SuiteOptions): Promise<void> {
  const refs = against ? [against, "HEAD"] : ["HEAD"]
  const commits = refs.map((ref) => git(repositoryRoot, "rev-parse", `${ref}^{commit}`))
  const rows = []
  for (const [name, prepare] of Object.entries(WAYS)) {
    const times = await interleave(commits, quick ? 1 : 3, (commit) => seconds(prepare, commit))
    rows.push([name, ...commits.map((commit) => median(times.get(commit) ?? []))])
  }
  printTable("Installing with empty caches, in median seconds", ["Command", ...refs], rows)
}
