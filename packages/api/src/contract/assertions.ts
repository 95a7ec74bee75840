import { z } from "zod"
import { assertionCheck, traceTarget } from "./checks"
import {
  categorySummary,
  cursor,
  expectedVersion,
  id,
  idList,
  type Person,
  pageFields,
  pageLimit,
  person,
  timestamp,
  traceFunctionKey,
  version,
} from "./common"
import type { Contract } from "./route"

const MAX_ASSERTIONS_PER_TRACE = 50
const MAX_ASSERTIONS_PER_SAVE = 1000

const text = z.string().max(10_000)
const assertionIds = z.array(id).min(1).max(MAX_ASSERTIONS_PER_TRACE)
const citation = z.object({ spanId: id, text: text.min(1) })
const assertionSource = z.enum(["human", "agent"])

export const justification = z.array(citation).min(1).max(50)
export const approvalState = z.enum(["pending", "approved", "rejected"])
const approvalStates = z.array(approvalState).min(1)

/** With `id` it edits: an absent key keeps what is stored, and null or "" clears it. */
export const saveAssertion = z.object({
  id: id.optional(),
  expectedVersion,
  assertion: text.regex(/\S/, "must not be blank").optional(),
  passCriteria: text.nullish(),
  failCriteria: text.nullish(),
  humanNote: text.nullish(),
  category_id: id.nullish(),
  targetOnEvaluatedTrace: traceTarget.nullish(),
  check: assertionCheck.nullish(),
  justification: justification.nullish(),
  categoryJustification: justification.nullish(),
  assigneeEmail: z.string().trim().max(320).toLowerCase().nullish(),
})

// Later clients send this. Ignoring it would hand the judge what was meant to be run as code.
const laterKeys = { code: z.never("is not supported by this server; use `check`").nullish() }

const assertionsUpdate = z.object({
  traceId: id,
  assertions: z.array(saveAssertion.extend(laterKeys)).min(1).max(MAX_ASSERTIONS_PER_TRACE),
})

const assertionRewrite = z.object({
  status: z.enum(["pending", "rewritten", "unchanged", "not_checked", "check_failed"]),
  sentAssertion: z.string().nullable(),
  changes: z.array(z.string()),
  /** Other claims that the sent text bundled. They were not saved. */
  separateAssertions: z.array(z.string()),
  unresolved: z.array(z.string()),
  error: z.string().nullable(),
})

const traceAssertion = z.object({
  id,
  traceId: id,
  assertion: z.string(),
  passCriteria: z.string().nullable(),
  failCriteria: z.string().nullable(),
  humanNote: z.string().nullable(),
  category_id: id.nullable(),
  category: categorySummary.nullable(),
  targetOnEvaluatedTrace: traceTarget.nullable(),
  check: assertionCheck.nullable(),
  justification: justification.nullable(),
  categoryJustification: justification.nullable(),
  source: assertionSource,
  assignee: person.nullable(),
  approvalState,
  /** Who approved or rejected it, and when. Null while it is pending. */
  approvedBy: person.nullable(),
  approvedAt: timestamp.nullable(),
  /** The approvals and rejections that have since been replaced, latest first. */
  earlierDecisions: z.array(
    z.object({ approvalState, by: person.nullable(), at: timestamp.nullable() }),
  ),
  version,
  createdAt: timestamp,
  updatedAt: timestamp,
})

export const storedAssertion = traceAssertion.extend({ rewrite: assertionRewrite.nullable() })
export const savedAssertion = traceAssertion.extend({
  rewrite: assertionRewrite,
  /** The trace already had this assertion, so nothing was added. */
  skipped: z.literal(true).optional(),
})

const listedAssertion = storedAssertion.extend({
  traceFunctionKey: z.string().nullable(),
  traceName: z.string().nullable(),
})

const assertionGeneration = z.object({
  status: z.enum(["running", "completed", "failed"]),
  error: z.string().nullable(),
  assertionIds: z.array(id),
  startedAt: timestamp,
  finishedAt: timestamp.nullable(),
})

const traceAssertions = z.object({
  assertions: z.array(storedAssertion),
  inheritedFrom: id.nullable(),
  generation: assertionGeneration.nullable(),
})

/** By assertion id. If one of them has another version by now, the call fails with a 409. */
const expectedVersions = z.record(id, version).optional()
const archiveParams = z.object({ traceId: id, assertionIds, expectedVersions })
const undoParams = z.object({
  assertionIds: z.array(id).min(1).max(MAX_ASSERTIONS_PER_SAVE),
  expectedVersions,
})
const reviewParams = undoParams.extend({ approvalState })
const storedAssertions = z.object({ assertions: z.array(storedAssertion) })

export const assertionContract = {
  "GET /traces/:traceId/assertions": {
    summary: "Read a trace's assertions; a replay reads its original's",
    input: z.object({ traceId: id }),
    output: traceAssertions,
  },
  "GET /traces/assertions": {
    summary: "Read the assertions of many traces, leaving out unknown traces",
    input: z.object({ traceIds: idList, approvalStates: approvalStates.optional() }),
    output: z.object({ traces: z.array(traceAssertions.extend({ traceId: id })) }),
  },
  "POST /traces/assertions": {
    summary: "Add or edit assertions on original traces, all or nothing",
    input: z.object({
      updates: z
        .array(assertionsUpdate)
        .max(500)
        .refine(
          (updates) =>
            updates.flatMap((update) => update.assertions).length <= MAX_ASSERTIONS_PER_SAVE,
          `must hold at most ${MAX_ASSERTIONS_PER_SAVE} assertions in total`,
        ),
      source: assertionSource.default("agent"),
      guidedRewrite: z.boolean().default(false),
      /** Adds no assertion that its trace already has. The default when several traces are named. */
      skipIdentical: z.boolean().optional(),
    }),
    output: z.object({ assertions: z.array(savedAssertion), skipped: z.int() }),
  },
  "POST /traces/:traceId/assertions": {
    summary:
      "Add, edit or review one trace's assertions, all or nothing; an entry that carries approvalState may not be new or change content",
    input: z.object({
      traceId: id,
      assertions: z
        .array(saveAssertion.extend({ approvalState: approvalState.optional() }))
        .min(1)
        .max(MAX_ASSERTIONS_PER_TRACE),
      source: assertionSource.default("agent"),
      guidedRewrite: z.boolean().default(true),
    }),
    output: z.object({ assertions: z.array(savedAssertion) }),
  },
  "POST /traces/:traceId/assertions/review": {
    summary: "Approve, reject or reopen one trace's assertions, as the key's owner",
    input: reviewParams.extend({ traceId: id }),
    output: storedAssertions,
  },
  "POST /assertions/review": {
    summary: "Approve, reject or reopen assertions of any traces, all or nothing",
    input: reviewParams,
    output: storedAssertions,
  },
  "POST /assertions/undo": {
    summary:
      "Take back the caller's last decision on, or filing of, each assertion, which restores the decision before it",
    input: undoParams,
    output: storedAssertions,
  },
  "POST /traces/:traceId/assertions/archive": {
    summary: "Retire assertions, all or nothing; their verdicts stay",
    input: archiveParams,
    output: z.object({ archived: z.array(id) }),
  },
  "POST /traces/:traceId/assertions/generate": {
    summary: "Have the judge draft assertions, or join the generation that is running",
    input: z.object({
      traceId: id,
      guidance: text.optional(),
      categoryIds: z.array(id).max(100).optional(),
      regenerate: z.boolean().optional(),
    }),
    output: z.object({ generation: assertionGeneration, assertions: z.array(storedAssertion) }),
  },
  "GET /assertions": {
    summary: "List assertions across traces by review state, newest first",
    input: z.object({
      approvalStates,
      traceFunctionKey: traceFunctionKey.optional(),
      categoryId: z.union([z.literal("unfiled"), id]).optional(),
      assigneeId: z.union([z.literal("unassigned"), id]).optional(),
      cursor,
      limit: pageLimit(100, 25),
    }),
    output: z.object({
      assertions: z.array(listedAssertion),
      /** How many match the other filters, in each state. Only on the first page. */
      counts: z.record(approvalState, z.int()).nullable(),
      ...pageFields,
    }),
  },
  "GET /assertions/:assertionId": {
    summary: "Read one assertion, in whatever state it is",
    input: z.object({ assertionId: id }),
    output: z.object({ assertion: listedAssertion }),
  },
} satisfies Contract

export type ApprovalState = z.output<typeof approvalState>
export type Assignee = Person
export type JustificationSpan = z.output<typeof citation>
export type Justification = JustificationSpan[]
export type TraceAssertionSource = z.output<typeof assertionSource>
export type TraceAssertion = z.output<typeof traceAssertion>
export type AssertionRewrite = z.output<typeof assertionRewrite>
export type StoredTraceAssertion = z.output<typeof storedAssertion>
export type SavedTraceAssertion = z.output<typeof savedAssertion>
export type AssertionGeneration = z.output<typeof assertionGeneration>
export type AssertionGenerationStatus = AssertionGeneration["status"]
export type TraceAssertionsResult = z.output<typeof traceAssertions>
export type ArchiveAssertionsParams = z.input<typeof archiveParams>
/** With `traceId`, every assertion must be that trace's. */
export type ReviewAssertionsParams = z.input<typeof reviewParams> & { traceId?: string }
export type UndoReviewParams = z.input<typeof undoParams>
/** A new assertion needs its wording. An edit needs its id, and keeps what it leaves out. */
export type SaveAssertion = z.input<typeof saveAssertion> & ({ assertion: string } | { id: string })
