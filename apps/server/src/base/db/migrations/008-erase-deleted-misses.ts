import { type Kysely, sql } from "kysely"

/** Deleting a trace used to erase an item's `fidelity`, and leave its first miss in the counts. */
export async function up(db: Kysely<unknown>): Promise<void> {
  await sql`update "experimentItems" set "fidelityCounts" = null
    where fidelity is null and "fidelityCounts" is not null`.execute(db)
}
