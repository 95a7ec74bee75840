import type { Tracer } from "@bitfab/core"
import { checkOptions } from "@bitfab/core/integration"
import { BitfabLangGraphCallbackHandler } from "./callback-handler"
import { createDeepAgent } from "./deep-agent"
import { instrument } from "./instrument"
import { load } from "./load"
import { createMiddleware, createPassingMiddleware, withoutBitfab } from "./middleware"
import type { Scope } from "./scope"
import type {
  AgentParams,
  BitfabAgentMiddleware,
  BitfabLangGraphAgent,
  LangGraphIntegrationOptions,
} from "./types"
import { wrapModel } from "./wrap-model"
import { wrapTool } from "./wrap-tool"

/** Traces LangChain agents and LangGraph graphs, and answers their tools in a replay. */
export class BitfabLangGraphIntegration {
  /** Makes an agent's model and tool calls mockable. List it last. */
  readonly middleware: BitfabAgentMiddleware
  readonly #scope: Scope
  readonly #handler: BitfabLangGraphCallbackHandler

  constructor(tracer: Tracer, traceFunctionKey: string, options: LangGraphIntegrationOptions = {}) {
    checkOptions("The LangGraph integration", options)
    this.#scope = { tracer, traceFunctionKey, options }
    this.#handler = new BitfabLangGraphCallbackHandler(tracer, traceFunctionKey, options)
    this.middleware = createMiddleware(this.#scope)
  }

  /**
   * Makes each run of an agent or a compiled graph a replayable trace. The tools of its ToolNodes
   * become mockable, and a replay stops any other tool that it reaches.
   */
  instrument<TGraph>(graph: TGraph): TGraph {
    return instrument(this.#scope, this.#handler, graph)
  }

  /** `createAgent` from `langchain`, with the middleware, instrumented. */
  async createAgent<TAgent = BitfabLangGraphAgent>(params: AgentParams): Promise<TAgent> {
    const { createAgent } = await load("langchain")
    const own = withoutBitfab(params.middleware)
    const ours = createPassingMiddleware(this.#scope)
    // The first `wrapToolCall` would change how the agent treats errors, and `instrument` reaches
    // every tool of an agent that has none.
    const hasHook = own.some((middleware) => middleware.wrapToolCall)
    const middleware = [...own, hasHook ? ours : { ...ours, wrapToolCall: undefined }]
    return this.instrument(createAgent({ ...params, middleware }))
  }

  /** `createDeepAgent` from `deepagents`, with the middleware in every subagent, instrumented. */
  async createDeepAgent<TAgent = BitfabLangGraphAgent>(params: AgentParams = {}): Promise<TAgent> {
    return this.instrument((await createDeepAgent(this.#scope, params)) as TAgent)
  }

  /** Mockable copies of tools that your own code calls, outside any ToolNode. */
  wrapTools<TTools extends readonly object[]>(tools: TTools): TTools {
    return tools.map((tool) => wrapTool(() => this.#scope, tool)) as readonly object[] as TTools
  }

  /** A mockable view of a chat model that your own code calls, in a raw graph's node for one. */
  wrapModel<TModel extends object>(model: TModel): TModel {
    return wrapModel(this.#scope, model)
  }
}
