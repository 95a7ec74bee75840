import { startProgram } from "@bitfab/test-support"
import { afterAll, vi } from "vitest"
import { freePort } from "../../../server/src/base/lib/free-port"
import { findLlamaServer, modelFile } from "./downloads"

export const MODEL = "smollm2"
export const CONTEXT_TOKENS = 2048

/** Serves the real model on loopback, on one thread, until the file's last test has ended. */
export async function serveModel(...flags: string[]) {
  const program = findLlamaServer()
  if (!program) throw new Error("llama-server was not found. Run `npm run test:model`.")
  const port = await freePort()
  const { child, finished, output } = startProgram(program, [
    ...["--model", modelFile, "--alias", MODEL, "--ctx-size", `${CONTEXT_TOKENS}`],
    ...["--host", "127.0.0.1", "--port", `${port}`, "--offline", "--metrics"],
    ...["--threads", "1", "--parallel", "1", ...flags],
  ])
  const close = () => child.kill("SIGKILL") && finished
  afterAll(close)
  const origin = `http://127.0.0.1:${port}`
  const isReady = async () => (await fetch(`${origin}/health`)).ok
  await vi
    .waitUntil(() => isReady().catch(() => false), 60_000)
    .catch(async () => {
      await close()
      throw new Error(`llama-server did not start:\n${output.stderr}`)
    })
  return {
    url: `${origin}/v1`,
    child,
    /** By the server's own count, since it started. */
    async tokensWritten() {
      const metrics = await (await fetch(`${origin}/metrics`)).text()
      return Number(metrics.match(/^llamacpp:tokens_predicted_total (\d+)/m)[1])
    },
  }
}
