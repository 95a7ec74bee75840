import type { BitfabApi, RouteInput } from "@bitfab/api"
import { ingestTraces, startFakeJudge } from "@bitfab/test-support"
import { median } from "../harness/suite"
import { printTable } from "../harness/table"
import { compareEveryCall } from "./every-call"
import { withServer } from "./server-process"
import { awaitIndex, deliver, requestBodies } from "./traffic"

const SHAPE = { spansPerTrace: 10, textBytes: 200 }
const ROUNDS = 100
const EXPERIMENT_ITEMS = 1000

/** Each read gives the rows it found, so that one which finds nothing is noticed. */
type Reads = Record<string, () => Promise<unknown[]>>

/** An experiment over the newest traces, each replayed once and scored on both sides. */
async function storeExperiment(api: BitfabApi): Promise<string> {
  const start = { traceFunctionKey: "support", limit: EXPERIMENT_ITEMS, graderNames: ["inCode"] }
  const started = await api.http.request("POST /replay/start", start)
  const experimentId = started.experimentId ?? ""
  const replays = started.items.map(({ originalTraceId }, index) => {
    const sides = {
      original: { verdict: "pass" },
      replay: { verdict: index % 9 ? "pass" : "fail" },
    }
    const ended = { error: null, errorKind: null, durationMs: 1, fidelity: null }
    const outcome = { ...ended, graderResults: [{ name: "inCode", ...sides }] }
    return { key: "support", replay: { experimentId, originalTraceId, outcome } }
  })
  await ingestTraces({ api }, replays)
  await api.http.request("POST /replay/complete", { experimentId })
  return experimentId
}

async function readsOn(api: BitfabApi): Promise<Reads> {
  const list = async (filters: RouteInput<"POST /traces/list">): Promise<{ id: string }[]> =>
    (await api.http.request("POST /traces/list", { traceFunctionKey: "support", ...filters }))
      .traces
  const search = async (params: RouteInput<"POST /traces/search">): Promise<unknown[]> =>
    (await api.traces.search(params)).traces
  const traceId = (await list({ name: "Ticket 42" }))[0]?.id ?? ""
  const experimentId = await storeExperiment(api)
  return {
    "Rollup of 1,000 items": async () =>
      Array((await api.experiments.getRollup(experimentId)).rollup.traces.regressed),
    "One trace, with payloads": async () =>
      (await api.spans.list(traceId, { fields: ["input", "output"] })).spans,
    "List page": () => list({}),
    "Keyword, in one trace": () => list({ searchQuery: "topic42" }),
    "Keyword, in every trace": () => list({ searchQuery: "resolved" }),
    Name: () => search({ name: "Ticket 42" }),
    "Part of a name": () => search({ nameContains: "icket", limit: 20 }),
    "Metadata, of one trace": () => search({ callerMetadata: { ticket: "T-42" } }),
    "Metadata, of a tenth": () => search({ callerMetadata: { tier: "tier-3" } }),
  }
}

export async function medianMs(
  name: string,
  read: Reads[string],
  rounds = ROUNDS,
): Promise<number> {
  const warmUp = rounds / 2
  const times: number[] = []
  for (let round = 0; round < warmUp + rounds; round++) {
    const startedAt = performance.now()
    if ((await read()).length === 0) throw new Error(`The read "${name}" found nothing.`)
    times.push(performance.now() - startedAt)
  }
  return median(times.slice(warmUp))
}

async function fill(api: BitfabApi, spans: number): Promise<Reads> {
  await deliver(api, requestBodies(0, spans / SHAPE.spansPerTrace, SHAPE))
  await awaitIndex(api)
  return readsOn(api)
}

async function compareCommonReads(
  apis: BitfabApi[],
  spans: number[],
  header: string[],
): Promise<void> {
  const filled: Reads[] = []
  for (const [index, api] of apis.entries()) filled.push(await fill(api, spans[index] ?? 0))
  const rows: (string | number)[][] = []
  for (const name of Object.keys(filled[0] ?? {})) {
    const times: number[] = []
    for (const reads of filled) times.push(await medianMs(name, reads[name] as Reads[string]))
    const [before = 0, after = 0] = times
    rows.push([name, before, after, (after / before).toFixed(2)])
  }
  printTable("Reads, in median milliseconds", ["Read", ...header, "Ratio"], rows)
}

/** Two servers side by side, one with a tenth of the spans, so that a busy spell slows both. */
export async function compareReads(mostSpans: number): Promise<void> {
  const spans = [mostSpans / 10, mostSpans]
  const header = spans.map((size) => `${size.toLocaleString("en-US")} spans`)
  const judge = await startFakeJudge()
  const compare = async (...apis: BitfabApi[]): Promise<void> => {
    await compareCommonReads(apis, spans, header)
    await compareEveryCall(apis, header)
  }
  await withServer(
    (small) => withServer((large) => compare(small.api, large.api), judge.env),
    judge.env,
  ).finally(() => judge.close())
}
