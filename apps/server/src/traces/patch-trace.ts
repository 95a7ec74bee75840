import type { ParsedInput } from "@bitfab/api/contract"
import { now } from "../base/db/columns"
import { updateOwn } from "../base/db/own-rows"
import type { TraceRow } from "../base/db/tables/traces"
import { badRequest } from "../base/http/errors"
import { stringifyExactly } from "../base/lib/exact-json"
import type { JsonObject } from "../base/lib/json-values"
import { inTransaction, type Scope } from "../base/scope"
import { getTrace, metadataOf } from "./queries"

const MAX_PATCH_CHARS = 8_000_000

interface TracePatch {
  contexts?: JsonObject[]
  metadata?: JsonObject
  sessionId?: string
  name?: string
}

export function patchOf(trace: Pick<TraceRow, "patch">): TracePatch {
  return JSON.parse(trace.patch ?? "{}")
}

/** The columns that a trace's patches override. An empty name or session clears it. */
export function patchedColumns(trace: TraceRow): Pick<TraceRow, "name" | "sessionId" | "metadata"> {
  const { name = trace.name, sessionId = trace.sessionId, metadata } = patchOf(trace)
  return {
    name: name || null,
    sessionId: sessionId || null,
    metadata: metadata ? stringifyExactly({ ...metadataOf(trace), ...metadata }) : trace.metadata,
  }
}

export function patchTrace(
  caller: Scope,
  change: ParsedInput<"PATCH /traces/:traceId">,
): Promise<{ traceId: string }> {
  const { traceId } = change
  return inTransaction(caller, async (scope) => {
    const trace = await getTrace(scope, traceId, { lock: true })
    if (trace.status === "dropped") return { traceId }
    const earlier = patchOf(trace)
    const patch = JSON.stringify({
      contexts: [...(earlier.contexts ?? []), ...(change.appendContexts ?? [])],
      metadata: { ...earlier.metadata, ...change.mergeMetadata },
      sessionId: change.setSessionId ?? earlier.sessionId,
      name: change.setName ?? earlier.name,
    } satisfies TracePatch)
    if (patch.length > MAX_PATCH_CHARS) {
      throw badRequest("A trace can take 8,000,000 characters of added contexts and metadata.")
    }
    await updateOwn(scope, "traces", { id: traceId })
      .set({ ...patchedColumns({ ...trace, patch }), patch, needsIndexing: 1, updatedAt: now() })
      .execute()
    return { traceId }
  })
}
