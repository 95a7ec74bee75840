import { type Kysely, sql } from "kysely"
import { addColumns, defineTable } from "./define-table"

export async function up(db: Kysely<unknown>): Promise<void> {
  await addColumns(db, "graders", {
    check: "text?",
    liveSampleRate: "double precision?",
    liveDatasetId: "text?",
  })
  await addColumns(db, "graderWordings", { check: "text?" })
  await addColumns(db, "graderVerdicts", {
    evidence: "text?",
    skipReason: "text?",
    reportedAt: "text?",
  })
  await sql`create index "graderVerdicts_failed" on "graderVerdicts"
    ("organizationId", "graderId", "traceId", revision)
    where coalesce("humanVerdict", verdict) = 'fail'`.execute(db)
  await defineTable(db, "liveUsage", {
    columns: { organizationId: "text", graderId: "text", day: "text", sampled: "integer" },
    primaryKey: ["organizationId", "graderId"],
  })
  await defineTable(db, "webhookOutbox", {
    columns: {
      organizationId: "text",
      id: "text",
      traceId: "text",
      graderId: "text",
      failedAt: "text",
      messageId: "text?",
    },
    primaryKey: ["organizationId", "id"],
    indexes: [["organizationId", "traceId"]],
  })
}
