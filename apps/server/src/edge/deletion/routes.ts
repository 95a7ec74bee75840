import { setImmediate } from "node:timers/promises"
import type { DeleteTracesResult, deletionContract } from "@bitfab/api/contract"
import { chunks } from "../../base/db/chunks"
import { selectOwn } from "../../base/db/own-rows"
import type { Handlers } from "../../base/http/handlers"
import { distinct, splitIds } from "../../base/lib/id-lists"
import { inTransaction, type Scope } from "../../base/scope"
import { getTraces } from "../../traces/queries"
import { emptyWriteAheadLog, eraseTraces, replaysOf } from "./erase-traces"

const TRACES_PER_TRANSACTION = 100

async function traceIdsOfSession(scope: Scope, sessionId: string): Promise<string[]> {
  const rows = await selectOwn(scope, "traces", { sessionId }).select("id").execute()
  return rows.map(({ id }) => id)
}

async function deleteTraces(caller: Scope, traceIds: string[]): Promise<DeleteTracesResult> {
  const deleted = new Set<string>()
  const replays = new Set<string>()
  for (const ids of chunks(traceIds, TRACES_PER_TRANSACTION)) {
    await inTransaction(caller, async (scope) => {
      const traces = await getTraces(scope, ids, { lock: true })
      // Asked of unknown ids too: a replay that was running may have arrived after its original went.
      const replayIds = [...(await replaysOf(scope, ids)).keys()]
      await eraseTraces(scope, distinct([...ids, ...replayIds]))
      for (const id of [...traces.keys(), ...replayIds]) deleted.add(id)
      for (const id of replayIds) replays.add(id)
      for (const trace of traces.values()) if (trace.originalTraceId) replays.add(trace.id)
    })
    // SQLite answers synchronously, so without this no other request would be served until the end.
    await setImmediate()
  }
  await emptyWriteAheadLog(caller.db)
  const [, missingTraceIds] = splitIds(traceIds, deleted)
  return { deletedTraces: deleted.size, deletedReplays: replays.size, missingTraceIds }
}

export const deletionRoutes: Handlers<typeof deletionContract> = {
  "POST /traces/delete": async (caller, { traceIds = [], sessionId }) =>
    deleteTraces(caller, sessionId ? await traceIdsOfSession(caller, sessionId) : traceIds),
}
