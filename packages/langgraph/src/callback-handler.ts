import {
  errorMessage,
  type IntegrationOptions,
  type SpanHandle,
  type StartSpanOptions,
  type Tracer,
} from "@bitfab/core"
import {
  activeSpan,
  type CallOutcome,
  checkOptions,
  delegationPolicy,
  fieldAt,
  guardHostedWork,
  hasInterceptor,
  listAt,
  observedModelOptions,
  observedToolOptions,
  openCall,
  parseIfJson,
  startAgentSpan,
  textAt,
  warnOnce,
} from "@bitfab/core/integration"
import { recordFinalState } from "./final-state"
import {
  hostedWork,
  MODEL_SPAN_NAME,
  modelInput,
  recordFailedReply,
  recordReply,
} from "./model-record"
import { recordThrow } from "./pauses"
import { claimHost, endRun, type Listener, parentWithin, type Run, runs } from "./runs"
import { INSTRUMENTATION, type Scope } from "./scope"
import { observeThread } from "./threads"
import type { ChainStart, Metadata, ModelStart, ToolStart } from "./types"
import { isDelegation, WRAPPED_TOOL } from "./wrap-tool"

const INTEGRATION = "the LangGraph integration's createAgent, middleware, instrument"
const PREBUILT_AGENTS = ["langchain_create_agent", "deepagents"]

function nameOf(serialized: unknown): string {
  return String(listAt(serialized, "id").at(-1))
}

/** A node that the user wrote. Those of a prebuilt agent only repeat its model and tool calls. */
function isOwnNode(name: string, tags: string[] = [], metadata: Metadata = {}): boolean {
  return (
    metadata.langgraph_node === name &&
    tags.some((tag) => tag.startsWith("graph:step:")) &&
    !tags.includes("langsmith:hidden") &&
    !PREBUILT_AGENTS.includes(metadata.ls_integration as string)
  )
}

/**
 * Records chains, graph nodes, models, tools and retrievers from LangChain's callbacks. It only
 * observes: in a replay it stops a tool before it runs, unless that tool may run live.
 */
export class BitfabLangGraphCallbackHandler {
  readonly name = "BitfabCallbackHandler"
  /** Without this, LangChain runs callbacks later, in the async context of some other run. */
  readonly awaitHandlers = true
  /** A callback can stop a tool only by throwing, and LangChain swallows the error unless this is set. */
  readonly raiseError = true
  readonly #scope: Scope

  constructor(tracer: Tracer, traceFunctionKey: string, options: IntegrationOptions = {}) {
    checkOptions("The LangGraph callback handler", options)
    this.#scope = { tracer, traceFunctionKey, options }
  }

  async handleChainStart(chain: unknown, input: unknown, ...start: ChainStart): Promise<void> {
    const [runId, parentRunId, tags, metadata, , name = nameOf(chain)] = start
    const { tracer, traceFunctionKey } = this.#scope
    const isGraph = textAt(chain, "id", 0) === "langgraph"
    const threadId = isGraph && !runs.has(parentRunId ?? "") ? metadata?.thread_id : undefined
    const span = this.#start(runId, parentRunId, (parent, parentRun) => {
      const options = { name, parent, input: [input], instrumentation: INSTRUMENTATION }
      if (!parentRun || (parentRun.isTool && isGraph)) {
        const agentName = parentRun ? textAt(metadata, "lc_agent_name") : undefined
        const named = { ...options, name: agentName ?? name }
        return recording(startAgentSpan(tracer, traceFunctionKey, named), recordFinalState)
      }
      return isOwnNode(name, tags, metadata) ? recording(this.#open(options)) : {}
    })
    if (threadId === undefined) return
    await guard(runId, span, () => span?.run(() => observeThread(this.#scope, threadId)))
  }

  async handleToolStart(tool: object, text: string, ...start: ToolStart): Promise<void> {
    const [runId, parentRunId, , , name = nameOf(tool)] = start
    const mocking = this.#scope.options.mockToolsOnReplay
    const span = this.#start(runId, parentRunId, (parent) => {
      if (WRAPPED_TOOL in tool) return { isTool: true }
      const input = parseIfJson(text)
      const options = observedToolOptions(name, mocking, `${INTEGRATION} or wrapTools`)
      if (isDelegation(name, input)) options.mockOnReplay = delegationPolicy(mocking, name)
      return { isTool: true, ...recording(this.#open({ ...options, parent, input: [input] })) }
    })
    await guard(runId, span, () => span?.intercept())
  }

  handleChatModelStart(_: unknown, prompts: unknown[], ...start: ModelStart): Promise<void> {
    return this.#startModel(prompts[0], start)
  }

  handleLLMStart(_: unknown, prompts: string[], ...start: ModelStart): Promise<void> {
    return this.#startModel(prompts[0], start)
  }

  handleRetrieverStart(retriever: unknown, query: string, ...start: ToolStart): void {
    const [runId, parentRunId, , , name = nameOf(retriever)] = start
    this.#start(runId, parentRunId, (parent) =>
      recording(this.#open({ name, parent, input: [query] })),
    )
  }

  handleLLMNewToken(token: string, _: unknown, runId: string, ...rest: unknown[]): void {
    // Some providers' tokens also carry pieces of tool calls.
    const text = textAt(rest, 2, "chunk", "message", "text") ?? token
    if (text) this.#own(runId)?.deltas?.push(text)
  }

  readonly handleChainEnd = this.#ending("onEnd")
  readonly handleToolEnd = this.#ending("onEnd")
  readonly handleLLMEnd = this.#ending("onEnd")
  readonly handleRetrieverEnd = this.#ending("onEnd")
  readonly handleChainError = this.#ending("onError")
  readonly handleToolError = this.#ending("onError")
  readonly handleLLMError = this.#ending("onError")
  readonly handleRetrieverError = this.#ending("onError")

  #ending(event: "onEnd" | "onError"): (value: unknown, runId: string) => void {
    return (value, runId) => {
      if (this.#own(runId)) endRun(runId, (run) => run[event]?.(value))
    }
  }

  #own(runId: string): Run | undefined {
    const run = runs.get(runId)
    return run?.owner === this ? run : undefined
  }

  #open(options: StartSpanOptions): SpanHandle {
    const { tracer, traceFunctionKey } = this.#scope
    return tracer.startSpan(traceFunctionKey, { instrumentation: INSTRUMENTATION, ...options })
  }

  async #startModel(prompt: unknown, start: ModelStart): Promise<void> {
    const [runId, parentRunId, extra, , labels] = start
    const parameters = extra?.invocation_params
    const span = this.#start(runId, parentRunId, (parent) => {
      const mocking = this.#scope.options.mockModelsOnReplay
      const opened = this.#open({
        ...observedModelOptions(MODEL_SPAN_NAME, mocking, `${INTEGRATION} or wrapModel`),
        parent,
        input: modelInput(prompt, parameters),
      })
      const deltas: string[] = []
      const describe = (result: unknown): CallOutcome => {
        const { message, text } = fieldAt(result, "generations", 0, 0) as Metadata
        return recordReply(message ?? { content: text, text }, { labels, parameters }, deltas)
      }
      return { deltas, ...recording(opened, describe, (error) => recordFailedReply(error, deltas)) }
    })
    await guard(runId, span, async () => {
      await span?.intercept()
      if (hasInterceptor()) await guardHostedWork(this.#scope, hostedWork(prompt, parameters))
    })
  }

  /** Registers a run, and returns its span if `begin` opened one. */
  #start(
    runId: string,
    parentRunId: string | undefined,
    begin: (parent: SpanHandle | undefined, parentRun: Run | undefined) => Partial<Run>,
  ): SpanHandle | undefined {
    if (runs.has(runId)) return undefined
    const ambient = activeSpan()
    const parentRun = runs.get(parentRunId ?? "")
    const parent = parentWithin(parentRunId)
    try {
      const begun: Partial<Run> = claimHost() ?? begin(parent, parentRun)
      runs.set(runId, { span: parent, ambient, owner: this, ...begun })
      return begun.span
    } catch (error) {
      // Our own error must not escape: with `raiseError` set, LangChain would throw it in the app.
      warnOnce("langchain-callback", `A LangChain run was not recorded: ${errorMessage(error)}`)
      return undefined
    }
  }
}

function recording(
  span: SpanHandle,
  describe: (output: unknown) => CallOutcome = (output) => ({ output }),
  describeError: (error: unknown) => CallOutcome = recordThrow,
): Listener & Pick<Run, "span"> {
  const call = openCall(span)
  return {
    span,
    onEnd: (output) => call.end(() => describe(output)),
    onError: (error) => call.end(() => describeError(error), { error }),
  }
}

/** LangChain sends no end event for a run whose start callback threw, so that run is ended here. */
async function guard(
  runId: string,
  span: SpanHandle | undefined,
  check: () => unknown,
): Promise<void> {
  if (!span) return
  try {
    await check()
  } catch (error) {
    endRun(runId, (run) => run.onError?.(error))
    throw error
  }
}
