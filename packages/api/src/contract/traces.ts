import { z } from "zod"
import {
  cursor,
  id,
  pageFields,
  pageLimit,
  timestamp,
  tokenUsage,
  traceFunctionKey,
} from "./common"
import type { Contract } from "./route"
import { anyObject, exactPairs } from "./spans"

export const traceStatus = z.enum(["pending", "completed", "failed", "dropped"])
export const ingestionType = z.enum(["captured", "seeded", "imported"])

const traceSearchRow = z.object({
  id,
  traceFunctionKey: z.string().nullable(),
  /** The trace's title, or its trace function key when it has none. */
  name: z.string().nullable(),
  status: traceStatus,
  createdAt: timestamp,
  /** The strings, numbers and booleans of the trace's metadata, as text. */
  callerMetadata: z.record(z.string(), z.string()),
  experimentId: id.nullable(),
  durationMs: z.int().nullable(),
  tokens: tokenUsage.nullable(),
})

export const traceSummary = traceSearchRow.extend({
  startedAt: timestamp.nullable(),
  ingestionType,
  sessionId: z.string().nullable(),
  rootSpanId: id.nullable(),
  spanCount: z.int(),
  /** The root span threw. */
  hasError: z.boolean(),
  /** Some span threw. */
  hasSpanErrors: z.boolean(),
  /** Some of its spans did not arrive. */
  incomplete: z.boolean(),
  model: z.string().nullable(),
  /** Null when there is no model call, or one whose price is unknown. */
  costUsd: z.number().nullable(),
  inputPreview: z.string().nullable(),
  /** The start of the output, or of the error when the root threw. */
  outputPreview: z.string().nullable(),
  replayable: z.boolean(),
  unreplayableReason: z.string().nullable(),
  hasDbSnapshot: z.boolean(),
  /** Set on a replay: the trace that it repeats. */
  originalTraceId: id.nullable(),
  attempt: z.int().nullable(),
})

/** Where a word, an id or a phrase of a search first occurs in a trace. */
const searchMatch = z.object({
  /** Null when it is in a field of the trace itself, such as its name or metadata. */
  spanId: id.nullable(),
  spanName: z.string().nullable(),
  field: z.string(),
  before: z.string(),
  text: z.string(),
  after: z.string(),
})

const listedTrace = traceSummary.extend({
  verdict: z.enum(["pass", "fail", "abstained"]).nullable(),
  /** The active rules and graders that it fails. */
  failedGraders: z.array(z.object({ id, name: z.string() })),
  /** One for each part of `searchQuery`. */
  matches: z.array(searchMatch),
})

const traceDetail = traceSummary.extend({
  metadata: anyObject,
  contexts: z.array(anyObject),
  expectedSpanCount: z.int().nullable(),
  /** The commit that the traced code was at, as its SDK reported it. */
  commitRef: anyObject.nullable(),
  /** The datasets that it is in, by name. */
  datasets: z.array(z.object({ id, name: z.string() })),
})

const nameFilters = {
  callerMetadata: exactPairs.optional(),
  name: z.string().trim().min(1).max(500).optional(),
  nameContains: z.string().min(3).max(500).optional(),
  experimentId: id.optional(),
  traceFunctionKey: traceFunctionKey.optional(),
}

export const dayOrTime = z.union(
  [z.iso.date(), timestamp],
  "must be YYYY-MM-DD or an ISO 8601 time",
)

/** Filters combine with AND. Replays are left out unless asked for, as are dropped traces. */
export const traceFilters = z.object({
  ...nameFilters,
  /** Words, ids, addresses and "quoted phrases", each of which must occur whole in the trace. */
  searchQuery: z.string().trim().max(500).optional(),
  /** RE2 syntax, tried on the root's output. */
  traceFilterRegex: z.string().min(1).max(500).optional(),
  /** How its records arrived. "failed" means that some never did; see `threw` for errors. */
  status: traceStatus.optional(),
  /** Whether the root span threw. */
  threw: z.boolean().optional(),
  /** Whether spans are known to be missing. */
  incomplete: z.boolean().optional(),
  /** The exact name of a span beneath the root. */
  calledTool: z.string().min(1).max(1000).optional(),
  /** The same as `callerMetadata: { environment }`. */
  environment: z.string().min(1).max(200).optional(),
  /** Inclusive. A day starts at midnight UTC. */
  createdAfter: dayOrTime.optional(),
  /** Exclusive. */
  createdBefore: dayOrTime.optional(),
  traceIds: z.array(id).optional(),
  datasetId: id.optional(),
  /** The replays of this trace. */
  originalTraceId: id.optional(),
  includeReplays: z.boolean().optional(),
  hasDbSnapshot: z.boolean().optional(),
  seeded: z.boolean().optional(),
  /** Whole traces that took at least this long. */
  minDurationMs: z.int().min(0).optional(),
  /** A trace that called no model has neither. */
  cost: z.enum(["known", "unknown"]).optional(),
  sessionId: z.string().min(1).max(500).optional(),
  /** Some span threw. */
  errorsOnly: z.boolean().optional(),
  verdictSource: z.enum(["human", "agent"]).optional(),
  /** True for traces whose verdict is a pass, false for a fail. */
  verdictResult: z.boolean().optional(),
  /** Some active rule or grader fails it. */
  failedGrader: z.literal(true).optional(),
  /** This rule or grader fails it. */
  failedGraderId: id.optional(),
  /** Whether a person gave or approved a verdict on it. */
  validated: z.boolean().optional(),
})

const traceSearch = z.object({ ...nameFilters, cursor, limit: pageLimit(100, 20) })

const traceList = traceFilters.extend({ cursor, limit: pageLimit(200, 50) })

const traceListResult = z.object({ traces: z.array(listedTrace), ...pageFields })

const traceCount = z.object({
  total: z.int(),
  /** False when counting had to read traces and ran out of time. There may be more than `total`. */
  isExact: z.boolean(),
})

const traceSearchResult = z.object({ traces: z.array(traceSearchRow), ...pageFields })

/** A message as `@bitfab/core/model` reads it. Each part has a `kind`, such as "text". */
const message = z.object({ role: z.string(), parts: z.array(anyObject) })

const conversationTurn = z.object({
  trace: traceSummary,
  /** What was new in its input, without the history that came with it. */
  asked: z.array(message),
  answered: z.array(message),
  /** The first 50 tools that it called. */
  calls: z.array(z.object({ spanId: id, name: z.string().nullable(), hasError: z.boolean() })),
  callCount: z.int(),
  /** What its root threw. */
  error: z.string().nullable(),
})

const traceFunction = z.object({
  id,
  key: z.string(),
  /** Replays are not counted. */
  traceCount: z.int(),
  lastTraceAt: timestamp.nullable(),
})

const recordedSpan = z.object({
  id,
  /** Null on the root. A span whose parent did not arrive hangs from its nearest known ancestor. */
  parentId: id.nullable(),
  traceFunctionKey: z.string().nullable(),
  name: z.string().nullable(),
  type: z.string().nullable(),
  startedAtUs: z.int().nullable(),
  endedAtUs: z.int().nullable(),
  input: z.unknown().optional(),
  inputMeta: z.unknown().optional(),
  /** Absent when none was recorded. */
  output: z.unknown().optional(),
  outputMeta: z.unknown().optional(),
  /** Takes the place of the four fields above: an object of them, as text that refers to `pieces`. */
  shared: z.string().optional(),
  error: z.string().nullable(),
  /** What was thrown, as an encoded value. */
  errorDetail: z.unknown().optional(),
  resultKind: z.string().optional(),
  /** The output only describes the result, or was withheld, so it cannot be handed back. */
  outputSummary: z.boolean(),
  /** The reader of its stream or generator stopped early, so the output is only a beginning. */
  outputPartial: z.literal(true).optional(),
  /** It was marked for mocking, and is neither a read nor a model call. */
  isAction: z.literal(true).optional(),
  /** For a model call whose input is only part of its request: a digest of the whole. */
  requestDigest: z.string().optional(),
  /** Beside `requestDigest`, the reply before it was parsed. */
  replyText: z.string().optional(),
  mocked: z.boolean(),
})

const recording = z.object({
  traceId: id,
  traceFunctionKey: z.string().nullable(),
  ingestionType,
  metadata: anyObject,
  rootSpanId: id.nullable(),
  unreplayableReason: z.string().nullable(),
  /** "input" is the one cause that replacing the inputs overcomes. */
  unreplayableCause: z.enum(["dropped", "no-root", "incomplete", "input"]).nullable(),
  /** In start order, the root included. */
  spans: z.array(recordedSpan),
  /** By id, what its spans' `shared` text refers to. `SharedReader` reads that text. */
  pieces: z.record(z.string(), z.string()).optional(),
})

export const traceContract = {
  "GET /traceFunctions": {
    summary: "List the functions that have traces, by key",
    input: z.object({}),
    output: z.object({ functions: z.array(traceFunction) }),
  },
  "POST /traces/search": {
    summary: "Find traces by name, metadata or experiment, newest first",
    input: traceSearch,
    output: traceSearchResult,
  },
  "POST /traces/list": {
    summary:
      "List traces, newest first; with a phrase or a regular expression a short page can still have a cursor",
    input: traceList,
    output: traceListResult,
  },
  "POST /traces/count": {
    summary: "Count the traces that the list would give",
    input: traceFilters,
    output: traceCount,
  },
  "GET /traces/conversation": {
    summary:
      "Read a session as one conversation, with a turn for each original trace, oldest first",
    input: z.object({ sessionId: z.string().min(1).max(500), cursor, limit: pageLimit(100, 25) }),
    output: z.object({ turns: z.array(conversationTurn), total: z.int(), ...pageFields }),
  },
  "GET /traces/:traceId": {
    summary: "Read a trace without its spans",
    input: z.object({ traceId: id }),
    output: z.object({ trace: traceDetail }),
  },
  "PATCH /traces/:traceId": {
    summary: "Add contexts or metadata to a trace, or set its session or name",
    input: z.object({
      traceId: id,
      appendContexts: z.array(anyObject).max(1000).optional(),
      mergeMetadata: anyObject.optional(),
      setSessionId: z.string().max(500).optional(),
      setName: z.string().max(1000).optional(),
    }),
    output: z.object({ traceId: id }),
  },
  "POST /traces/recordings": {
    summary: "Read the recordings of many traces; ask again for the ids that did not fit",
    input: z.object({
      traceIds: z.array(id).min(1).max(5000),
      /** Leaves out every span but the root. */
      rootOnly: z.boolean().optional(),
      /** Lets text that a trace's spans repeat come once, in `pieces`. */
      shared: z.boolean().optional(),
    }),
    output: z.object({
      /** In request order. At least one, whatever its size, unless all are missing. */
      recordings: z.array(recording),
      remainingTraceIds: z.array(id),
      missingTraceIds: z.array(id),
    }),
  },
  "POST /traces/costs": {
    summary: "Read what the model calls of some traces cost",
    input: z.object({ traceIds: z.array(id).min(1).max(100) }),
    output: z.object({
      /** By trace id. A trace that reported no tokens is left out. A null cost is unknown. */
      costs: z.record(
        id,
        z.object({ costUsd: z.number().nullable(), unpricedModel: z.string().nullish() }),
      ),
    }),
  },
  "GET /traces/:traceId/reseedSource": {
    summary: "Read what is needed to run a trace again",
    input: z.object({ traceId: id }),
    output: z.object({
      traceFunctionKey: z.string(),
      input: z.unknown(),
      inputMeta: z.unknown().optional(),
      inputSerialized: z.unknown().optional(),
      metadata: anyObject,
      sessionId: z.string().nullable(),
      name: z.string().nullable(),
      ingestionType,
    }),
  },
  "POST /traces/:traceId/reseed": {
    summary: "Move a new run under this trace's id, which keeps its assertions and datasets",
    input: z.object({ traceId: id, runTraceId: id }),
    output: z.object({ traceId: id, previousRunTraceId: id }),
  },
} satisfies Contract

export type TraceStatus = z.output<typeof traceStatus>
export type IngestionType = z.output<typeof ingestionType>
export type TraceSearchParams = z.input<typeof traceSearch>
export type TraceSearchRow = z.output<typeof traceSearchRow>
export type TraceSearchResult = z.output<typeof traceSearchResult>
export type TraceListParams = z.input<typeof traceList>
export type TraceListResult = z.output<typeof traceListResult>
export type TraceCount = z.output<typeof traceCount>
export type SearchMatch = z.output<typeof searchMatch>
export type ConversationTurn = z.output<typeof conversationTurn>
export type TraceSummary = z.output<typeof traceSummary>
export type TraceDetail = z.output<typeof traceDetail>
export type TraceFilters = z.output<typeof traceFilters>
export type TraceFunction = z.output<typeof traceFunction>
export type Recording = z.output<typeof recording>
export type RecordedSpan = z.output<typeof recordedSpan>
