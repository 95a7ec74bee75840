import { spawn } from "node:child_process"
import { once } from "node:events"
import { readFileSync, writeFileSync } from "node:fs"
import { join } from "node:path"
import { text } from "node:stream/consumers"
import { fileURLToPath } from "node:url"
import type { ReplayResult } from "@bitfab/sdk"

const BIN = fileURLToPath(new URL("../../../../packages/sdk/dist/bin.js", import.meta.url))
const TSX = import.meta.resolve("tsx")

/** Each process that loads it reports its own CPU time, with that of its threads, as it ends. */
const SOURCE = `
import { appendFileSync } from "node:fs"
import { Bitfab } from "${import.meta.resolve("@bitfab/sdk")}"

const cpuMs = () => (process.cpuUsage().user + process.cpuUsage().system) / 1000
process.on("exit", () => appendFileSync("cpu", cpuMs() + "\\n"))
for (const untilMs = cpuMs() + Number(process.env.EXTRA_LOADING_MS ?? 0); cpuMs() < untilMs; );

const client = new Bitfab()
const lookUp = client.withSpan("agent", { name: "lookUp", mockOnReplay: true }, async () => "real")
async function fn(id) {
  const { MODEL_URL } = process.env
  if (MODEL_URL) await (await fetch(MODEL_URL, { method: "POST", body: "{}" })).text()
  return lookUp(id)
}
export default { agent: { client, fn, traceFunctionKey: "agent" } }`

/** What the app's recordings hold. */
export const RECORDED = {
  key: "agent",
  input: [1],
  output: "recorded",
  children: [{ name: "lookUp", input: [1], output: "recorded" }],
}

export interface Cost {
  elapsedMs: number
  /** Of every process that loaded the app. */
  cpuMs: number
}

/** A small app, in JavaScript or TypeScript as the name of its file says. */
export class App {
  constructor(
    readonly folder: string,
    readonly file: string,
    readonly env: NodeJS.ProcessEnv,
  ) {
    writeFileSync(join(folder, file), SOURCE)
  }

  /** Starts Node and loads the app, with no replay. */
  load(): Promise<Cost> {
    return this.#run(this.file.endsWith("ts") ? ["--import", TSX, this.file] : [this.file])
  }

  async replay(items: number, flags: string[]): Promise<Cost> {
    const args = ["--registry", this.file, "agent", "--limit", `${items}`, ...flags]
    const { stdout, ...cost } = await this.#run([BIN, ...args])
    const result: ReplayResult = JSON.parse(stdout)
    const equal = result.items.filter((item) => item.traceId && item.sameOutput).length
    if (equal !== items) throw new Error(`Only ${equal} of ${items} items replayed as recorded.`)
    return cost
  }

  async #run(args: string[]): Promise<Cost & { stdout: string }> {
    const cpuFile = join(this.folder, "cpu")
    writeFileSync(cpuFile, "")
    const startedMs = performance.now()
    const child = spawn(process.execPath, args, { cwd: this.folder, env: this.env })
    const [stdout, stderr, [code]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "exit"),
    ])
    const elapsedMs = performance.now() - startedMs
    if (code !== 0) throw new Error(`The app failed:\n${stderr}`)
    const times = readFileSync(cpuFile, "utf8").split("\n").map(Number)
    return { stdout, elapsedMs, cpuMs: times.reduce((sum, each) => sum + each) }
  }
}
