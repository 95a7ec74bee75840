import { spawn } from "node:child_process"
import { once } from "node:events"
import { createRequire } from "node:module"
import { dirname, join } from "node:path"
import { createInterface } from "node:readline"
import type { Readable } from "node:stream"
import { text } from "node:stream/consumers"
import { BITFAB_PROGRESS_PREFIX } from "@bitfab/sdk"

function findCommand(): string {
  const require = createRequire(import.meta.url)
  const manifest = require.resolve("@bitfab/sdk/package.json")
  return join(dirname(manifest), require(manifest).bin["bitfab-replay"])
}

/** Off a terminal the command writes progress lines for tools, which would bury its summary. */
function printWithoutProgress(input: Readable): void {
  createInterface({ input }).on("line", (line) => {
    if (!line.startsWith(BITFAB_PROGRESS_PREFIX)) console.log(line)
  })
}

/** Runs `bitfab-replay`, shows its summary, and returns its experiment's id whatever the gate said. */
export async function runCommand(args: string[], cwd: string, stop: AbortSignal): Promise<string> {
  console.log(`\n$ bitfab-replay ${args.join(" ")}\n`)
  const command = spawn(process.execPath, [findCommand(), ...args], {
    cwd,
    stdio: ["ignore", "pipe", process.stdout.isTTY ? process.stdout : "pipe"],
  })
  // The command is waited for even then, since it needs the server and the folder in order to stop.
  stop.addEventListener("abort", () => command.kill())
  if (command.stderr) printWithoutProgress(command.stderr)
  const [result] = await Promise.all([text(command.stdout as Readable), once(command, "close")])
  stop.throwIfAborted()
  if (!result) throw new Error("bitfab-replay ended without a result.")
  return JSON.parse(result).experimentId
}
