import type { Kysely } from "kysely"
import { addColumns } from "./define-table"

export async function up(db: Kysely<unknown>): Promise<void> {
  await addColumns(db, "members", { removedAt: "text?" })
  await addColumns(db, "assertions", { earlierDecisions: "text?" })
  await addColumns(db, "scenarios", { reviewedById: "text?" })
  await addColumns(db, "datasets", { archivedAt: "text?" })
}
