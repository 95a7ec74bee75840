import type { TraceFunction } from "@bitfab/api/contract"
import { chunks } from "../base/db/chunks"
import { newId, now } from "../base/db/columns"
import { selectOwn } from "../base/db/own-rows"
import { distinct } from "../base/lib/id-lists"
import type { Scope } from "../base/scope"

/** Gives each key an id, if it has none yet. */
export async function registerTraceFunctions(
  { db, organizationId }: Scope,
  keys: Iterable<string>,
): Promise<void> {
  // Sorted, so that two transactions never wait for each other.
  for (const chunk of chunks(distinct(keys).sort())) {
    await db
      .insertInto("traceFunctions")
      .values(chunk.map((key) => ({ organizationId, id: newId(), key, createdAt: now() })))
      .onConflict((conflict) => conflict.doNothing())
      .execute()
  }
}

export function listTraceFunctions(scope: Scope): Promise<TraceFunction[]> {
  return selectOwn(scope, "traceFunctions")
    .innerJoin("traces", (join) =>
      join
        .onRef("traces.organizationId", "=", "traceFunctions.organizationId")
        .onRef("traces.traceFunctionKey", "=", "traceFunctions.key")
        .on("traces.experimentId", "is", null),
    )
    .select(({ fn }) => [
      "traceFunctions.id",
      "traceFunctions.key",
      fn.countAll<number>().as("traceCount"),
      fn.max("traces.createdAt").as("lastTraceAt"),
    ])
    .groupBy(["traceFunctions.key", "traceFunctions.id"])
    .orderBy("traceFunctions.key")
    .execute()
}
