import type { Kysely } from "kysely"
import { addColumns } from "./define-table"

export async function up(db: Kysely<unknown>): Promise<void> {
  await addColumns(db, "verdicts", { rulings: "text?" })
  await addColumns(db, "graderVerdicts", {
    rulings: "text?",
    humanVerdict: "text?",
    rerunFailure: "text?",
  })
}
