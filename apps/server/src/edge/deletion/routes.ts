import { setImmediate } from "node:timers/promises"
import type { DeleteTracesResult, deletionContract } from "@bitfab/api/contract"
import { chunks, splitBySize } from "../../base/db/chunks"
import { selectOwn } from "../../base/db/own-rows"
import type { Handlers } from "../../base/http/handlers"
import { distinct, splitIds } from "../../base/lib/id-lists"
import { inTransaction, type Scope } from "../../base/scope"
import { eraseTraces } from "../../experiments/erase-traces"
import { requireUnmaskedSession } from "../../traces/conversation/read-session"
import { rememberUnfinished } from "../../traces/ingestion/deleted-runs"
import { getTraceColumns } from "../../traces/queries"
import { replaysOf } from "./find-replays"
import { finishDeletion } from "./finish-deletion"
import { previewDeletion } from "./preview-deletion"

/** Erasing a trace from SQLite's search index takes milliseconds, during which no request is served. */
const TRACES_PER_TRANSACTION = 25

async function traceIdsOfSession(scope: Scope, sessionId: string): Promise<string[]> {
  requireUnmaskedSession(sessionId)
  const rows = await selectOwn(scope, "traces", { sessionId }).select("id").execute()
  return rows.map(({ id }) => id)
}

/** Few enough traces, with little enough text, for one short transaction. */
async function* smallBatches(scope: Scope, traceIds: string[]): AsyncGenerator<string[]> {
  for (const ids of chunks(traceIds, TRACES_PER_TRANSACTION)) {
    const traces = await getTraceColumns(scope, ids, ["payloadChars"])
    yield* splitBySize(ids, (id) => traces.get(id)?.payloadChars ?? 0)
  }
}

async function deleteTraces(caller: Scope, traceIds: string[]): Promise<DeleteTracesResult> {
  const deleted = new Set<string>()
  const replays = new Set<string>()
  for await (const ids of smallBatches(caller, traceIds)) {
    await inTransaction(caller, async (scope) => {
      const traces = await getTraceColumns(scope, ids, ["originalTraceId"], { lock: true })
      // Asked of unknown ids too: the first release stored replays that arrived after a deletion.
      const replayIds = [...(await replaysOf(scope, ids)).keys()]
      const all = distinct([...ids, ...replayIds])
      await rememberUnfinished(scope, all)
      await eraseTraces(scope, all)
      for (const id of [...traces.keys(), ...replayIds]) deleted.add(id)
      for (const id of replayIds) replays.add(id)
      for (const trace of traces.values()) if (trace.originalTraceId) replays.add(trace.id)
    })
    // SQLite answers synchronously, so without this no other request would be served until the end.
    await setImmediate()
  }
  await finishDeletion(caller)
  const [, missingTraceIds] = splitIds(traceIds, deleted)
  return { deletedTraces: deleted.size, deletedReplays: replays.size, missingTraceIds }
}

export const deletionRoutes: Handlers<typeof deletionContract> = {
  "POST /traces/previewDeletion": previewDeletion,
  "POST /traces/delete": async (caller, { traceIds = [], sessionId }) =>
    deleteTraces(caller, sessionId ? await traceIdsOfSession(caller, sessionId) : traceIds),
}
