import type { Kysely } from "kysely"
import { defineTable } from "./define-table"

export async function up(db: Kysely<unknown>): Promise<void> {
  await defineTable(db, "scenarios", {
    columns: {
      organizationId: "text",
      id: "text",
      traceId: "text",
      traceFunctionKey: "text",
      extractor: "text",
      name: "text",
      description: "text",
      trigger: "text",
      data: "text",
      actualOutcome: "text?",
      categoryIds: "text",
      records: "text",
      sources: "text?",
      verdict: "integer?",
      note: "text?",
      reviewedAt: "text?",
      needsUpdatingNote: "text?",
      needsUpdatingResolution: "text?",
      draftId: "text?",
      draftAssertionIds: "text",
      draftError: "text?",
      createdAt: "text",
      updatedAt: "text",
    },
    primaryKey: ["organizationId", "id"],
    unique: [["organizationId", "traceId"]],
  })
}
