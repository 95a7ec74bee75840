import { type Kysely, sql } from "kysely"
import { addColumns, defineTable } from "./define-table"

const ofExperiment = { organizationId: "text", experimentId: "text" } as const
const criteria = { revision: "integer", passCriteria: "text?", failCriteria: "text?" } as const

async function versionAssertions(db: Kysely<unknown>): Promise<void> {
  await addColumns(db, "assertions", { approvalLostAt: "text?" })
  // Only an approved assertion is judged, so a pending one with a verdict has lost its approval.
  await sql`update assertions set "approvalLostAt" = "updatedAt"
    where "approvalState" = 'pending' and "archivedAt" is null
    and ("organizationId", id) in (select "organizationId", "assertionId" from verdicts)`.execute(
    db,
  )
  await addColumns(db, "verdicts", { skipReason: "text?" })
  await defineTable(db, "assertionWordings", {
    columns: {
      organizationId: "text",
      traceId: "text",
      assertionId: "text",
      assertion: "text",
      ...criteria,
      target: "text?",
      check: "text?",
    },
    primaryKey: ["organizationId", "assertionId", "revision"],
    indexes: [["organizationId", "traceId"]],
  })
}

/** The revision joins the primary key, which SQLite can only change by making the table anew. */
async function versionGraderVerdicts(db: Kysely<unknown>): Promise<void> {
  await sql`create table "oldGraderVerdicts" as select * from "graderVerdicts"`.execute(db)
  await db.schema.dropTable("graderVerdicts").execute()
  await defineTable(db, "graderVerdicts", {
    columns: {
      organizationId: "text",
      traceId: "text",
      graderId: "text",
      verdict: "text?",
      confidence: "text?",
      evaluatedAt: "text",
      reason: "text?",
      failureDiagnostic: "text?",
      revision: "integer",
      skipped: "integer",
    },
    primaryKey: ["organizationId", "traceId", "graderId", "revision"],
    indexes: [["organizationId", "graderId", "evaluatedAt"]],
  })
  await sql`insert into "graderVerdicts" select *, 1,
    case when verdict is null and reason like 'This case was seeded without running.%' then 1 else 0 end
    from "oldGraderVerdicts"`.execute(db)
  await db.schema.dropTable("oldGraderVerdicts").execute()
}

async function versionGraders(db: Kysely<unknown>): Promise<void> {
  await addColumns(db, "graders", { revision: "integer" }, 1)
  await addColumns(db, "graderReruns", { graderRevisions: "text?" })
  await addColumns(db, "experimentGraders", { revision: "integer?" }, 1)
  await defineTable(db, "graderWordings", {
    columns: {
      organizationId: "text",
      graderId: "text",
      evaluationFocus: "text?",
      ...criteria,
      model: "text?",
    },
    primaryKey: ["organizationId", "graderId", "revision"],
  })
  await versionGraderVerdicts(db)
}

/** The server fills these as it starts, with the code that defines a result. */
async function createResults(db: Kysely<unknown>): Promise<void> {
  await defineTable(db, "experimentAssertions", {
    columns: { ...ofExperiment, traceId: "text", assertionId: "text", revision: "integer?" },
    primaryKey: ["organizationId", "experimentId", "traceId", "assertionId"],
    indexes: [["organizationId", "assertionId"]],
  })
  await defineTable(db, "experimentResults", {
    columns: {
      ...ofExperiment,
      traceId: "text",
      originalTraceId: "text",
      rank: "integer",
      tags: "text",
      result: "text",
    },
    primaryKey: ["organizationId", "experimentId", "traceId"],
    indexes: [
      ["organizationId", "experimentId", "rank", "traceId"],
      ["organizationId", "originalTraceId"],
    ],
  })
  await defineTable(db, "experimentTotals", {
    columns: { ...ofExperiment, counts: "text", test: "text?" },
    primaryKey: ["organizationId", "experimentId"],
  })
}

const INDEXES = {
  traces_of_item: `traces ("organizationId", "experimentId", "originalTraceId") where "experimentId" is not null`,
  experiments_of_baseline: `experiments ("organizationId", "baselineExperimentId")`,
  selections_of_trace: `"experimentSelections" ("organizationId", "traceId")`,
}

export async function up(db: Kysely<unknown>): Promise<void> {
  await versionAssertions(db)
  await versionGraders(db)
  await createResults(db)
  await addColumns(db, "experiments", { assertionsFixed: "integer" }, 0)
  await addColumns(db, "experiments", { runIdentity: "text?" })
  await addColumns(db, "experimentSelections", { previousRunTraceId: "text?" })
  for (const [name, on] of Object.entries(INDEXES)) {
    await sql.raw(`create index ${name} on ${on}`).execute(db)
  }
}
