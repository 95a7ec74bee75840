import { insertRows } from "../base/db/insert-rows"
import type { TraceRow } from "../base/db/tables/traces"
import type { Scope } from "../base/scope"

/** Inserts the rows, or replaces them. They must be locked. */
export async function saveTraces({ db }: Scope, traces: readonly TraceRow[]): Promise<void> {
  const all = Object.keys(traces[0] ?? {}).filter(
    (name) => name !== "organizationId" && name !== "id",
  )
  const replaced = all.map((name) => `"${name}" = excluded."${name}"`)
  await insertRows(
    db,
    "traces",
    traces,
    `on conflict ("organizationId", id) do update set ${replaced}`,
  )
}
