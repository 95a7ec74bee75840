import type { Kysely } from "kysely"
import { defineTable } from "./define-table"

export async function up(db: Kysely<unknown>): Promise<void> {
  await defineTable(db, "categories", {
    columns: {
      organizationId: "text",
      id: "text",
      title: "text",
      description: "text",
      createdAt: "text",
      updatedAt: "text",
    },
    primaryKey: ["organizationId", "id"],
  })
  await defineTable(db, "assertions", {
    columns: {
      organizationId: "text",
      id: "text",
      traceId: "text",
      revision: "integer",
      assertion: "text",
      passCriteria: "text?",
      failCriteria: "text?",
      target: "text?",
      check: "text?",
      humanNote: "text?",
      categoryId: "text?",
      justification: "text?",
      categoryJustification: "text?",
      source: "text",
      assigneeId: "text?",
      approvalState: "text",
      approvedById: "text?",
      approvedAt: "text?",
      rewrite: "text?",
      rewriteStartedAt: "text?",
      archivedAt: "text?",
      createdAt: "text",
      updatedAt: "text",
    },
    primaryKey: ["organizationId", "id"],
    indexes: [
      ["organizationId", "traceId"],
      ["organizationId", "categoryId"],
    ],
  })
  await defineTable(db, "assertionGenerations", {
    columns: {
      organizationId: "text",
      traceId: "text",
      status: "text",
      error: "text?",
      assertionIds: "text",
      startedAt: "text",
      finishedAt: "text?",
    },
    primaryKey: ["organizationId", "traceId"],
  })
  await defineTable(db, "verdicts", {
    columns: {
      organizationId: "text",
      traceId: "text",
      assertionId: "text",
      revision: "integer",
      source: "text",
      outcome: "text",
      writtenBy: "text",
      annotation: "text?",
      evidence: "text?",
      confidence: "text?",
      updatedAt: "text",
    },
    primaryKey: ["organizationId", "traceId", "assertionId", "revision", "source"],
  })
  await defineTable(db, "jobs", {
    columns: {
      organizationId: "text",
      id: "text",
      kind: "text",
      payload: "text",
      traceId: "text?",
      experimentId: "text?",
      attempts: "integer",
      runAt: "text",
      leaseId: "text?",
    },
    primaryKey: ["organizationId", "id"],
    indexes: [["kind", "runAt"], ["runAt"], ["organizationId", "traceId"], ["leaseId"]],
  })
}
