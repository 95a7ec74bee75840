import { isOneOf } from "../../base/db/dialect"
import type { SpanRow } from "../../base/db/tables/traces"
import { distinct } from "../../base/lib/id-lists"
import type { Scope } from "../../base/scope"
import { tokensOf } from "../../traces/queries"
import { LINK_COLUMNS } from "../../traces/recount"
import { linkSpans, type ParentLink } from "../../traces/spans/parent-links"
import { groupByTrace, type SpanView } from "../../traces/spans/span-view"
import { originalIdsOf } from "../assertions/lineage"
import { type Capture, subtreeOf } from "./capture"
import type { MockedWork } from "./finding"

const OUTLINE_COLUMNS = [
  ...LINK_COLUMNS,
  "traceId",
  "name",
  "hasError",
  "mocked",
  "startedAtUs",
  "endedAtUs",
  "inputTokens",
  "outputTokens",
  "cachedTokens",
] as const

type Outline = (Pick<SpanRow, (typeof OUTLINE_COLUMNS)[number]> & ParentLink)[]

/** Given some of a replay's spans, what the mocked ones did when they were recorded. */
export type MockedWorkOf = (spans: SpanView[]) => MockedWork

/** How long at least one of these spans was running. */
function coveredMs(spans: Outline): number {
  const byStart = spans.toSorted((a, b) => (a.startedAtUs ?? 0) - (b.startedAtUs ?? 0))
  let coveredUs = 0
  let reachedUs = 0
  for (const { startedAtUs, endedAtUs } of byStart) {
    if (startedAtUs === null || endedAtUs === null || endedAtUs <= reachedUs) continue
    coveredUs += endedAtUs - Math.max(startedAtUs, reachedUs)
    reachedUs = endedAtUs
  }
  return coveredUs / 1000
}

function mockedWork(recorded: Outline, spans: SpanView[]): MockedWork {
  const mockedNames = new Set(spans.filter((span) => span.mocked).map((span) => span.name))
  const mocked = recorded.filter((span) => span.parentId && mockedNames.has(span.name))
  const skipped = subtreeOf(recorded, mocked)
  return {
    hidden: skipped
      .filter((span) => !mockedNames.has(span.name))
      .map((span) => ({ name: span.name, threw: span.hasError === 1 })),
    savedTokens: skipped.reduce((sum, span) => sum + (tokensOf(span)?.total ?? 0), 0),
    savedMs: coveredMs(mocked),
  }
}

async function loadOutlines(
  { db, organizationId }: Scope,
  traceIds: string[],
): Promise<Map<string, Outline>> {
  const rows = await db
    .selectFrom("spans")
    .select(OUTLINE_COLUMNS)
    .where("organizationId", "=", organizationId)
    .where(isOneOf(db, "traceId", traceIds))
    .execute()
  return new Map([...groupByTrace(traceIds, rows)].map(([id, own]) => [id, linkSpans(own, null)]))
}

/**
 * A mocked call never runs its body, so the calls within it, its tokens and its time are absent
 * from the replay whatever the code does. The result is by the id of each original.
 */
export async function loadMockedWork(
  scope: Scope,
  captures: Capture[],
): Promise<Map<string | null, MockedWorkOf>> {
  const withMocks = captures.filter(({ spans }) => spans.some((span) => span.mocked))
  const originalIds = distinct(withMocks.flatMap(({ trace }) => trace.originalTraceId ?? []))
  const firstIds = await originalIdsOf(scope, originalIds)
  const outlines = await loadOutlines(scope, distinct([...firstIds].flat()))

  return new Map(
    [...firstIds].map(([originalId, firstId]) => {
      // An original that is itself a replay with mocks does not show their work either.
      const hasMocks = outlines.get(originalId)?.some((span) => span.mocked)
      const recorded = outlines.get(hasMocks ? firstId : originalId) ?? []
      return [originalId, (spans) => mockedWork(recorded, spans)]
    }),
  )
}
