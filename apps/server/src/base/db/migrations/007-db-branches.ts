import type { Kysely } from "kysely"
import { defineTable } from "./define-table"

export async function up(db: Kysely<unknown>): Promise<void> {
  await defineTable(db, "dbBranchLeases", {
    columns: {
      organizationId: "text",
      id: "text",
      experimentId: "text",
      traceId: "text",
      branchId: "text?",
      expiresAt: "text",
    },
    primaryKey: ["organizationId", "id"],
  })
}
