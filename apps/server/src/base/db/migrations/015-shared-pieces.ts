import type { Kysely } from "kysely"
import { isPostgres } from "../dialect"
import { defineTable } from "./define-table"

/** Spans that are stored already stay as they are, so this takes no time. */
export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .alterTable("spans")
    .addColumn("skeleton", isPostgres(db) ? "bytea" : "blob")
    .execute()
  await defineTable(db, "tracePools", {
    columns: { organizationId: "text", traceId: "text", poolId: "text" },
    primaryKey: ["organizationId", "traceId"],
    indexes: [["organizationId", "poolId"]],
  })
  await defineTable(db, "pieces", {
    columns: {
      organizationId: "text",
      poolId: "text",
      id: "text",
      chars: "integer",
      bytes: "integer",
      nodes: "integer",
      depth: "integer",
      text: "text",
    },
    primaryKey: ["organizationId", "poolId", "id"],
  })
}
