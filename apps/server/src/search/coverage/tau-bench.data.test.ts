import { readFileSync } from "node:fs"
import { ingestTraces, testDataPath } from "@bitfab/test-support"
import { expect, test } from "vitest"
import { serveFreshAccounts } from "../../../test/fresh-account"

const runs = JSON.parse(readFileSync(testDataPath("tau-bench-airline/runs.json"), "utf8"))
const { account } = await serveFreshAccounts()

/** The agent's tool throws for a call that the airline refused, and the agent goes on. */
function toSketch({ task_id, traj }) {
  const children = traj.flatMap(({ role, name, content }) => {
    if (role === "assistant") return { name: "chat", type: "llm", output: content }
    if (role !== "tool") return []
    return content.startsWith("Error") ? { name, error: content } : { name, output: content }
  })
  return { input: [task_id], children }
}

/** From the model's requests, where the traces are built from the tools' answers. */
function kindOf({ traj }) {
  const names = traj
    .flatMap((message) => message.tool_calls ?? [])
    .map((call) => call.function.name)
  const wasRefused = traj.some(({ role, content }) => role === "tool" && /^Error/.test(content))
  return `${[...new Set(names)].sort()} ${wasRefused ? "recovered" : "returned"}`
}

test("the coverage of trial 0 against all four trials equals a direct count", async () => {
  const ids = (await ingestTraces(account, runs.map(toSketch))).map(({ traceId }) => traceId)
  const { datasets } = account.api
  const { dataset } = await datasets.save({ traceFunctionKey: "agent", name: "Trial 0" })
  await datasets.addTraces(
    dataset.id,
    ids.filter((_, at) => runs[at].trial === 0),
  )

  const kinds = runs.map(kindOf)
  const firstTrial = runs.filter(({ trial }) => trial === 0).map(kindOf)
  const countIn = (list, kind) => list.filter((each) => each === kind).length
  const missing = new Set(kinds.filter((kind) => !firstTrial.includes(kind)))
  const covered = kinds.filter((kind) => firstTrial.includes(kind)).length

  const coverage = await datasets.coverage(dataset.id)
  expect(coverage).toMatchObject({ traceCount: 100, coveredTraceCount: covered })
  expect(coverage.share).toBe(covered / 100)
  expect(
    new Map(
      coverage.groups.map(({ tools, ending, traceCount, datasetTraceCount }) => [
        `${tools} ${ending}`,
        [traceCount, datasetTraceCount],
      ]),
    ),
  ).toEqual(new Map(kinds.map((kind) => [kind, [countIn(kinds, kind), countIn(firstTrial, kind)]])))
  const suggested = coverage.suggestedTraceIds.map((id) => kinds[ids.indexOf(id)])
  expect(suggested.sort()).toEqual([...missing].sort())
  expect([covered, new Set(kinds).size, missing.size]).toEqual([54, 50, 31])

  await datasets.addSuggestions(dataset.id)
  expect((await datasets.coverage(dataset.id)).share).toBe(1)
})
