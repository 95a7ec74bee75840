import type { HttpClient, RouteInput } from "@bitfab/api"
import { BitfabError, type Tracer } from "@bitfab/core"
import { isWithinSpan } from "@bitfab/core/integration"

type Fields = Record<string, unknown>
type Patch = Omit<RouteInput<"PATCH /traces/:traceId">, "traceId">

/** Each method resolves once the server has applied the change. */
export interface DetachedTrace {
  readonly traceId: string
  addContext(context: Fields): Promise<void>
  /** Merges into the trace's metadata. */
  setMetadata(metadata: Fields): Promise<void>
  setSessionId(sessionId: string): Promise<void>
  setName(name: string): Promise<void>
}

const PATCH_TIMEOUT_MS = 10_000
const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i

export function detachedTrace(tracer: Tracer, http: HttpClient, traceId: string): DetachedTrace {
  const send = (patch: Patch): Promise<unknown> =>
    http.request("PATCH /traces/:traceId", { ...patch, traceId }, { timeoutMs: PATCH_TIMEOUT_MS })

  async function apply(patch: Patch): Promise<void> {
    // With capture off, a span is active only inside a replay or a seeded run.
    if (!tracer.captureEnabled && !isWithinSpan()) return
    if (!UUID.test(traceId)) throw new BitfabError(`A trace id is a UUID, and "${traceId}" is not.`)
    await send(patch).catch(async (error: BitfabError) => {
      // A trace that this process has just recorded may still be in its queue.
      if (error.status !== 404) throw error
      await tracer.flush(PATCH_TIMEOUT_MS)
      return send(patch)
    })
  }

  const masked = <T>(value: T): T => tracer.codec.encode(value).json as T
  return {
    traceId,
    addContext: (context) => apply({ appendContexts: [masked(context)] }),
    setMetadata: (metadata) => apply({ mergeMetadata: masked(metadata) }),
    setSessionId: (sessionId) => apply({ setSessionId: masked(sessionId) }),
    setName: (name) => apply({ setName: masked(name) }),
  }
}
