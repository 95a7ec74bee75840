import assert from "node:assert/strict"
import { readFileSync } from "node:fs"
import { join } from "node:path"
import type { AssertionCheck } from "@bitfab/api"
import type { ReplayResult } from "@bitfab/sdk"
import { App } from "./app"
import type { Trial } from "./trial"

const RULES: Record<string, AssertionCheck> = {
  "It was sent": { kind: "output", contains: "sent" },
  "It looks the order up": { kind: "called", span: "lookUp" },
  "It refunds nothing": { kind: "notCalled", span: "refund" },
}

/** An experiment of 200 traces and three rules, with regressions, fixes, new actions and misses. */
export async function timeReports(trial: Trial): Promise<void> {
  const { experiments, graders, traces } = trial.api
  const app = new App(trial)
  const limit = 200 * trial.scale
  const orders = Array.from({ length: limit }, (_, order) => order)
  await app.record("ticket", orders)
  for (const [name, check] of Object.entries(RULES)) {
    await graders.save({ traceFunctionKey: "ticket", name, check })
  }

  let result!: ReplayResult
  await trial.once("The replay, until it is scored: SDK", async () => {
    result = await app.replay("ticket", { limit })
    const summary = await experiments.getGateSummary(result.experimentId ?? "", {
      timeoutMs: 60_000,
    })
    assert(!summary.judging)
  })
  const experimentId = result.experimentId ?? ""
  await trial.read("The gate, with each item's verdicts: SDK", async () => {
    const { outcome, items } = await app.client.gate(result)
    assert.equal(outcome, "failed")
    assert.equal(items.filter(({ verdicts }) => verdicts.length === 3).length, limit)
  })
  await trial.read("The account: SDK", async () =>
    assert.equal((await experiments.getGateSummary(experimentId)).account.attempts.finished, limit),
  )
  await trial.tool("The account", "get_experiment", { experimentId }, "refund")
  await trial.tool("Its traces", "list_experiment_traces", { experimentId }, "regressed")
  await trial.page(
    "The account",
    `/experiments/${experimentId}`,
    "section[aria-label=Traces] tbody a",
    "refund",
  )

  const flags = ["--limit", `${limit}`, "--no-isolate", "--gate", "strict"]
  const reports = ["--markdown", "report.md", "--junit", "report.xml"]
  const written = (file: string): string => readFileSync(join(trial.folder, file), "utf8")
  await trial.once("The replay, its gate and its summary: command", async () =>
    assert.match((await app.command("ticket", flags, 1)).report, /It was sent/),
  )
  await trial.once("The same, with Markdown and JUnit: command", async () => {
    await app.command("ticket", [...flags, ...reports], 1)
    assert.match(written("report.md"), /It was sent/)
    assert.equal(written("report.xml").match(/<testcase /g)?.length, 1 + 4 * limit)
  })

  await trial.once("Deleting 50 of its traces, with their replays: SDK", async () => {
    const traceIds = result.items.slice(0, limit / 4).map((item) => item.originalTraceId)
    assert.equal((await traces.delete(traceIds)).deletedReplays, 3 * traceIds.length)
  })
}
