import { createHash } from "node:crypto"
import { existsSync, readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { type Finished, repositoryRoot, startProgram } from "./processes"

/** Where downloads are kept from one run of the tests to the next. */
export const downloadsFolder = join(repositoryRoot, "node_modules/.cache/bitfab-tests")

const QUIET = {
  DO_NOT_TRACK: "1",
  HF_HUB_DISABLE_TELEMETRY: "1",
  PIP_DISABLE_PIP_VERSION_CHECK: "1",
  PYDANTIC_AI_NO_BANNER: "1",
  PYDANTIC_AI_NO_VERSION_CHECK: "1",
  PYTHONDONTWRITEBYTECODE: "1",
}

export type RunPython = (args: string[], env?: Record<string, string>) => Promise<Finished>

/** Installs a folder's `requirements.txt` in an environment of its own, and runs Python there. */
export async function installPython(folder: string): Promise<RunPython> {
  const requirements = readFileSync(join(folder, "requirements.txt"))
  const hash = createHash("sha256").update(requirements).digest("hex").slice(0, 12)
  const environment = join(downloadsFolder, `python-${hash}`)
  const [python, doneMarker] = [join(environment, "bin/python"), join(environment, "installed")]
  const run = (program: string, args: string[], env = {}): Promise<Finished> =>
    startProgram(program, args, { cwd: folder, env: { ...QUIET, ...env } }).finished

  if (!existsSync(doneMarker)) {
    for (const [program, ...args] of [
      ["python3", "-m", "venv", "--clear", environment],
      [python, "-m", "pip", "install", "--quiet", "--requirement", "requirements.txt"],
    ] as const) {
      const { code, stdout, stderr } = await run(program, args)
      if (code !== 0) throw new Error(stdout + stderr)
    }
    writeFileSync(doneMarker, "")
  }
  return (args, env) => run(python, args, env)
}

/** Runs a script that prints one JSON value. */
export async function pythonOutput(finished: Promise<Finished>): Promise<unknown> {
  const { code, stdout, stderr } = await finished
  if (code !== 0) throw new Error(stderr)
  return JSON.parse(stdout)
}
