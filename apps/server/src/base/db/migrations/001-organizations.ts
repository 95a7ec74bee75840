import type { Kysely } from "kysely"
import { defineTable } from "./define-table"

export async function up(db: Kysely<unknown>): Promise<void> {
  await defineTable(db, "organizations", {
    columns: { id: "text", name: "text", ownerId: "text", createdAt: "text" },
    primaryKey: ["id"],
    unique: [["name"]],
  })
  await defineTable(db, "members", {
    columns: {
      organizationId: "text",
      id: "text",
      fullName: "text?",
      email: "text?",
      createdAt: "text",
    },
    primaryKey: ["organizationId", "id"],
    unique: [["organizationId", "email"]],
  })
  await defineTable(db, "apiKeys", {
    columns: {
      organizationId: "text",
      id: "text",
      memberId: "text",
      name: "text?",
      hash: "text",
      prefix: "text",
      createdAt: "text",
      revokedAt: "text?",
    },
    primaryKey: ["organizationId", "id"],
    unique: [["hash"]],
  })
  await defineTable(db, "sessions", {
    columns: {
      hash: "text",
      kind: "text",
      organizationId: "text",
      memberId: "text",
      apiKeyId: "text?",
      expiresAt: "text",
    },
    primaryKey: ["hash"],
  })
}
