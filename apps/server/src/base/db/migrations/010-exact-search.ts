import { type Kysely, sql } from "kysely"
import { isPostgres } from "../dialect"

// An array, because a tsvector holds at most a megabyte.
const POSTGRES_SEARCH = [
  `create table "traceSearch" ("organizationId" text collate "C" not null,
    "traceId" text collate "C" not null, terms text[] collate "C" not null,
    primary key ("organizationId", "traceId"))`,
  // With the default 4 MB of pending entries, the planner prefers to read every row.
  `create index "traceSearch_terms" on "traceSearch" using gin (terms)
    with (gin_pending_list_limit = 128)`,
]

const SQLITE_SEARCH = [
  `create virtual table "traceSearch" using fts5("traceId" unindexed, terms,
    tokenize = "ascii tokenchars '._+@-'", detail = none, columnsize = 0)`,
  // Without this, a deleted trace's words stay in the index until its next merge.
  `insert into "traceSearch" ("traceSearch", rank) values ('secure-delete', 1)`,
]

/** The index now holds whole ids, and all of a trace. The server fills it again in the background. */
export async function up(db: Kysely<unknown>): Promise<void> {
  const statements = [
    `drop table "traceSearch"`,
    ...(isPostgres(db) ? POSTGRES_SEARCH : SQLITE_SEARCH),
    `update traces set "needsIndexing" = 1, "searchId" = null`,
  ]
  for (const statement of statements) await sql.raw(statement).execute(db)
}
