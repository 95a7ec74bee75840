import { renameSync, rmSync } from "node:fs"
import { join } from "node:path"
import { BitfabError } from "@bitfab/core"
import { detect, resolveCommand } from "package-manager-detector"
import { type Base, PREPARE_IT } from "../base"
import { runProgram } from "./run-program"

/**
 * Install scripts set up git hooks, and a worktree shares those with the user's repository. So the
 * base is a repository of its own while they run.
 */
async function apartFromRepository(
  { root }: Base,
  stop: AbortSignal,
  work: () => Promise<void>,
): Promise<void> {
  const [link, aside] = [join(root, ".git"), join(root, "..", "git-link")]
  renameSync(link, aside)
  await runProgram(["git", "init", "--quiet"], root, stop)
  await work()
  rmSync(link, { recursive: true })
  renameSync(aside, link)
}

/** Installs what the base's lockfile in `folder` lists, with the package manager that wrote it. */
export async function installPackages(
  base: Base,
  folder: string,
  stop: AbortSignal,
): Promise<void> {
  const manager = await detect({ cwd: folder, stopDir: folder })
  const install = manager && resolveCommand(manager.agent, "frozen", [])
  if (!install) {
    throw new BitfabError(
      `${base.ref} needs other packages than the working tree, and has no lockfile to install them from. ${PREPARE_IT}`,
    )
  }
  const command: [string, ...string[]] = [install.command, ...install.args]
  console.error(
    `The base cannot share the installed packages. Running ${command.join(" ")} for it.`,
  )
  await apartFromRepository(base, stop, () => runProgram(command, folder, stop))
}
