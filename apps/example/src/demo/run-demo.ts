import { once } from "node:events"
import { join } from "node:path"
import { pathToFileURL } from "node:url"
import { BitfabApi } from "@bitfab/sdk"
import { countCalls } from "../agent/shop"
import type { ConnectedAgent } from "../connect-agent"
import { buildDataset } from "./build-dataset"
import { cases } from "./cases"
import { BASE_BRANCH, Project, REGISTRY } from "./project"
import { runCommand } from "./run-command"
import type { Settings } from "./settings"

/** The demo's processes inherit this, so that the user's own Bitfab and git settings play no part. */
function setEnvironment(folder: string, settings: Settings): void {
  for (const name of Object.keys(process.env)) {
    if (/^(BITFAB|GIT)_/.test(name)) delete process.env[name]
  }
  const git = { GIT_CONFIG_GLOBAL: join(folder, "no-git-config"), GIT_CONFIG_NOSYSTEM: "1" }
  // The base's checkout and the caches of the command's processes then go when the folder does.
  Object.assign(process.env, settings, git, { TMPDIR: folder })
}

/** Runs the committed agent for real, as production would, and returns the dataset of those runs. */
async function record({ folder }: Project): Promise<string> {
  const registry = await import(pathToFileURL(join(folder, REGISTRY)).href)
  const { client, fn: answerTicket }: ConnectedAgent = registry.default.support
  await Promise.all(cases.map(({ ticket }) => answerTicket(ticket)))
  if (!(await client.flush())) throw new Error("The recorded runs did not reach the server.")
  return buildDataset(new BitfabApi())
}

/** Records the agent on every ticket, replays a changed policy, and returns the experiment's id. */
export async function runDemo(
  folder: string,
  settings: Omit<Settings, "SHOP_LEDGER">,
  stop: AbortSignal,
): Promise<string> {
  stop.throwIfAborted()
  const ledger = join(folder, "shop-calls.log")
  setEnvironment(folder, { ...settings, SHOP_LEDGER: ledger })
  const project = new Project(join(folder, "project"))
  const datasetId = await Promise.race([record(project), once(stop, "abort").then(() => "")])
  stop.throwIfAborted()
  const recorded = countCalls(ledger)

  project.changePolicy()
  console.log("The refund window now counts from delivery. Replaying that change:")
  const experimentId = await runCommand(
    [
      ...["--registry", REGISTRY, "support", "--dataset-ids", datasetId],
      ...["--against", BASE_BRANCH, "--gate", "confirmed", "--name", "refund-from-delivery"],
    ],
    project.folder,
    stop,
  )
  const replayed = countCalls(ledger) - recorded
  console.log(
    `\nReal lookups, refunds and emails: ${recorded} while recording, ${replayed} in the replay.`,
  )
  if (replayed > 0) throw new Error("The replay reached the real shop.")
  return experimentId
}
