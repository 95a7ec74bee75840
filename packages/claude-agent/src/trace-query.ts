import type { StartSpanOptions, UserValue } from "@bitfab/core"
import {
  type CallOutcome,
  fieldAt,
  hasInterceptor,
  isRootActive,
  listAt,
  type OpenCall,
  overrideMethods,
  replayChunks,
  type StreamEnd,
  tapAsyncIterable,
  textAt,
  traceAgent,
  traceCall,
} from "@bitfab/core/integration"
import { guardFreshStart, recordResume } from "./resume"
import { INSTRUMENTATION, type Scope } from "./scope"
import { Session } from "./session"
import { Transcript } from "./transcript"
import { watchUnseenTools } from "./unseen-tools"

export type Messages = AsyncIterable<unknown>

export interface TracedQuery {
  /** The root's arguments. */
  input: unknown[]
  /** The session span's own input, and whether a replay answers it. */
  span: StartSpanOptions
  /** Whether the query resumed a session. It is called once the query is over. */
  isResumed(): boolean
  /** Starts the query, or hands over one that has started. */
  start(session: Session): Messages
  onEnd?(): void
}

/**
 * Records a query as a root, which has its prompt and answer, above a `session` span, which has
 * all its messages and tokens. The executable makes the model calls, so they can only be answered
 * together, and a replay never answers a root.
 */
export function traceQuery(scope: Scope, query: TracedQuery): Messages {
  let endRoot: (outcome: CallOutcome) => void = () => {}
  return traceAgent<Messages>(scope.tracer, scope.traceFunctionKey, {
    input: query.input,
    instrumentation: INSTRUMENTATION,
    run: () => traceSession(scope, query, (outcome) => endRoot(outcome)),
    tap(messages, root) {
      endRoot = (outcome) => root.end(() => outcome)
      return messages
    },
  }) as Messages
}

function traceSession(
  scope: Scope,
  query: TracedQuery,
  endRoot: (outcome: CallOutcome) => void,
): Messages {
  let live: Messages | undefined
  let session: Session | undefined
  let stop = (): void => {}
  const isRoot = isRootActive()
  const messages = traceCall<Messages>(scope.tracer, scope.traceFunctionKey, {
    ...query.span,
    name: "session",
    type: "agent",
    kind: "async_generator",
    instrumentation: INSTRUMENTATION,
    run(span) {
      if (isRoot) guardFreshStart(scope)
      session = new Session(scope, span)
      live = query.start(session)
      return live
    },
    revive: (answer) => replayChunks(answer),
    tap(source, call) {
      const following = follow(scope, source, call, session, query, endRoot)
      stop = following.stop
      return following.messages
    },
  }) as Messages
  return messages === live
    ? live
    : asQuery(
        messages,
        () => live,
        () => stop(),
      )
}

/** Turns messages into spans as they are read. A mocked session has no `session`, and adds none. */
function follow(
  scope: Scope,
  source: Messages,
  call: OpenCall,
  session: Session | undefined,
  query: TracedQuery,
  endRoot: (outcome: CallOutcome) => void,
): { messages: Messages; stop(): void } {
  const transcript = new Transcript(session, query.input[0])
  const stopper = new AbortController()
  const describe = (end: StreamEnd<unknown>): CallOutcome => {
    transcript.close()
    session?.close()
    const isResumed = query.isResumed()
    query.onEnd?.()
    if (session && isResumed) call.span.run(() => recordResume(scope))
    if (session) for (const usage of transcript.usage(isResumed)) call.span.addUsage(usage)
    endRoot("error" in end ? { error: end.error } : transcript.outcome())
    return { kind: "async_generator" }
  }
  const tap = call.streamTap(describe, stopper.signal)
  const close = (): void => (source as { close?(): void }).close?.()
  const checkSeen =
    session && hasInterceptor() ? watchUnseenTools(scope, session, close) : undefined
  const onChunk = (message: unknown): void => {
    transcript.add(message)
    endRefusedTools(session, message)
    if (checkSeen) call.span.run(() => checkSeen(message))
  }
  return { messages: tapAsyncIterable(source, { ...tap, onChunk }), stop: () => stopper.abort() }
}

/** A tool that was refused permission has a result, but no hook after `PreToolUse`. */
function endRefusedTools(session: Session | undefined, message: unknown): void {
  for (const block of listAt(message, "message", "content")) {
    const id = textAt(block, "tool_use_id")
    if (id && fieldAt(block, "is_error")) session?.endTool(id, { error: fieldAt(block, "content") })
  }
}

/** The tapped messages, with the query's control methods. A mocked query has nothing to control. */
function asQuery(messages: Messages, live: () => UserValue, stop: () => void): Messages {
  const iterator = messages[Symbol.asyncIterator]()
  const members = {
    next: (value?: unknown) => iterator.next(value),
    // The query's own `return` also ends the executable while a read is still waiting on it.
    async return(value?: unknown) {
      await live()?.return?.(value)
      return iterator.return?.(value)
    },
    throw: (error?: unknown) => iterator.throw?.(error),
    [Symbol.asyncIterator]: () => iterator,
    [Symbol.asyncDispose]: () => members.return(),
    interrupt: async () => live()?.interrupt(),
    close() {
      live()?.close?.()
      stop()
    },
  }
  return overrideMethods(live() ?? messages, members)
}
