import { execFileSync } from "node:child_process"
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"

const AUTHOR = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]

/** Makes a folder a git repository. */
export function initRepository(folder: string) {
  const git = (...args) =>
    execFileSync("git", [...AUTHOR, ...args], { cwd: folder, encoding: "utf8" }).trim()
  const place = (name) => {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    return join(folder, name)
  }
  git("init", "--quiet", "--initial-branch=main")
  return {
    git,
    write(files) {
      for (const [name, text] of Object.entries<string>(files)) writeFileSync(place(name), text)
    },
    link: (name, target) => symlinkSync(target, place(name)),
    commit() {
      git("add", "--all")
      git("commit", "--quiet", "--no-verify", "--no-gpg-sign", "--message", "Change")
      return git("rev-parse", "HEAD")
    },
    /** The worktrees besides the repository's own. */
    worktrees: () =>
      [...git("worktree", "list", "--porcelain").matchAll(/^worktree (.*)/gm)]
        .slice(1)
        .map(([, path]) => path),
  }
}
