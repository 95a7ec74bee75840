import type { ParsedInput, Scenario, ScenarioData } from "@bitfab/api/contract"
import { scenarioData } from "@bitfab/api/contract"
import { newId, now, toJson } from "../../base/db/columns"
import type { ScenarioRow } from "../../base/db/tables/assertions"
import type { TraceRow } from "../../base/db/tables/traces"
import { badRequest } from "../../base/http/errors"
import { validate } from "../../base/http/validate"
import { inTransaction, type Scope } from "../../base/scope"
import { getTrace } from "../../traces/queries"
import { loadSpans, type SpanView } from "../../traces/spans/span-view"
import { requireOriginals } from "../assertions/lineage"
import { requireCategories } from "../categories/queries"
import { EMPTY_TRIGGER, locateRecords, outcomeFromSpans, triggerFromRoot } from "./from-trace"
import { getScenario, requireScenario, type ScenarioTarget, updateScenario } from "./queries"
import { requireUnchanged } from "./scenario-version"

type Changes = Omit<ParsedInput<"POST /scenarios">, keyof ScenarioTarget>

const EMPTY_DATA: ScenarioData = { hasHistory: false, topic: "", history: [], missing: [] }

function sentFields(changes: Changes): string[] {
  const fields = Object.keys(changes) as (keyof Changes)[]
  return fields.filter((field) => field !== "expectedVersion" && changes[field] !== undefined)
}

function refuseConflicts(changes: Changes): void {
  if (changes.data && changes.appendData) throw badRequest("Send data or appendData, not both.")
  if (changes.needsUpdatingNote && changes.needsUpdatingResolution) {
    throw badRequest(
      "Send needsUpdatingNote to flag a scenario, or needsUpdatingResolution to answer a flag, not both.",
    )
  }
  if (changes.sources && !changes.records) throw badRequest("Send sources together with records.")
  const others = sentFields(changes).filter((field) => field !== "records" && field !== "sources")
  if (changes.records && others.length > 0) {
    throw badRequest(
      `Records go alone, or with sources. Send ${others.join(", ")} in another call.`,
    )
  }
}

async function spansOf(scope: Scope, trace: TraceRow): Promise<SpanView[]> {
  return (await loadSpans(scope, [trace.id])).get(trace.id) ?? []
}

async function requireCitedSpans(scope: Scope, trace: TraceRow, changes: Changes): Promise<void> {
  const citing = [...((changes.data ?? changes.appendData)?.history ?? []), changes.actualOutcome]
  const cited = citing.flatMap((entry) => entry?.source?.spanId ?? [])
  if (cited.length === 0) return
  const known = new Set((await spansOf(scope, trace)).flatMap(({ id, rawId }) => [id, rawId]))
  const foreign = cited.find((spanId) => !known.has(spanId))
  if (foreign) {
    throw badRequest(
      `Span ${foreign} is not on a trace linked to this scenario. Cite a span of trace ${trace.id}, or set source to null.`,
    )
  }
}

async function insertPlaceholder({ db, organizationId }: Scope, trace: TraceRow): Promise<void> {
  const { traceFunctionKey } = trace
  if (!traceFunctionKey) throw badRequest(`Trace ${trace.id} belongs to no trace function yet.`)
  const createdAt = now()
  await db
    .insertInto("scenarios")
    .values({
      organizationId,
      id: newId(),
      traceId: trace.id,
      traceFunctionKey,
      extractor: "none",
      name: trace.name ?? traceFunctionKey,
      description: "",
      trigger: JSON.stringify(EMPTY_TRIGGER),
      data: JSON.stringify(EMPTY_DATA),
      categoryIds: "[]",
      records: "[]",
      draftAssertionIds: "[]",
      createdAt,
      updatedAt: createdAt,
    })
    .onConflict((conflict) => conflict.doNothing())
    .execute()
}

function dataAfter(stored: ScenarioRow, { data, appendData }: Changes): ScenarioData | undefined {
  if (!appendData) return data
  const saved: ScenarioData = JSON.parse(stored.data)
  const history = [...saved.history, ...(appendData.history ?? [])]
  const missing = [...saved.missing, ...(appendData.missing ?? [])]
  // The limits hold for the whole, so that what is read can always be saved again.
  return validate(scenarioData, {
    ...saved,
    hasHistory: saved.hasHistory || history.length > 0,
    history,
    missing,
  })
}

/** A column that is left `undefined` keeps its value. */
function editedColumns(stored: ScenarioRow, changes: Changes): Partial<ScenarioRow> {
  const { name, description, trigger, actualOutcome, categoryIds } = changes
  const { needsUpdatingNote, needsUpdatingResolution } = changes
  if (needsUpdatingResolution && !stored.needsUpdatingNote) {
    throw badRequest(
      "This scenario is not flagged as needing updating. Leave needsUpdatingResolution out.",
    )
  }
  const data = dataAfter(stored, changes)
  return {
    name,
    description,
    extractor: trigger || (data && stored.extractor === "none") ? "caller" : undefined,
    trigger: JSON.stringify(trigger),
    data: JSON.stringify(data),
    actualOutcome: actualOutcome === undefined ? undefined : toJson(actualOutcome),
    categoryIds: JSON.stringify(categoryIds),
    needsUpdatingNote,
    needsUpdatingResolution: needsUpdatingNote ? null : needsUpdatingResolution,
  }
}

async function columnsFromTrace(
  scope: Scope,
  trace: TraceRow,
  stored: ScenarioRow,
  { records, sources }: Changes,
): Promise<Partial<ScenarioRow>> {
  if (records) await requireOriginals(scope, [trace.id])
  const spans = await spansOf(scope, trace)
  const columns: Partial<ScenarioRow> = records
    ? { records: JSON.stringify(locateRecords(records, spans)), sources: toJson(sources) }
    : {}
  if (stored.extractor !== "none") return columns

  const root = spans.find(({ id }) => id === trace.rootSpanId)
  if (!root)
    throw badRequest(`Trace ${trace.id} has no root span to take a trigger from. Send a trigger.`)
  // A caller who sends records describes the run, and so its outcome too.
  if (!records && !stored.actualOutcome)
    columns.actualOutcome = toJson(outcomeFromSpans(root, spans))
  return { ...columns, extractor: "root input", trigger: JSON.stringify(triggerFromRoot(root)) }
}

function write(
  outer: Scope,
  target: ScenarioTarget,
  changes: Changes,
  mayCreate: boolean,
): Promise<Scenario> {
  refuseConflicts(changes)
  return inTransaction(outer, async (scope) => {
    const traceId = target.traceId ?? (await requireScenario(scope, target)).traceId
    // Writers queue on the trace's row, so appends made at the same time all land.
    const trace = await getTrace(scope, traceId, { lock: true })
    if (mayCreate) await insertPlaceholder(scope, trace)
    const stored = await requireScenario(scope, target)
    requireUnchanged(stored, changes.expectedVersion)
    await requireCategories(scope, changes.categoryIds ?? [])
    await requireCitedSpans(scope, trace, changes)
    const columns =
      changes.records || sentFields(changes).length === 0
        ? await columnsFromTrace(scope, trace, stored, changes)
        : editedColumns(stored, changes)
    await updateScenario(scope, stored.id, columns)
    return getScenario(scope, target)
  })
}

export function editScenario(
  scope: Scope,
  target: ScenarioTarget,
  changes: Changes,
): Promise<Scenario> {
  if (sentFields(changes).length === 0) {
    throw badRequest(
      "Send at least one of name, description, trigger, data, appendData, actualOutcome and categoryIds.",
    )
  }
  return write(scope, target, changes, false)
}

export function saveScenario(
  scope: Scope,
  { scenarioId, traceId, ...changes }: ParsedInput<"POST /scenarios">,
): Promise<Scenario> {
  if (scenarioId && changes.records) throw badRequest("Records need a traceId, not a scenarioId.")
  const target = { scenarioId, traceId }
  const creates =
    changes.trigger || changes.data || changes.records || sentFields(changes).length === 0
  return traceId && creates
    ? write(scope, target, changes, true)
    : editScenario(scope, target, changes)
}

export function saveTraceCategories(
  scope: Scope,
  traceId: string,
  categoryIds: string[],
): Promise<Scenario> {
  return write(scope, { traceId }, { categoryIds }, true)
}
