import type { Kysely } from "kysely"
import { addColumns } from "./define-table"

export async function up(db: Kysely<unknown>): Promise<void> {
  await addColumns(db, "experiments", { conversations: "integer" }, 0)
  await addColumns(db, "experimentSelections", { turn: "integer?" })
  await addColumns(db, "traces", { exportedOfTurns: "integer?" })
}
