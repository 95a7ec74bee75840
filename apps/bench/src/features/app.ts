import assert from "node:assert/strict"
import { Bitfab, flushTraces, type ReplayOptions, type ReplayResult } from "@bitfab/sdk"
import { createAgents, type Pipeline } from "./agents"
import type { Trial } from "./trial"

export const IMPORT_SDK = `import { Bitfab } from "${import.meta.resolve("@bitfab/sdk")}"`
const REGISTRY = `${IMPORT_SDK}
import { createAgents } from "${new URL("./agents.ts", import.meta.url)}"
export default createAgents(new Bitfab(), true)`

/** Records the agents as they were, and replays them as they are after a change. */
export class App {
  readonly client: Bitfab

  constructor(private readonly trial: Trial) {
    this.client = new Bitfab(trial.server.config)
    trial.write("registry.mts", REGISTRY)
  }

  async record(key: string, inputs: number[], shopUrl = ""): Promise<void> {
    const { fn } = createAgents(this.client, false)[key] as Pipeline
    for (const input of inputs) await fn(input, shopUrl)
    assert(await flushTraces(60_000))
    // A search waits for the index, which would otherwise be written during the replay.
    await this.trial.api.traces.count({ searchQuery: key })
  }

  replay(key: string, options: ReplayOptions = {}): Promise<ReplayResult> {
    const { fn } = createAgents(this.client, true)[key] as Pipeline
    return this.client.replay(key, fn, { codeChangeFiles: null, ...options })
  }

  command(
    key: string,
    flags: string[] = [],
    exitCode = 0,
  ): Promise<{ result: ReplayResult; report: string }> {
    const args = ["--registry", "registry.mts", key, ...flags]
    return this.trial.command("bitfab-replay", args, exitCode)
  }
}
