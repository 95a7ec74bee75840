import type { Kysely } from "kysely"
import { addColumns } from "./define-table"

export async function up(db: Kysely<unknown>): Promise<void> {
  await addColumns(db, "verdicts", { judgeModel: "text?" })
  await addColumns(db, "graderVerdicts", { judgeModel: "text?" })
}
