import { readFileSync, symlinkSync } from "node:fs"
import { join } from "node:path"
import { createOpenAICompatible } from "@ai-sdk/openai-compatible"
import { Bitfab } from "@bitfab/sdk"
import { replayLatest } from "@bitfab/test-support"
import { streamText, wrapLanguageModel } from "ai"
import { expect, test } from "vitest"
import { prose, useProjects } from "../../../../packages/replay/test/command"
import { initRepository } from "../../../../packages/replay/test/repository"
import { MODEL, serveModel } from "./llama-server"

const model = await serveModel()
const newProject = useProjects()

const AGENT = readFileSync(join(import.meta.dirname, "agent.mjs"), "utf8")
const RECORD = `import { answer, bitfab } from "./agent.mjs"
const outputs = []
for (const ticket of process.argv.slice(2)) outputs.push(await answer(ticket))
await bitfab.flush()
console.log(JSON.stringify(outputs))`
const TICKETS = ["My mug arrived broken.", "The lamp does not work.", "My shoes are too small."]
const CONFIRM = ["--against", "main", "--gate", "confirmed"]

/** A repository with the agent on main, which has answered these tickets. */
async function recorded(tickets: string[]) {
  const project = await newProject()
  const repository = initRepository(project.folder)
  project.install("sdk")
  symlinkSync(
    join(import.meta.dirname, "../../node_modules/openai"),
    project.path("node_modules/openai"),
  )
  project.write({
    ".gitignore": "node_modules\n*.log",
    "package.json": "{}",
    "package-lock.json": "{}",
    "agent.mjs": AGENT,
    "record.mjs": RECORD,
  })
  repository.commit()
  const env = { MODEL_URL: model.url }
  const served = await project.run(tickets, env, "record.mjs")
  expect(served).toMatchObject({ code: 0, stderr: "" })
  const { traces } = await project.api.http.request("POST /traces/list", {})
  return {
    ...project,
    traces: traces.toReversed(),
    outputs: JSON.parse(served.stdout),
    async replay(...flags) {
      const args = ["--registry", "agent.mjs", "support", ...flags]
      const { code, stdout, stderr } = await project.run(args, env)
      expect(stdout, stderr).not.toBe("")
      expect(project.read("tickets.log")).toBe(`${tickets.join("\n")}\n`)
      const { experimentId, items } = JSON.parse(stdout)
      const summary = await project.api.experiments.getGateSummary(experimentId)
      return { code, items, summary, report: prose(stderr) }
    },
  }
}

test("a sampled agent says something else on replay, and exactly the same with reuseModels", async () => {
  const before = await model.tokensWritten()
  const shop = await recorded(TICKETS)
  const written = shop.traces.reduce((sum, { tokens }) => sum + tokens.output, 0)
  expect(written).toBe((await model.tokensWritten()) - before)

  const reused = await shop.replay("--reuse-models")
  expect(await model.tokensWritten()).toBe(before + written)
  expect(reused.items).toHaveLength(TICKETS.length)
  for (const { input, result, fidelity } of reused.items) {
    expect(result).toEqual(shop.outputs[TICKETS.indexOf(input[0])])
    expect(fidelity).toMatchObject({ level: "exact", live: 0 })
  }

  const live = await shop.replay()
  expect(live.items.map(({ fidelity }) => fidelity.level)).toEqual(["live", "live", "live"])
  expect(
    live.items.some((item) => `${item.result.chunks}` !== `${item.originalOutput.chunks}`),
  ).toBe(true)

  shop.write({ "agent.mjs": AGENT.replace("friendly", "formal") })
  const beforeChange = await model.tokensWritten()
  for (const { result, originalOutput } of (await shop.replay("--reuse-models")).items) {
    expect(result.action).toBe(originalOutput.action)
  }
  // Only the streamed reply, whose prompt changed, went to the model.
  expect((await model.tokensWritten()) - beforeChange).toBe(16 * TICKETS.length)
})

test("the AI SDK's stream is recorded with its tokens, and reused exactly", async () => {
  const account = await newProject()
  const bitfab = new Bitfab(account.config)
  const handler = bitfab.getVercelAiHandler("poet")
  const provider = createOpenAICompatible({ name: "local", baseURL: model.url, includeUsage: true })
  const wrapped = wrapLanguageModel({ model: provider(MODEL), middleware: handler.middleware })
  const poet = handler.wrapRun(async (prompt: string) => {
    const options = { prompt, temperature: 1.5, maxOutputTokens: 24 }
    return streamText({ model: wrapped, ...options }).text
  })
  const before = await model.tokensWritten()
  const poem = await poet("Write a long poem about rain.")
  const after = await model.tokensWritten()
  expect(await replayLatest(bitfab, "poet", poet, { reuseModels: true })).toMatchObject({
    result: poem,
    originalTokens: { output: after - before },
    fidelity: { level: "exact" },
  })
  expect(await model.tokensWritten()).toBe(after)
})

test("against the base, sampling is not blamed on unchanged code", async () => {
  const shop = await recorded(TICKETS.slice(0, 2))
  for (const [index, { id: traceId }] of shop.traces.entries()) {
    const output = shop.outputs[index]
    const assertions = [
      // A new sample passes the first by chance, and all but never the second.
      {
        assertion: "Decides the same",
        check: { kind: "output", includes: { action: output.action } },
      },
      { assertion: "Says the same", check: { kind: "output", equals: output } },
      // Criteria share the 2% chance of a false alarm, so these bring it to 0.02% for the first.
      ...Array.from({ length: 98 }, (_, more) => ({
        assertion: `Makes at most ${3 + more} calls`,
        check: { kind: "budget", maxCalls: 3 + more },
      })),
    ]
    for (const assertion of assertions) await shop.approve(traceId, assertion)
  }
  const { code, summary, report } = await shop.replay(...CONFIRM)
  const { findings, furtherRuns } = summary.account.against
  expect(findings.regressed, report).toBe(0)
  expect(findings.flaky + findings["same-on-base"], report).toBe(2)
  expect(furtherRuns).toBeGreaterThan(0)
  expect(code, report).toBe(0)
})

test("against the base, a real break is confirmed while the model samples", async () => {
  const shop = await recorded(TICKETS.slice(0, 1))
  const check = { kind: "called", span: "logTicket" }
  await shop.approve(shop.traces[0].id, { assertion: "Logs the ticket", check })
  shop.write({ "agent.mjs": AGENT.replace("await logTicket(ticket)", "") })
  const { code, summary, report } = await shop.replay(...CONFIRM)
  expect(summary.findings, report).toMatchObject([
    { confirmation: { finding: "regressed", isExact: false, head: { passed: 0 } } },
  ])
  expect(code).toBe(1)
})
