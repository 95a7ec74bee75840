import { describeCoverage } from "@bitfab/api/internal"
import { bins, buildTrace, ingestTraces, runNode, sendRecords } from "@bitfab/test-support"
import { expect, test } from "vitest"
import { serveFreshAccounts } from "../../../test/fresh-account"
import { otlpRequest, runImport, scratchFiles } from "../../../test/interchange"
import { replayOf } from "../../../test/scoring"

const { account } = await serveFreshAccounts()
const file = scratchFiles()

const calling = (...names) => ({ children: names.map((name) => ({ name })) })

async function record(...sketches) {
  return (await ingestTraces(account, sketches)).map(({ traceId }) => traceId)
}

async function datasetOf(...traceIds) {
  const { datasets } = account.api
  const { dataset } = await datasets.save({ traceFunctionKey: "agent", name: "Cases" })
  if (traceIds.length > 0) await datasets.addTraces(dataset.id, traceIds)
  return dataset.id
}

const summary = ({ groups }) =>
  groups.map((group) => [group.tools.join(), group.ending, group.traceCount])

test("traces are grouped by their set of tools and their ending, and one step fills the gaps", async () => {
  const [member, , , newerRefund, threw, recovered] = await record(
    calling("look", "reply"),
    calling("reply", "look", "look"),
    calling("look", "refund"),
    calling("refund", "look"),
    { ...calling("look", "reply"), error: "Lost" },
    { children: [{ name: "look", error: "Busy" }, { name: "reply" }] },
  )
  const { datasets } = account.api
  const datasetId = await datasetOf(member)
  const coverage = await datasets.coverage(datasetId)
  expect(summary(coverage)).toEqual([
    ["look,refund", "returned", 2],
    ["look,reply", "recovered", 1],
    ["look,reply", "threw", 1],
    ["look,reply", "returned", 2],
  ])
  expect(coverage).toMatchObject({ traceCount: 6, coveredTraceCount: 2, share: 2 / 6 })
  expect(coverage.suggestedTraceIds).toEqual([newerRefund, recovered, threw])

  expect((await datasets.addSuggestions(datasetId)).addedTraceIds).toEqual(
    coverage.suggestedTraceIds,
  )
  expect(await datasets.coverage(datasetId)).toMatchObject({ share: 1, suggestedTraceIds: [] })
  expect((await datasets.addSuggestions(datasetId)).addedTraceIds).toEqual([])
})

test("a tool is a function, a handoff or a span with no type, at any depth", async () => {
  const inner = [
    { name: "plan", type: "llm" },
    { name: "billing", type: "handoff" },
    { name: "save", type: "custom" },
  ]
  await record({ type: "function", children: [{ name: "step", type: "agent", children: inner }] })
  const imported = otlpRequest([
    { id: 1, attributes: { "input.value": "Hello" } },
    { id: 2, parent: 1, name: "dns.lookup" },
    { id: 3, parent: 1, attributes: { "gen_ai.tool.name": "search" } },
  ])
  await runImport(account, [file(JSON.stringify(imported))])
  expect(summary(await account.api.datasets.coverage(await datasetOf()))).toEqual([
    ["billing,save", "returned", 1],
    ["search", "returned", 1],
  ])
})

test("production is the function's newest whole traces, without replays or seeded cases", async () => {
  const [old] = await record(calling("look"), calling("look"), calling("refund"))
  await record({ ...calling("seed"), seeded: true }, { ...calling("other"), key: "other" })
  await replayOf(account, old, calling("replayed"))
  await sendRecords(account, buildTrace(calling("running")).records.slice(0, -1))
  const datasetId = await datasetOf(old)
  const coverage = (options) => account.api.datasets.coverage(datasetId, options)

  expect(await coverage()).toMatchObject({ traceCount: 3, coveredTraceCount: 2 })
  // The member is older than these two, and still stands for one of them.
  expect(await coverage({ limit: 2 })).toMatchObject({ traceCount: 2, share: 0.5 })
  expect(await coverage({ createdAfter: "2200-01-01" })).toMatchObject({ share: null, groups: [] })
  await expect(coverage({ limit: 10_001 })).rejects.toThrow("limit")
})

test("a trace that cannot be replayed, or never ran, covers nothing and is not suggested", async () => {
  const [neverRan] = await record({ seeded: true })
  const { traceIds } = await runImport(account, [file(JSON.stringify(otlpRequest([{ id: 1 }])))])
  const coverage = await account.api.datasets.coverage(await datasetOf(neverRan, ...traceIds))
  expect(describeCoverage(coverage)).toEqual([
    "The dataset represents 0% of 1 recent production trace, and misses 1 of their 1 group.",
    "No tool call is traced, so the groups differ only in how they ended.",
    "No trace can be replayed in 1 missing group, so none is suggested.",
    "Not counted: 2 traces of the dataset that cannot be replayed or never ran.",
  ])
})

test("the command prints the coverage, and adds more suggestions than one request could name", async () => {
  await record(...Array.from({ length: 130 }, (_, at) => calling(`tool${at}`)))
  const datasetId = await datasetOf()
  const run = (...flags) => runNode([bins.bitfab, "coverage", datasetId, ...flags], account)

  const before = await run("--limit", "10")
  expect(JSON.parse(before.stdout)).toMatchObject({ traceCount: 10, share: 0 })
  expect(before.stderr).toContain("--add adds 10 suggested traces.")
  const after = await run("--add")
  expect(JSON.parse(after.stdout).share).toBe(1)
  expect(after.stderr).toContain("Added 130 traces.\nThe dataset represents 100%")
})
