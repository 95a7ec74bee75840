import type { Kysely } from "kysely"
import { defineTable } from "./define-table"

export async function up(db: Kysely<unknown>): Promise<void> {
  await defineTable(db, "storedFunctions", {
    columns: { organizationId: "text", id: "text", name: "text", createdAt: "text" },
    primaryKey: ["organizationId", "id"],
    unique: [["organizationId", "name"]],
  })
  await defineTable(db, "storedFunctionVersions", {
    columns: {
      organizationId: "text",
      id: "text",
      functionId: "text",
      versionNumber: "integer",
      providers: "text",
      createdAt: "text",
      prompt: "text",
    },
    primaryKey: ["organizationId", "id"],
    unique: [["organizationId", "functionId", "versionNumber"]],
  })
}
