import {
  BitfabError,
  getCurrentSpan,
  getCurrentTrace,
  type SpanHandle,
  type UserValue,
} from "@bitfab/core"
import {
  activeSpan,
  type CallOutcome,
  checkSettings,
  fieldAt,
  isWithinRun,
  isWithinSpan,
  listAt,
  mapPerConversation,
  markWrapper,
  nearestInSpan,
  overrideMethods,
  type TracedCall,
  textAt,
  toReadableStream,
  traceAgent,
} from "@bitfab/core/integration"
import { recordFinalState } from "./final-state"
import { MIDDLEWARE_NAME, toolsWithOtherHooks } from "./middleware"
import { recordThrow } from "./pauses"
import { revive } from "./revive"
import { host, type Listener, parentOfConfig } from "./runs"
import { INSTRUMENTATION, type Scope } from "./scope"
import { observeThread, originalSaver, watchSaver } from "./threads"
import type { Config } from "./types"
import { wrapTool } from "./wrap-tool"

type Graph = UserValue

const INSTRUMENTED = Symbol.for("bitfab.langgraph.instrumented")

/** Two integrations may instrument one graph. Its tools use the options of the one that started the run. */
const runScopes = new WeakMap<SpanHandle, Scope>()

/** A view of a graph or an agent whose every run is a trace, and whose tools can be answered. */
export function instrument(scope: Scope, handler: object, graph: Graph): Graph {
  if (typeof graph?.withConfig !== "function") {
    throw new BitfabError(
      "instrument() takes an agent, a compiled graph or another runnable. Call compile() on a StateGraph first.",
    )
  }
  return INSTRUMENTED in graph ? graph : view(scope, configure(graph, { callbacks: [handler] }))
}

/** An agent's `withConfig` builds it anew from its options, and so loses what was set later. */
function configure(graph: Graph, config: Config): Graph {
  const configured = graph.withConfig(config)
  for (const key of ["checkpointer", "store"]) if (graph[key]) configured[key] = graph[key]
  return configured
}

function view(scope: Scope, graph: Graph): Graph {
  wrapToolNodes(scope, graph, new Set())
  setCheckpointer(scope, graph, graph.checkpointer)
  const entry = (method: (...args: UserValue[]) => unknown): unknown =>
    markWrapper(method, method, scope.traceFunctionKey)
  const invoke = entry(async (input: unknown, config?: Config) =>
    traceAgent(
      scope.tracer,
      scope.traceFunctionKey,
      rootCall(scope, graph, input, config, {}, (...args) => graph.invoke(...args)),
    ),
  )
  // An agent has no `batch`, but its graph has, and that calls `invoke` for each input.
  const runnable = graph.batch ? graph : graph.graph
  const batch = (runnable.bound ?? runnable).batch.bind(overrideMethods(runnable, { invoke }))
  return overrideMethods(graph, {
    [INSTRUMENTED]: true,
    get checkpointer() {
      return originalSaver(graph.checkpointer)
    },
    set checkpointer(saver: unknown) {
      setCheckpointer(scope, graph, saver)
    },
    invoke,
    batch,
    stream: entry(async (input: unknown, config?: Config) =>
      traceStream(scope, graph, input, config, (...args) => graph.stream(...args)),
    ),
    streamEvents: entry((input: unknown, config?: Config, options?: unknown) => {
      const events = traceStream(scope, graph, input, config, (...args) =>
        graph.streamEvents(...args, options),
      )
      // Only version 3 of `streamEvents` returns a promise. The others return the stream itself.
      return events instanceof Promise && config?.version !== "v3" ? whenReady(events) : events
    }),
    withConfig: (config: Config) => view(scope, configure(graph, config)),
  })
}

/** `graph` is our own copy. A subgraph's `true` or `false` stays as it is. */
function setCheckpointer(scope: Scope, graph: Graph, saver: unknown): void {
  if (saver === undefined && graph.checkpointer === undefined) return
  const isSaver = typeof saver === "object" && saver !== null
  graph.checkpointer = isSaver ? watchSaver(scope, originalSaver(saver)) : saver
}

/** An agent of an older LangChain does not pass the checkpointer that it is given on to its graph. */
function hasUnwatchedSaver(graph: Graph): boolean {
  const { checkpointer } = graph.graph ?? graph
  return Boolean(checkpointer?.getTuple) && originalSaver(checkpointer) === checkpointer
}

/** The tools are replaced in place. Outside a trace they behave as they did. */
export function wrapToolNodes(scope: Scope, graph: Graph, seen: Set<unknown>): void {
  if (seen.has(graph)) return
  seen.add(graph)
  const scopeOfCall = (): Scope => nearestInSpan(runScopes) ?? scope
  const hasOtherHooks = listAt(graph, "options", "middleware").some(
    (middleware: UserValue) => middleware.wrapToolCall && middleware.name !== MIDDLEWARE_NAME,
  )
  for (const { runnable: node } of Object.values<UserValue>(graph?.builder?.nodes ?? {})) {
    if (!Array.isArray(node?.tools) || !node.runTool) wrapToolNodes(scope, node, seen)
    else {
      node.tools = node.tools.map((tool: unknown) => wrapTool(scopeOfCall, tool))
      if (hasOtherHooks) for (const tool of node.tools) toolsWithOtherHooks.add(tool)
    }
  }
}

type Start = (input: unknown, config: Config | undefined) => unknown

function rootCall(
  scope: Scope,
  graph: Graph,
  input: unknown,
  config: Config | undefined,
  listener: Listener,
  start: Start,
): TracedCall<unknown> {
  const isRoot = !isWithinSpan()
  return {
    name: textAt(config, "runName") ?? textAt(graph, "options", "name") ?? graph.name,
    parent: parentOfConfig(config),
    input: [input],
    instrumentation: INSTRUMENTATION,
    record: recordFinalState,
    recordError: recordThrow,
    run(span) {
      if (!span.recording) return start(input, config)
      host(listener)
      runScopes.set(activeSpan() ?? span, scope)
      const threadId = threadOf(config)
      if (isRoot && threadId !== undefined) getCurrentTrace().setSessionId(String(threadId))
      checkSettings(scope, settingsOf(config))
      if (hasUnwatchedSaver(graph)) observeThread(scope, threadId)
      if (!isWithinRun()) return start(input, config)
      return revive(input).then((revived) => start(revived, withThread(graph, config)))
    },
  }
}

const THREAD_KEY = /^(thread_id$|checkpoint_|__)/

function settingsOf(config: Config | undefined): Config {
  const keys = Object.keys(config?.configurable ?? {})
  const hasOwnKeys = keys.some((key) => !THREAD_KEY.test(key))
  return { context: config?.context, configurable: hasOwnKeys || undefined }
}

function threadOf(config: unknown): unknown {
  return fieldAt(config, "configurable", "thread_id")
}

const madeUpThreads = mapPerConversation<"id", string>()

/** A graph with a checkpointer needs a thread. A replay that names none gets one of its own. */
function withThread(graph: Graph, config: Config | undefined): Config | undefined {
  const hasThread = threadOf(config) ?? threadOf((graph.graph ?? graph).config)
  if (typeof graph.checkpointer !== "object" || hasThread !== undefined) return config
  const thread_id = madeUpThreads().get("id") ?? `bitfab-${getCurrentSpan().traceId}`
  madeUpThreads().set("id", thread_id)
  return { ...config, configurable: { ...(config?.configurable as object), thread_id } }
}

/** The root of a streamed run records the final state, whatever the stream's mode or encoding. */
function traceStream(
  scope: Scope,
  graph: Graph,
  input: unknown,
  config: Config | undefined,
  start: Start,
): unknown {
  const listener: Listener = {}
  const ended = new Promise<CallOutcome>((resolve) => {
    listener.onEnd = (output) => resolve(recordFinalState(output))
    listener.onError = (error) => resolve(recordThrow(error))
  })
  return traceAgent(scope.tracer, scope.traceFunctionKey, {
    ...rootCall(scope, graph, input, config, listener, start),
    tap(stream, call) {
      call.endAfter(ended, (outcome) => outcome)
      return stream
    },
  })
}

/** Returns a stream at once, which yields the real stream's events when that has started. */
function whenReady(events: Promise<UserValue>): unknown {
  events.catch(() => {})
  const iterator = (async function* () {
    yield* await events
  })()
  const next = iterator.next.bind(iterator)
  return Object.assign(toReadableStream(iterator), { next })
}
