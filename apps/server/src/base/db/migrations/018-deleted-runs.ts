import type { Kysely } from "kysely"
import { defineTable } from "./define-table"

export async function up(db: Kysely<unknown>): Promise<void> {
  await defineTable(db, "deletedRuns", {
    columns: { organizationId: "text", runId: "text" },
    primaryKey: ["organizationId", "runId"],
  })
}
