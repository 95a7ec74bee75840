import { freePort } from "../../server/src/base/lib/free-port"
import { startProgram, waitForOutput } from "./processes"

export interface RedisServer {
  url: string
  port: number
  close(): Promise<void>
}

/** A server on a free loopback port, which saves nothing. */
export async function startRedis(): Promise<RedisServer> {
  const port = await freePort()
  const args = ["--port", `${port}`, "--bind", "127.0.0.1", "--save", ""]
  const server = startProgram("redis-server", args)
  await waitForOutput(server, /Ready to accept connections/)
  return {
    url: `redis://127.0.0.1:${port}`,
    port,
    async close() {
      server.child.kill()
      await server.finished
    },
  }
}
