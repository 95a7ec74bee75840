import { z } from "zod"
import {
  categorySummary,
  cursor,
  expectedVersion,
  id,
  pageFields,
  pageLimit,
  person,
  timestamp,
  traceFunctionKey,
  version,
} from "./common"
import type { Contract } from "./route"
import {
  locatedRecord,
  recordSources,
  scenarioActualOutcome,
  scenarioData,
  scenarioDataAppend,
  scenarioRecords,
  scenarioTrigger,
} from "./scenario-content"

export const scenarioStatus = z.enum([
  "needs_updating",
  "updated",
  "needs_label",
  "drafting",
  "drafting_failed",
  "no_assertions",
  "needs_review",
  "done",
])

export const scenarioQueue = z.enum([
  "inbox",
  "needs_label",
  "needs_review",
  "needs_updating",
  "done",
])

const review = z.object({
  status: scenarioStatus,
  /** A person's verdict on the run, and their note. */
  verdict: z.boolean().nullable(),
  note: z.string().nullable(),
  reviewedBy: person.nullable(),
  needsUpdatingNote: z.string().nullable(),
  needsUpdatingResolution: z.string().nullable(),
  /** Assertions are being drafted. `status` does not say so while the scenario is flagged. */
  drafting: z.boolean(),
  /** The assertions that the latest drafting saved, or why it failed. */
  draftAssertionIds: z.array(id),
  draftError: z.string().nullable(),
})

const listedScenario = z.object({
  id,
  name: z.string(),
  traceFunctionKey: z.string(),
  sourceTraceId: id,
  createdAt: timestamp,
  updatedAt: timestamp,
  review,
})

const scenario = listedScenario.extend({
  organizationId: id,
  traceFunctionId: id,
  /** "caller", "root input", or "none" for a placeholder that only holds categories. */
  extractor: z.string(),
  description: z.string(),
  trigger: scenarioTrigger,
  data: scenarioData,
  triggerSummary: z.string(),
  dataSummary: z.string(),
  actualOutcome: scenarioActualOutcome.nullable(),
  categories: z.array(categorySummary),
  records: z.array(locatedRecord),
  sources: recordSources.nullable(),
  /** The kinds of record that were read in full, as of the run. */
  fullyReadKinds: z.array(z.string()),
  version,
})

const note = z.string().trim().min(1).max(10_000)
const categoryIds = z.array(id).max(100)
const target = z.object({ scenarioId: id.optional(), traceId: id.optional() })
const filters = z.object({
  traceFunctionKey: traceFunctionKey.optional(),
  queue: scenarioQueue.optional(),
})
const oneScenario = z.object({ scenario })

const edits = z.object({
  name: z.string().trim().min(1).max(200).optional(),
  description: z.string().max(10_000).optional(),
  trigger: scenarioTrigger.optional(),
  data: scenarioData.optional(),
  appendData: scenarioDataAppend.optional(),
  actualOutcome: scenarioActualOutcome.nullish(),
  categoryIds: categoryIds.optional(),
})

export const scenarioContract = {
  "GET /traces/:traceId/scenario": {
    summary: "Read a trace's scenario",
    input: z.object({ traceId: id }),
    output: oneScenario,
  },
  "POST /traces/:traceId/scenario": {
    summary: "Edit a trace's existing scenario",
    input: edits.extend({ traceId: id, expectedVersion }),
    output: oneScenario,
  },
  "POST /traces/:traceId/scenario/generate": {
    summary: "Build a trace's scenario from its spans, unless it has one. It is ready at once",
    input: z.object({ traceId: id }),
    output: z.object({
      generation: z.object({
        status: z.enum(["started", "already_generated"]),
        traceId: id,
        scenarioId: id,
      }),
    }),
  },
  "POST /traces/:traceId/categories": {
    summary: "Replace a trace's categories, which its scenario holds",
    input: z.object({ traceId: id, categoryIds }),
    output: oneScenario,
  },
  "GET /scenarios": {
    summary: "List scenarios, newest first",
    input: filters.extend({ cursor, limit: pageLimit(100, 25) }),
    output: z.object({
      scenarios: z.array(listedScenario),
      /** On the first page only. */
      counts: z.record(scenarioQueue, z.int()).nullable(),
      ...pageFields,
    }),
  },
  "GET /scenarios/find": {
    summary: "Read a scenario by its id, or by its trace's",
    input: target,
    output: oneScenario,
  },
  "GET /scenarios/:scenarioId/neighbours": {
    summary: "Name the scenarios before and after one in a list, even if it has left that list",
    input: filters.extend({ scenarioId: id }),
    output: z.object({ previousId: id.nullable(), nextId: id.nullable() }),
  },
  "POST /scenarios": {
    summary:
      "Create or edit a scenario. A trace with none gets one from trigger or data; with records, or nothing else, the trigger comes from its root input, and with nothing else the actual outcome comes from its spans",
    input: target.extend({
      ...edits.shape,
      expectedVersion,
      needsUpdatingNote: note.optional(),
      needsUpdatingResolution: note.optional(),
      records: scenarioRecords.optional(),
      sources: recordSources.optional(),
    }),
    output: oneScenario,
  },
  "POST /scenarios/review": {
    summary:
      "Record a person's verdict and note. With draftAssertions, a model turns the note into up to four pending assertions; the status is drafting until it has",
    input: target.extend({
      verdict: z.boolean().optional(),
      /** Null clears it. */
      note: note.nullish(),
      expectedVersion,
      draftAssertions: z.boolean().default(false),
    }),
    output: oneScenario,
  },
} satisfies Contract

export type Scenario = z.output<typeof scenario>
export type ListedScenario = z.output<typeof listedScenario>
export type ScenarioStatus = z.output<typeof scenarioStatus>
export type ScenarioQueue = z.output<typeof scenarioQueue>

type Edits = z.input<typeof edits>
type AtLeastOne<T> = { [Key in keyof T]-?: T & Required<Pick<T, Key>> }[keyof T]

/** At least one change, and never `data` together with `appendData`. */
export type SaveScenarioParams = { traceId: string; expectedVersion?: string } & AtLeastOne<Edits> &
  ({ data?: never } | { appendData?: never })
