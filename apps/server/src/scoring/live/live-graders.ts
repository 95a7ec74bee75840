import { createHash } from "node:crypto"
import { selectOwn } from "../../base/db/own-rows"
import type { GraderRow } from "../../base/db/tables/graders"
import type { TraceRow } from "../../base/db/tables/traces"
import { distinct } from "../../base/lib/id-lists"
import type { Scope } from "../../base/scope"

/** The graders that score these traces' functions in production, in order of id. */
export async function liveGradersOf(scope: Scope, traces: TraceRow[]): Promise<GraderRow[]> {
  const traceFunctionKey = distinct(traces.flatMap((trace) => trace.traceFunctionKey ?? []))
  if (traceFunctionKey.length === 0) return []
  return selectOwn(scope, "graders", { traceFunctionKey, status: "active" })
    .selectAll()
    .where("liveSampleRate", "is not", null)
    .orderBy("id")
    .execute()
}

/** Goes by the two ids, so that every server and every retry makes the same choice. */
export function isSampled(grader: GraderRow, trace: TraceRow): boolean {
  if (grader.traceFunctionKey !== trace.traceFunctionKey) return false
  const rate = grader.liveSampleRate ?? 0
  if (rate === 1) return true
  const digest = createHash("sha256").update(`${grader.id}:${trace.id}`).digest()
  return digest.readUInt32BE() / 2 ** 32 < rate
}
