import type {
  AddDatasetTracesResult,
  CoverageGroup,
  DatasetCoverage,
  ParsedInput,
} from "@bitfab/api/contract"
import { chunks } from "../../base/db/chunks"
import type { Scope } from "../../base/scope"
import { addDatasetTraces } from "../../scoring/datasets/members"
import { datasetTraceIds, getDatasetRow } from "../../scoring/datasets/queries"
import { getTraceColumns } from "../../traces/queries"
import { selectCandidates } from "../candidates"
import { planSearch } from "../plan-search"
import { type Behaviour, GROUPED_COLUMNS, type GroupedTrace, groupByBehaviour } from "./behaviours"

type Input = ParsedInput<"GET /datasets/:datasetId/coverage">

function isReplayable(trace: GroupedTrace): boolean {
  return trace.unreplayableReason === null
}

/** A case that was seeded without running is a lone span, which says nothing of what it would call. */
function standsForItsGroup(trace: GroupedTrace): boolean {
  return isReplayable(trace) && !(trace.ingestionType === "seeded" && trace.spanCount === 1)
}

/** How many of a dataset's traces have each behaviour, and how many were left out. */
async function countMembers(
  scope: Scope,
  datasetId: string,
): Promise<{ counts: Map<string, number>; uncounted: number }> {
  const counts = new Map<string, number>()
  let uncounted = 0
  for (const ids of chunks(await datasetTraceIds(scope, [datasetId]))) {
    const members = [...(await getTraceColumns(scope, ids, GROUPED_COLUMNS)).values()]
    const counted = members.filter(standsForItsGroup)
    uncounted += members.length - counted.length
    for (const [key, { traces }] of await groupByBehaviour(scope, counted)) {
      counts.set(key, (counts.get(key) ?? 0) + traces.length)
    }
  }
  return { counts, uncounted }
}

function toGroup({ tools, ending, traces }: Behaviour, datasetTraceCount = 0): CoverageGroup {
  const suggested = datasetTraceCount === 0 ? traces.find(isReplayable) : undefined
  return {
    tools,
    ending,
    traceCount: traces.length,
    datasetTraceCount,
    newestTraceId: (traces[0] as GroupedTrace).id,
    suggestedTraceId: suggested?.id ?? null,
  }
}

export async function readCoverage(
  scope: Scope,
  { datasetId, limit, createdAfter }: Input,
): Promise<DatasetCoverage> {
  const { traceFunctionKey } = await getDatasetRow(scope, datasetId)
  const filters = { traceFunctionKey, createdAfter, status: "completed", seeded: false } as const
  const { selection } = await planSearch(scope, filters)
  const recent = await selectCandidates(scope, selection)
    .clearSelect()
    .select(GROUPED_COLUMNS)
    .limit(limit)
    .execute()
  const { counts, uncounted } = await countMembers(scope, datasetId)
  const groups = [...(await groupByBehaviour(scope, recent))]
    .map(([key, behaviour]) => toGroup(behaviour, counts.get(key)))
    .sort((a, b) => b.traceCount - a.traceCount)
  const missing = groups.filter((group) => group.datasetTraceCount === 0)
  const covered = groups.filter((group) => group.datasetTraceCount > 0)
  const coveredTraceCount = covered.reduce((sum, group) => sum + group.traceCount, 0)
  return {
    traceFunctionKey,
    traceCount: recent.length,
    coveredTraceCount,
    share: recent.length > 0 ? coveredTraceCount / recent.length : null,
    uncountedTraceCount: uncounted,
    groups: [...missing, ...covered],
    suggestedTraceIds: missing.flatMap((group) => group.suggestedTraceId ?? []),
  }
}

export async function addSuggestions(scope: Scope, input: Input): Promise<AddDatasetTracesResult> {
  const { suggestedTraceIds } = await readCoverage(scope, input)
  return addDatasetTraces(scope, { datasetId: input.datasetId, traceIds: suggestedTraceIds })
}
