import type { CurrentSpan, CurrentTrace } from "../types/span"
import { getContext } from "./context"
import type { Span } from "./span"

/** The innermost active span. Outside one, its ids are `""` and its methods do nothing. */
export function getCurrentSpan(): CurrentSpan {
  const span = getContext()?.span
  return {
    id: span?.id ?? "",
    traceId: span?.traceId ?? "",
    addContext: (context) => span?.addContext(context),
    setPrompt: (prompt) => span?.setPrompt(prompt),
  }
}

/** The active trace. Outside one, its methods do nothing. */
export function getCurrentTrace(): CurrentTrace {
  const trace = getContext()?.trace
  return {
    setSessionId: (sessionId) => trace?.setSessionId(sessionId),
    setName: (name) => trace?.setName(name),
    setMetadata: (metadata) => trace?.setMetadata(metadata),
    addContext: (context) => trace?.addContext(context),
    drop: () => trace?.drop(),
  }
}

export function activeSpan(): Span | undefined {
  return getContext()?.span
}

export function isWithinSpan(): boolean {
  return getContext()?.span !== undefined
}

/** The `attachment` of the run that this code is part of. */
export function getRunAttachment(): unknown {
  return getContext()?.trace.run?.options.attachment
}
