import assert from "node:assert/strict"
import { execFileSync } from "node:child_process"
import type { ReplayResult } from "@bitfab/sdk"
import { ingestTraces } from "@bitfab/test-support"
import { App, IMPORT_SDK } from "./app"
import { isMasked, newSecret } from "./masking"
import type { Trial } from "./trial"

/** Commits what `write(false)` writes, and leaves what `write(true)` writes in the working tree. */
function commitAndChange({ folder }: Trial, write: (isChanged: boolean) => void): void {
  const identity = ["-c", "user.name=Bench", "-c", "user.email=bench@example.com"]
  write(false)
  for (const args of [["init"], ["add", "."], ["commit", "-m", "Base"]]) {
    execFileSync("git", [...identity, ...args], { cwd: folder, stdio: "ignore" })
  }
  write(true)
}

/** About 100 bytes a function. The change rewrites every fourth. */
function source(functions: number, isChanged: boolean): string {
  const step = (at: number): string => `export function step${at}(cents: number): number {
  return Math.round(cents * ${isChanged && at % 4 === 0 ? 1.2 : 1.1}) + ${at}
}\n`
  return Array.from({ length: functions }, (_, at) => step(at)).join("\n")
}

export async function timeCodeChange(trial: Trial): Promise<void> {
  const app = new App(trial)
  const count = 5 * trial.scale
  await app.record("ticket", [1])
  commitAndChange(trial, (isChanged) => {
    for (let at = 0; at < count; at++) {
      trial.write(`part${at}.ts`, `const key = "${newSecret()}"\n${source(180, isChanged)}`)
    }
  })
  const verify = async ({ experimentId }: ReplayResult): Promise<void> => {
    const route = "GET /experiments/:experimentId/codeChange"
    const change = await trial.api.http.request(route, { experimentId: experimentId ?? "" })
    assert.equal(change.files.filter(isMasked).length, count)
  }
  const job = "A replay that uploads 5 changed files of 18 KB"
  const cwd = process.cwd()
  let experimentId: string | null = null
  process.chdir(trial.folder)
  await trial
    .read(`${job}: SDK`, async () => {
      const result = await app.replay("ticket", { codeChangeFiles: undefined })
      experimentId = result.experimentId
      await verify(result)
    })
    .finally(() => process.chdir(cwd))
  await trial.once(`${job}: command`, async () => verify((await app.command("ticket")).result))
  await trial.page("Its experiment", `/experiments/${experimentId}`, "main", "part0.ts")
}

export async function timeAgainst(trial: Trial): Promise<void> {
  const [traces, files] = [3 * trial.scale, 20 * trial.scale]
  const parts = Array.from({ length: files }, (_, at) => `part${at}.mts`)
  commitAndChange(trial, (isChanged) => {
    const registry = (imported: string[]): string => `${IMPORT_SDK}
${imported.map((part) => `import "./${part}"`).join("\n")}
const fn = (): string => "${isChanged ? "lost" : "sent"}"
export default { agent: { client: new Bitfab(), traceFunctionKey: "agent", fn } }`
    trial.write("small.mts", registry([]))
    trial.write("large.mts", registry(parts))
    for (const part of parts) trial.write(part, source(40, isChanged))
  })
  await ingestTraces(trial, Array(traces).fill({ output: "sent" }))
  const check = { kind: "output", contains: "sent" } as const
  await trial.api.graders.save({ traceFunctionKey: "agent", name: "It was sent", check })

  const reportOf = async (registry: string, limit: number): Promise<string> => {
    const flags = ["--limit", `${limit}`, "--against", "HEAD", "--gate", "confirmed"]
    const args = ["--registry", registry, "agent", "--no-code-change", ...flags]
    return (await trial.command("bitfab-replay", args, 1)).report
  }
  await trial.once("Confirming 3 regressions, beside 20 files never loaded: command", async () =>
    assert.match(await reportOf("small.mts", traces), new RegExp(`${traces} regressed`)),
  )
  await trial.once("The untested lines of 20 loaded files: command", async () => {
    const lines = (10 * files).toLocaleString("en-US")
    assert.match(await reportOf("large.mts", 1), new RegExp(`not tested \\(${lines} lines`))
  })
}
