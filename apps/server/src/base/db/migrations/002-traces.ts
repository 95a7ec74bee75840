import { type Kysely, sql } from "kysely"
import { isPostgres } from "../dialect"
import { defineTable } from "./define-table"

const usage = {
  model: "text?",
  inputTokens: "bigint?",
  outputTokens: "bigint?",
  cachedTokens: "bigint?",
  costUsd: "double precision?",
} as const

async function createTraces(db: Kysely<unknown>): Promise<void> {
  await defineTable(db, "traces", {
    // Long values come last, so that SQLite can read the others without paging through them.
    columns: {
      organizationId: "text",
      id: "text",
      runId: "text",
      traceFunctionKey: "text?",
      keyRank: "integer",
      name: "text?",
      status: "text",
      ingestionType: "text",
      sessionId: "text?",
      createdAt: "text",
      updatedAt: "text",
      startedAtUs: "bigint?",
      endedAtUs: "bigint?",
      durationMs: "bigint?",
      rootSpanId: "text?",
      rootStartOrder: "text?",
      spanCount: "integer",
      expectedSpanCount: "bigint?",
      payloadChars: "bigint",
      closed: "integer",
      hasGaps: "integer",
      hasError: "integer",
      hasSpanErrors: "integer",
      needsRecount: "integer",
      needsIndexing: "integer",
      searchId: "bigint?",
      ...usage,
      experimentId: "text?",
      originalTraceId: "text?",
      attempt: "integer?",
      inputPreview: "text?",
      outputPreview: "text?",
      inputProblem: "text?",
      unreplayableReason: "text?",
      dbSnapshotRef: "text?",
      metadata: "text",
      contexts: "text?",
      patch: "text?",
      payload: "text?",
    },
    primaryKey: ["organizationId", "id"],
    indexes: [
      ["organizationId", "createdAt", "id"],
      ["organizationId", "traceFunctionKey", "experimentId", "createdAt", "id"],
    ],
  })
}

async function createSpans(db: Kysely<unknown>): Promise<void> {
  await defineTable(db, "spans", {
    columns: {
      organizationId: "text",
      traceId: "text",
      id: "text",
      rawId: "text",
      parentRawId: "text?",
      ancestorRawId: "text?",
      traceFunctionKey: "text?",
      name: "text?",
      type: "text?",
      startedAtUs: "bigint?",
      endedAtUs: "bigint?",
      startOrder: "text",
      hasError: "integer",
      mocked: "integer",
      ...usage,
      tags: "text?",
      payloadChars: "integer",
      payload: "text",
    },
    // In this order the key also finds a span when its trace is not known.
    primaryKey: ["organizationId", "rawId", "traceId"],
    indexes: [["organizationId", "traceId", "startOrder"]],
  })
}

/** Each covers only the rows that its queries want, so most writes do not touch it. */
const PARTIAL_INDEXES = {
  traces_originals: `traces ("organizationId", "createdAt", id) where "experimentId" is null`,
  traces_of_experiment: `traces ("organizationId", "experimentId", "createdAt", id) where "experimentId" is not null`,
  traces_of_original: `traces ("organizationId", "originalTraceId", "createdAt", id) where "originalTraceId" is not null`,
  traces_of_session: `traces ("organizationId", "sessionId", id) where "sessionId" is not null`,
  traces_with_errors: `traces ("organizationId", "createdAt", id) where "hasSpanErrors" = 1`,
  traces_of_function_with_errors: `traces ("organizationId", "traceFunctionKey", "experimentId", "createdAt", id) where "hasSpanErrors" = 1`,
  traces_pending: `traces ("updatedAt") where status = 'pending'`,
  traces_to_recount: `traces ("updatedAt") where "needsRecount" = 1`,
  traces_to_index: `traces ("organizationId", "createdAt") where "needsIndexing" = 1`,
  spans_by_public_id: `spans ("organizationId", id) where id <> "rawId"`,
}

const POSTGRES_SEARCH = [
  `create table "traceSearch" ("organizationId" text collate "C" not null,
    "traceId" text collate "C" not null, terms tsvector not null, primary key ("organizationId", "traceId"))`,
  `create index "traceSearch_terms" on "traceSearch" using gin (terms)`,
]

const SQLITE_SEARCH = [
  `create virtual table "traceSearch" using fts5("traceId" unindexed, terms,
    tokenize = 'ascii', detail = none, columnsize = 0)`,
  // Without this, a deleted trace's words stay in the index until its next merge.
  `insert into "traceSearch" ("traceSearch", rank) values ('secure-delete', 1)`,
]

export async function up(db: Kysely<unknown>): Promise<void> {
  await defineTable(db, "traceFunctions", {
    columns: { organizationId: "text", id: "text", key: "text", createdAt: "text" },
    primaryKey: ["organizationId", "id"],
    unique: [["organizationId", "key"]],
  })
  await createTraces(db)
  await createSpans(db)
  const statements = [
    ...Object.entries(PARTIAL_INDEXES).map(([name, on]) => `create index ${name} on ${on}`),
    ...(isPostgres(db) ? POSTGRES_SEARCH : SQLITE_SEARCH),
  ]
  for (const statement of statements) await sql.raw(statement).execute(db)
}
