import type {
  ListedScenario,
  ParsedInput,
  Person,
  RouteOutput,
  Scenario,
  ScenarioQueue,
  ScenarioStatus,
} from "@bitfab/api/contract"
import { membersById } from "../../access/organizations/members"
import { fromJson, now } from "../../base/db/columns"
import { selectOwn, updateOwn } from "../../base/db/own-rows"
import type { ScenarioRow } from "../../base/db/tables/assertions"
import { badRequest, HttpError, notFound } from "../../base/http/errors"
import { readCursor, toPage } from "../../base/http/paging"
import type { Scope } from "../../base/scope"
import { categoriesById } from "../categories/queries"
import { fullyReadKinds, summarizeData, summarizeTrigger } from "./describe"
import { scenarioVersion } from "./scenario-version"
import { QUEUE_STATUSES, statusOf } from "./status"

export interface ScenarioTarget {
  scenarioId?: string
  traceId?: string
}

export type StoredScenario = ScenarioRow & { status: ScenarioStatus }

const LISTED_COLUMNS = [
  "id",
  "name",
  "traceFunctionKey",
  "traceId",
  "createdAt",
  "updatedAt",
  "verdict",
  "note",
  "reviewedById",
  "needsUpdatingNote",
  "needsUpdatingResolution",
  "draftId",
  "draftAssertionIds",
  "draftError",
] as const

export function findScenario(
  scope: Scope,
  { scenarioId, traceId }: ScenarioTarget,
): Promise<StoredScenario | undefined> {
  const id = scenarioId ?? traceId
  if (!id || (scenarioId && traceId))
    throw badRequest("Send either scenarioId or traceId, and not both.")
  return selectOwn(scope, "scenarios")
    .selectAll()
    .select((eb) => statusOf(eb).as("status"))
    .where(scenarioId ? "id" : "traceId", "=", id)
    .executeTakeFirst()
}

export async function requireScenario(
  scope: Scope,
  target: ScenarioTarget,
): Promise<StoredScenario> {
  const scenario = await findScenario(scope, target)
  if (scenario) return scenario
  if (target.scenarioId) throw notFound("Scenario", target.scenarioId)
  throw new HttpError(
    404,
    `Trace ${target.traceId} has no scenario. Create one first, by sending its traceId with a trigger or data (POST /api/sdk/scenarios).`,
  )
}

export async function updateScenario(
  scope: Scope,
  id: string,
  changes: Partial<ScenarioRow>,
): Promise<void> {
  await updateOwn(scope, "scenarios", { id })
    .set({ ...changes, updatedAt: now() })
    .execute()
}

function toListed(
  row: Pick<StoredScenario, (typeof LISTED_COLUMNS)[number] | "status">,
  members: Map<string, Person>,
): ListedScenario {
  return {
    id: row.id,
    name: row.name,
    traceFunctionKey: row.traceFunctionKey,
    sourceTraceId: row.traceId,
    createdAt: row.createdAt,
    updatedAt: row.updatedAt,
    review: {
      status: row.status,
      verdict: row.verdict === null ? null : row.verdict === 1,
      note: row.note,
      reviewedBy: members.get(row.reviewedById ?? "") ?? null,
      needsUpdatingNote: row.needsUpdatingNote,
      needsUpdatingResolution: row.needsUpdatingResolution,
      drafting: row.draftId !== null,
      draftAssertionIds: JSON.parse(row.draftAssertionIds),
      draftError: row.draftError,
    },
  }
}

export async function getScenario(scope: Scope, target: ScenarioTarget): Promise<Scenario> {
  const row = await requireScenario(scope, target)
  const traceFunction = await selectOwn(scope, "traceFunctions", { key: row.traceFunctionKey })
    .select("id")
    .executeTakeFirstOrThrow()
  const categoryIds: string[] = JSON.parse(row.categoryIds)
  const categories = [...(await categoriesById(scope)).values()]
  const trigger = JSON.parse(row.trigger)
  const data = JSON.parse(row.data)
  const sources = fromJson<Scenario["sources"]>(row.sources)
  return {
    ...toListed(row, await membersById(scope)),
    organizationId: row.organizationId,
    traceFunctionId: traceFunction.id,
    extractor: row.extractor,
    description: row.description,
    trigger,
    data,
    triggerSummary: summarizeTrigger(trigger),
    dataSummary: summarizeData(data),
    actualOutcome: fromJson(row.actualOutcome),
    categories: categories.filter(({ id }) => categoryIds.includes(id)),
    records: JSON.parse(row.records),
    sources,
    fullyReadKinds: fullyReadKinds(sources),
    version: scenarioVersion(row),
  }
}

export async function listScenarios(
  scope: Scope,
  { traceFunctionKey, queue, cursor, limit }: ParsedInput<"GET /scenarios">,
): Promise<RouteOutput<"GET /scenarios">> {
  let matching = selectOwn(scope, "scenarios").select((eb) => statusOf(eb).as("status"))
  if (traceFunctionKey) matching = matching.where("traceFunctionKey", "=", traceFunctionKey)

  const after = readCursor(cursor, "string")
  let listed = matching
    .select(LISTED_COLUMNS)
    .orderBy("id", "desc")
    .limit(limit + 1)
  if (queue) listed = listed.where((eb) => eb(statusOf(eb), "in", QUEUE_STATUSES[queue]))
  if (after) listed = listed.where("id", "<", after[0])
  const { rows, ...paging } = toPage(await listed.execute(), limit, (row) => [row.id])

  const byStatus = scope.db
    .selectFrom(matching.as("matching"))
    .select((eb) => ["status", eb.fn.countAll<number>().as("count")])
    .groupBy("status")
  const counts = after ? null : countQueues(await byStatus.execute())
  const members = await membersById(scope)
  return { scenarios: rows.map((row) => toListed(row, members)), counts, ...paging }
}

export async function findNeighbours(
  scope: Scope,
  { scenarioId, traceFunctionKey, queue }: ParsedInput<"GET /scenarios/:scenarioId/neighbours">,
): Promise<RouteOutput<"GET /scenarios/:scenarioId/neighbours">> {
  await requireScenario(scope, { scenarioId })
  let listed = selectOwn(scope, "scenarios").select("id").limit(1)
  if (traceFunctionKey) listed = listed.where("traceFunctionKey", "=", traceFunctionKey)
  if (queue) listed = listed.where((eb) => eb(statusOf(eb), "in", QUEUE_STATUSES[queue]))
  const newer = await listed.where("id", ">", scenarioId).orderBy("id").executeTakeFirst()
  const older = await listed.where("id", "<", scenarioId).orderBy("id", "desc").executeTakeFirst()
  return { previousId: newer?.id ?? null, nextId: older?.id ?? null }
}

function countQueues(
  rows: { status: ScenarioStatus; count: number }[],
): Record<ScenarioQueue, number> {
  const counts = Object.entries(QUEUE_STATUSES).map(([queue, statuses]) => [
    queue,
    rows.reduce((sum, { status, count }) => sum + (statuses.includes(status) ? count : 0), 0),
  ])
  return Object.fromEntries(counts)
}
