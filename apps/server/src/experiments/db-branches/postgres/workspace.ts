import { type ChildProcessByStdio, spawn } from "node:child_process"
import { once } from "node:events"
import { chown, mkdir, rm, writeFile } from "node:fs/promises"
import { join } from "node:path"
import type { Writable } from "node:stream"
import type { Installation } from "./installation"

/**
 * Is told the id of each program as it starts, and an empty line as it ends. Its input closes when
 * the lease ends or the server dies, even by SIGKILL. SIGQUIT is PostgreSQL's immediate shutdown.
 */
const WATCHDOG = `
while read -r line; do pid=$line; done
if [ -n "$pid" ] && kill -QUIT "$pid"; then
  tries=0
  while kill -0 "$pid" && [ $((tries += 1)) -le 300 ]; do sleep 0.02; done
  if [ "$tries" -gt 300 ]; then kill -KILL "$pid"; fi
fi
rm -rf -- "$0"
`
const KEPT_OUTPUT_CHARS = 20_000

interface RunOptions {
  input?: string
  env?: Record<string, string>
  /** Returns as soon as the output holds this, and leaves the program running. */
  until?: string
}

/** A program that failed. The message is its error output. */
export class ProgramError extends Error {
  constructor(readonly output: string) {
    const reasons = output.match(/(?<=(?:FATAL|PANIC|ERROR): +)\S.*/g)
    super(reasons?.join("; ") ?? output.trim().slice(-1000))
  }
}

/** A private folder, in which one program runs at a time. Neither outlives this process. */
export class Workspace {
  readonly #watchdog: ChildProcessByStdio<Writable, null, null>
  readonly #closed: Promise<unknown>

  constructor(
    readonly folder: string,
    private readonly runAs: Installation["runAs"],
    private readonly signal: AbortSignal,
  ) {
    // Detached, so that a signal to the server's whole process group leaves it to do its work.
    this.#watchdog = spawn("sh", ["-c", WATCHDOG, folder], {
      cwd: "/",
      env: runAs.env,
      detached: true,
      stdio: ["pipe", "ignore", "ignore"],
    })
    this.#closed = Promise.allSettled([once(this.#watchdog, "exit")])
    this.#watchdog.stdin.on("error", () => {})
  }

  async create(): Promise<void> {
    if (!this.#watchdog.pid) throw new Error("The system could not start another process.")
    await mkdir(this.folder, { mode: 0o700 })
    await this.#handOver(this.folder)
  }

  /** Replaces a file, or with no text removes it. */
  async write(name: string, text?: string): Promise<void> {
    const path = join(this.folder, name)
    await rm(path, { force: true })
    if (text === undefined) return
    await writeFile(path, text, { mode: 0o600, flag: "wx" })
    await this.#handOver(path)
  }

  /** Resolves to the end of what the program printed. */
  run(program: string, args: string[], { input, env, until }: RunOptions = {}): Promise<string> {
    const { folder: cwd, runAs, signal } = this
    signal.throwIfAborted()
    const child = spawn(program, args, { ...runAs, cwd, env: { ...runAs.env, ...env } })
    this.#watchdog.stdin.write(`${child.pid ?? ""}\n`)
    child.on("exit", () => this.#watchdog.stdin.write("\n"))
    child.stdin.on("error", () => {}).end(input)
    return new Promise((resolve, reject) => {
      let output = ""
      const read = (chunk: string): void => {
        output = (output + chunk).slice(-KEPT_OUTPUT_CHARS)
        if (until && output.includes(until)) resolve(output)
      }
      child.stdout.setEncoding("utf8").on("data", read)
      child.stderr.setEncoding("utf8").on("data", read)
      child.on("error", reject)
      child.on("close", (code) => (code === 0 ? resolve(output) : reject(new ProgramError(output))))
      signal.addEventListener("abort", () => reject(signal.reason))
    })
  }

  /** Stops the program that is running, and removes the folder. */
  async close(): Promise<void> {
    this.#watchdog.stdin.end()
    await this.#closed
  }

  async #handOver(path: string): Promise<void> {
    const { uid, gid } = this.runAs
    if (uid !== undefined && gid !== undefined) await chown(path, uid, gid)
  }
}
