import { randomUUID } from "node:crypto"
import type { BitfabApi, BitfabError } from "@bitfab/api"
import { contract, type RouteName } from "@bitfab/api/contract"
import {
  fieldValues,
  type StoredRecords,
  sampleInput,
  storeEveryKindOfRecord,
} from "@bitfab/test-support"
import type { Client } from "@modelcontextprotocol/client"
import { connectMcp } from "../harness/mcp"
import { median } from "../harness/suite"
import { printTable } from "../harness/table"

const SLOWEST_SHOWN = 12
const ROUNDS = 3
/** The function that holds nearly all of the stored traces. */
const traceFunctionKey = "support"

type Call = (ids: StoredRecords) => Promise<unknown>

/** Filters that match nothing, so that a missing index means reading every trace. */
const EMPTY_FILTERS = [
  { status: "failed" },
  { errorsOnly: true },
  { sessionId: "absent" },
  { environment: "absent" },
  { createdBefore: "2020-01-01" },
  { verdictSource: "human" },
  { traceFilterRegex: "ab+sent\\d" },
] as const

function restCalls({ http }: BitfabApi): [string, Call][] {
  // The samples of a few routes are refused for the state of their records, after the lookup.
  const unlessRefused = (error: BitfabError): void => {
    if (error.status !== 400) throw error
  }
  const routes = (Object.keys(contract) as RouteName[]).map((route): [string, Call] => [
    route,
    (ids) => http.request(route, sampleInput(route, ids) as never).catch(unlessRefused),
  ])
  const filters = EMPTY_FILTERS.map((filter): [string, Call] => [
    `POST /traces/list, no match for ${Object.keys(filter)}`,
    () => http.request("POST /traces/list", { traceFunctionKey, ...filter }),
  ])
  return [...routes, ...filters]
}

function toolArguments(tool: string, ids: StoredRecords): Record<string, unknown> {
  const { traceId, assertionId, externalGraderId: graderId } = ids
  const scored =
    tool === "save_grader_verdicts" ? { graderId } : { assertionId, annotation: "Fine" }
  return {
    ...fieldValues(ids),
    ...(tool === "search_traces" && { traceFunctionKey }),
    id: ids.categoryId,
    field: "output",
    note: "It should ask first",
    assertion: "Ends cleanly",
    assertionIds: [assertionId],
    approvalState: "approved",
    check: { kind: "noError" },
    verdict: "pass",
    reason: "Fine",
    assertions: [{ assertion: "Ends well", check: { kind: "noError" } }],
    verdicts: [{ traceId, verdict: "pass", ...scored }],
  }
}

/** What a tool needs beyond the arguments that its schema requires. */
const OPTIONAL_ARGUMENTS: Record<string, string[]> = {
  get_grader_verdicts: ["graderId"],
  get_replay_diff: ["experimentId"],
  get_scenario: ["traceId"],
  generate_scenario_assertions: ["traceId"],
  add_assertion_to_traces: ["check"],
  undo_human_verdict: ["assertionId"],
  save_scenario: ["traceId", "name"],
  save_dataset: ["datasetId", "name"],
  save_grader: ["graderId", "name"],
  save_experiment: ["name"],
  save_experiment_group: ["experimentGroupId", "name"],
}

async function toolCalls(client: Client): Promise<[string, Call][]> {
  return (await client.listTools()).tools.map(({ name, inputSchema }) => [
    `MCP ${name}`,
    async (ids) => {
      const known = { ...toolArguments(name, ids), name: `Renamed ${ids.keyId}` } as Record<
        string,
        unknown
      >
      const fields = [...(inputSchema.required ?? []), ...(OPTIONAL_ARGUMENTS[name] ?? [])]
      const sent = Object.fromEntries(fields.map((field) => [field, known[field]]))
      const { isError, content } = await client.callTool({ name, arguments: sent })
      if (isError) throw new Error(`${name} was refused: ${JSON.stringify(content)}`)
    },
  ])
}

async function timeEveryCall(api: BitfabApi): Promise<Map<string, number>> {
  const client = await connectMcp(api)
  const times = new Map<string, number>()
  for (const [name, call] of [...restCalls(api), ...(await toolCalls(client))]) {
    const samples: number[] = []
    for (let round = 0; round < ROUNDS; round++) {
      // New records each time, since many calls use theirs up.
      const ids = await storeEveryKindOfRecord({ api }, randomUUID())
      const startedAt = performance.now()
      await call(ids)
      samples.push(performance.now() - startedAt)
    }
    times.set(name, median(samples))
  }
  await client.close()
  return times
}

/** Times every REST route and MCP tool on each server, and prints the slowest on the last. */
export async function compareEveryCall(apis: BitfabApi[], header: string[]): Promise<void> {
  const times: Map<string, number>[] = []
  for (const api of apis) times.push(await timeEveryCall(api))
  const ranked = [...(times.at(-1) ?? [])].sort(([, a], [, b]) => b - a)
  const slowest = ranked
    .slice(0, SLOWEST_SHOWN)
    .map(([name]) => [name, ...times.map((each) => each.get(name) ?? 0)])
  const typical = [
    `Median of all ${ranked.length}`,
    ...times.map((each) => median([...each.values()])),
  ]
  printTable(
    "Every route and tool, slowest first, in milliseconds",
    ["Call", ...header],
    [...slowest, typical],
  )
}
