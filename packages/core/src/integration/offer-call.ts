import { offerWithoutSpan } from "../capture/intercept"
import { isMarked } from "../capture/mock-policy"
import { BitfabError } from "../errors/bitfab-error"
import type { Interception } from "../types/interceptor"
import type { StartSpanOptions } from "../types/tracer"

export type OfferedCall = StartSpanOptions & { name: string; unanswerable: string }

/** Lets a replay stop a call that has no span of its own. It throws if the call may not run. */
export function offerCall(traceFunctionKey: string, call: OfferedCall): Interception {
  const { name, type = "function", input = [], mockOnReplay, unanswerable, tool } = call
  return offerWithoutSpan({
    traceFunctionKey,
    name,
    type,
    args: input,
    mockOnReplay,
    unanswerable,
    tool,
  })
}

/** Like `offerCall`, but synchronous. If an async override would have to decide, a mocked call is stopped. */
export function stopUnlessLive(traceFunctionKey: string, call: OfferedCall): void {
  const decision = offerCall(traceFunctionKey, call)
  if (!(decision instanceof Promise)) return
  decision.catch(() => {})
  if (isMarked(call.mockOnReplay))
    throw new BitfabError(`"${call.name}" was not run. ${call.unanswerable}`)
}
