import {
  type CallOutcome,
  fieldAt,
  hasInterceptor,
  listAt,
  mapPerTrace,
  type OpenCall,
  textAt,
} from "@bitfab/core/integration"

/** For each trace, the error of its latest streamed model call, if that failed. */
const latestStream = mapPerTrace<"error", unknown>()

/**
 * The SDK hands a stream's error to `onError`, and its steps may then look complete. Call this as a
 * model's stream starts, and give any error to the function that it returns.
 */
export function watchStreamFailure(signal: AbortSignal | undefined): (error: unknown) => void {
  const latest = latestStream()
  latest.clear()
  return (error) => void (signal?.aborted || latest.set("error", error))
}

/** A `generateText` result holds every request and response, so the root span records only a summary. */
export function recordRun(result: unknown): CallOutcome {
  const isGenerated = isInstanceWith(result, "steps") && "finishReason" in result
  return isGenerated ? summarize(listAt(result, "steps")) : {}
}

/** Keeps the root of a `streamText` result open until its last step. */
export function followStreamedRun<TResult>(result: TResult, call: OpenCall): TResult | undefined {
  if (!isInstanceWith(result, "consumeStream") || !("steps" in result)) return undefined
  // The `steps` getter drains the stream, which would run tools that the app had walked away from.
  // In a replay nothing else reads the stream, so the getter is used there.
  const unread = hasInterceptor() ? undefined : fieldAt(result, "_steps", "promise")
  const failure = call.span.run(latestStream)
  call.endAfter(Promise.resolve(unread ?? result.steps), (steps) => ({
    ...summarize(listAt(steps)),
    ...Object.fromEntries(failure),
  }))
  return result
}

function summarize(steps: unknown[]): CallOutcome {
  const last = steps.at(-1)
  const toolCalls = steps
    .flatMap((step) => listAt(step, "toolCalls"))
    .map((call) => ({ toolName: fieldAt(call, "toolName"), input: fieldAt(call, "input") }))
  return {
    output: { text: textAt(last, "text"), toolCalls, finishReason: textAt(last, "finishReason") },
    summary: true,
  }
}

function isInstanceWith(value: unknown, member: string): value is object {
  if (typeof value !== "object" || value === null) return false
  return member in value && Object.getPrototypeOf(value) !== Object.prototype
}
