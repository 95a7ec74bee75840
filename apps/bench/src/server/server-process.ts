import { spawn } from "node:child_process"
import { once } from "node:events"
import { mkdtemp, readFile, rm } from "node:fs/promises"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { fileURLToPath } from "node:url"
import { BitfabApi } from "@bitfab/api"
import { transform } from "esbuild"

const WORKER = new URL("./server-worker.ts", import.meta.url)
const REQUEST_TIMEOUT_MS = 30 * 60_000

export interface BenchServer {
  api: BitfabApi
  config: { serviceUrl: string; apiKey: string }
  databaseFile: string
  /** Stops the server, and gives its peak resident memory in MB. */
  stop(): Promise<number>
}

/** Runs `work` against a new, empty server, and removes its data afterwards. */
export async function withServer<T>(
  work: (server: BenchServer) => Promise<T>,
  settings: NodeJS.ProcessEnv = {},
): Promise<T> {
  const dataDir = await mkdtemp(join(tmpdir(), "bitfab-bench-"))
  const { code } = await transform(await readFile(WORKER, "utf8"), { loader: "ts" })
  const child = spawn(process.execPath, ["--input-type=module", "--eval", code], {
    cwd: fileURLToPath(new URL(".", WORKER)),
    env: { ...settings, DATA_DIR: dataDir },
    stdio: ["ignore", "inherit", "inherit", "ipc"],
  })
  const exited = once(child, "exit")
  const nextMessage = async <Message>(): Promise<Message> => {
    const message = await Promise.race([once(child, "message"), exited.then(() => undefined)])
    if (!message) throw new Error("The server ended unexpectedly. Has it been built?")
    return message[0]
  }
  try {
    const config = await nextMessage<BenchServer["config"]>()
    return await work({
      api: new BitfabApi({ ...config, timeout: REQUEST_TIMEOUT_MS }),
      config,
      databaseFile: join(dataDir, "bitfab.db"),
      stop(): Promise<number> {
        child.send("stop")
        return nextMessage()
      },
    })
  } finally {
    child.kill("SIGKILL")
    await exited
    await rm(dataDir, { recursive: true, force: true })
  }
}
