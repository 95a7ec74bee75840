import { spawn } from "node:child_process"
import { once } from "node:events"
import { BitfabError } from "@bitfab/core"
import { exitWords, HAS_GROUPS, killGroup } from "../../isolation/process-group"
import { PREPARE_IT, WITHOUT_GIT_LOCATION } from "../base"

/** Runs one step of preparing the base, with its output on stderr. It has ended when this settles. */
export async function runProgram(
  [program, ...args]: [string, ...string[]],
  cwd: string,
  stop: AbortSignal,
): Promise<void> {
  stop.throwIfAborted()
  const child = spawn(program, args, {
    cwd,
    env: { ...process.env, ...WITHOUT_GIT_LOCATION },
    stdio: ["ignore", 2, 2],
    detached: HAS_GROUPS,
    // On Windows a package manager is a batch file, which only a shell can start.
    shell: !HAS_GROUPS && program !== "git",
  })
  const kill = (): void => void (child.pid && killGroup(child.pid))
  stop.addEventListener("abort", kill)
  const failure = await once(child, "close").then(
    ([code, signal]) => code !== 0 && exitWords(code ?? signal),
    (error: Error) => error.message,
  )
  stop.removeEventListener("abort", kill)
  if (!failure) return
  const command = [program, ...args].join(" ")
  throw new BitfabError(
    `Could not prepare the base: "${command}" failed (${failure}). ${PREPARE_IT}`,
  )
}
