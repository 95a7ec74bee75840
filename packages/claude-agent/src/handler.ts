import type { IntegrationOptions, SpanHandle, Tracer } from "@bitfab/core"
import {
  activeSpan,
  checkOptions,
  hasInterceptor,
  observedModelOptions,
  overrideMethods,
  textAt,
} from "@bitfab/core/integration"
import { withHooks } from "./hooks"
import { describeQuery, isWholeRequest, sessionPolicy } from "./query-request"
import { isResuming } from "./resume"
import type { Scope } from "./scope"
import { Session } from "./session"
import { type Messages, traceQuery } from "./trace-query"
import type { ClaudeQueryFunction, ClaudeResponseOptions } from "./types"

/** Caps the set of resumed ids, which would otherwise grow when queries never reach `wrapResponse`. */
const MAX_RESUMED = 10_000

/** Traces the Claude Agent SDK's queries. A replay answers in-process tools, and denies the rest. */
export class BitfabClaudeAgentHandler {
  readonly #scope: Scope
  /** The queries that `wrapResponse` is reading, by the session id that their hooks report. */
  readonly #sessions = new Map<string, Session>()
  /** The ids of resumed sessions, until `wrapResponse` has counted their tokens. */
  readonly #resumed = new Set<string>()
  readonly #looseSessions = new WeakMap<SpanHandle, Session>()

  constructor(tracer: Tracer, traceFunctionKey: string, options: IntegrationOptions = {}) {
    checkOptions("The Claude Agent handler", options)
    this.#scope = { tracer, traceFunctionKey, options }
  }

  /** Wraps the SDK's `query` function, so that each call is a trace whose input is the prompt. */
  wrapQuery<TQuery extends ClaudeQueryFunction>(query: TQuery): TQuery
  /** The same as `wrapResponse`. */
  wrapQuery<TMessages extends AsyncIterable<unknown>>(
    messages: TMessages,
    options?: ClaudeResponseOptions,
  ): TMessages
  wrapQuery(query: ClaudeQueryFunction | Messages, options?: ClaudeResponseOptions): unknown {
    if (typeof query !== "function") return this.wrapResponse(query, options)
    const scope = this.#scope
    return (params: Parameters<ClaudeQueryFunction>[0]): Messages =>
      traceQuery(scope, {
        input: [params.prompt],
        span: {
          input: [describeQuery(params)],
          mockOnReplay: sessionPolicy(scope),
          modelRequest:
            hasInterceptor() && isWholeRequest(scope, params) ? (sent) => sent : undefined,
        },
        isResumed: () => isResuming(params.options),
        start: (session) =>
          query({ ...params, options: withHooks(scope, params.options, () => session) }),
      })
  }

  /** A copy of a query's options whose hooks record its tools and guard them in a replay. */
  instrumentOptions<TOptions extends object>(options: TOptions): TOptions {
    const captured = activeSpan()
    const findSession = async (sessionId: string): Promise<Session> => {
      // The query's first message, which names its session, may be a few ticks behind its hook.
      if (!this.#sessions.has(sessionId)) await new Promise((resolve) => setTimeout(resolve))
      return this.#sessions.get(sessionId) ?? this.#looseSession(activeSpan() ?? captured)
    }
    const onPrompt = isResuming(options) ? this.#noteResumed.bind(this) : undefined
    return withHooks(this.#scope, options, findSession, onPrompt)
  }

  /** Records a query that has been started with `instrumentOptions`, as its messages are read. */
  wrapResponse<TMessages extends AsyncIterable<unknown>>(
    messages: TMessages,
    options: ClaudeResponseOptions = {},
  ): TMessages {
    checkOptions("wrapResponse", options, ["input"])
    const input = "input" in options ? [options.input] : []
    const { mockModelsOnReplay } = this.#scope.options
    const close = (messages as { close?(): void }).close
    let sessionId = ""
    const register = (session: Session) => (first: unknown) => {
      sessionId = textAt(first, "session_id") ?? ""
      if (sessionId) this.#sessions.set(sessionId, session)
    }
    try {
      return traceQuery(this.#scope, {
        input,
        span: { ...observedModelOptions("session", mockModelsOnReplay, "wrapQuery(query)"), input },
        isResumed: () => this.#resumed.delete(sessionId),
        start: (session) => (activeSpan() ? peek(messages, register(session)) : messages),
        onEnd: () => this.#sessions.delete(sessionId),
      }) as TMessages
    } catch (error) {
      // A replay refused the session, whose executable is already running.
      close?.call(messages)
      throw error
    }
  }

  #noteResumed(sessionId: string): void {
    this.#resumed.add(sessionId)
    const [oldest = ""] = this.#resumed
    if (this.#resumed.size > MAX_RESUMED) this.#resumed.delete(oldest)
  }

  /** The session of a query that was not passed to `wrapResponse`. Its tools become children of `span`. */
  #looseSession(span: SpanHandle | undefined): Session {
    const session = (span && this.#looseSessions.get(span)) ?? new Session(this.#scope, span)
    if (span) this.#looseSessions.set(span, session)
    return session
  }
}

/** Starts reading the first message at once, even if the app reads it much later. */
function peek(messages: Messages, onFirst: (message: unknown) => void): Messages {
  const iterator = messages[Symbol.asyncIterator]()
  let first: Promise<IteratorResult<unknown>> | undefined = iterator.next()
  first.then(
    ({ value }) => onFirst(value),
    () => {},
  )
  function next(): Promise<IteratorResult<unknown>> {
    const step = first ?? iterator.next()
    first = undefined
    return step
  }
  return overrideMethods(messages, {
    [Symbol.asyncIterator]: () => overrideMethods(iterator, { next }),
  })
}
