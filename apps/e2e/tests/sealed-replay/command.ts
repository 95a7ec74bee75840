import { readFileSync } from "node:fs"
import { join } from "node:path"
import { bins, runNode, type TestAccount } from "@bitfab/test-support"

export const here = (file: string) => join(import.meta.dirname, file)

/** Runs the real command in this folder. `summary` is what a person reads, on one line. */
export async function runReplay(account: TestAccount, args: string[], env: object) {
  const { code, stdout, stderr } = await runNode([bins.replay, "--registry", ...args], {
    cwd: import.meta.dirname,
    env: {
      ...account.env,
      ...env,
      BITFAB_DISABLE_GIT_STATE: "1",
      BITFAB_DISABLE_CODE_CHANGE_CAPTURE: "1",
    },
  })
  if (!stdout) throw new Error(`The command ended with ${code}:\n${stderr}`)
  const summary = stderr.replace(/^@@bitfab:progress .*\n/gm, "").replace(/\s+/g, " ")
  return { code, summary, items: JSON.parse(stdout).items }
}

/** The "file:line" of the line that holds this code. */
export function lineOf(file: string, code: string) {
  const lines = readFileSync(here(file), "utf8").split("\n")
  return `${file}:${lines.findIndex((line) => line.includes(code)) + 1}`
}
