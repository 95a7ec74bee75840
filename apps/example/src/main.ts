import { once } from "node:events"
import { mkdtempSync, rmSync } from "node:fs"
import { tmpdir } from "node:os"
import { join } from "node:path"
import { errorMessage } from "@bitfab/sdk"
import { startServer } from "@bitfab/server"
import { program } from "commander"
import { cases } from "./demo/cases"
import { runDemo } from "./demo/run-demo"
import { startScriptedModel } from "./demo/scripted-model"

interface Flags {
  model?: string
  modelUrl?: string
  stay?: boolean
}

function stopOnSignal(): AbortSignal {
  const stop = new AbortController()
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(signal, () => stop.abort(new Error(`It was stopped by ${signal}.`)))
  }
  return stop.signal
}

async function demo({ model, modelUrl, stay = process.stdout.isTTY }: Flags): Promise<void> {
  if (modelUrl && !model) program.error("--model-url needs --model, the name of the model to call.")
  const stop = stopOnSignal()
  const folder = mkdtempSync(join(tmpdir(), "bitfab-demo-"))
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }))
  const server = await startServer({ port: 0, dataDir: join(folder, "data"), env: {} })
  const script = model ? undefined : await startScriptedModel()
  try {
    const source = model ?? "a script that sometimes slips (--model calls a real one)"
    console.log(`\nRecording a support agent on ${cases.length} tickets. Its model is ${source}.`)
    const settings = {
      BITFAB_API_KEY: server.firstApiKey as string,
      BITFAB_SERVICE_URL: server.url,
      SUPPORT_MODEL: model ?? "scripted-model",
      ...(modelUrl && { OPENAI_BASE_URL: modelUrl }),
      ...(script && { OPENAI_BASE_URL: script.url, OPENAI_API_KEY: "not-a-key" }),
    }
    const experimentId = await runDemo(folder, settings, stop)
    if (!stay) return

    const stopped = once(stop, "abort")
    const link = await server.signInLink(`/experiments/${experimentId}`)
    console.log(`\nOpen the experiment: ${link}\nPress Ctrl+C to stop. Nothing is kept.`)
    await stopped
  } finally {
    script?.close()
    await server.close()
  }
}

program
  .name("npm run demo --")
  .description("Records the example agent, replays a changed version, and prints what changed.")
  .option("--model <name>", "call this real model, with the key in OPENAI_API_KEY")
  .option("--model-url <url>", "the base URL of an OpenAI-compatible endpoint")
  .option("--stay", "keep the server up and print a link to it (default on a terminal)")
  .action(demo)
  .parseAsync()
  .catch((error: unknown) => program.error(`The demo failed: ${errorMessage(error)}`))
