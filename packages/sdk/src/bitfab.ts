import {
  BitfabApi,
  type CapturedSpan,
  type CategoriesClient,
  type DatasetsClient,
  type ExperimentsClient,
  type GradersClient,
  type HttpClient,
  type OrganizationMembersClient,
  type SpanLookup,
  type SpansClient,
  type TracesClient,
  type VerdictsClient,
} from "@bitfab/api"
import { type AllowedEnvVars, BitfabBamlIntegration, type WrapBAML } from "@bitfab/baml"
import { BitfabClaudeAgentHandler } from "@bitfab/claude-agent"
import type { IntegrationOptions, TracerConfig, UserFunction } from "@bitfab/core"
import { BitfabTracer } from "@bitfab/core/integration"
import {
  BitfabLangGraphCallbackHandler,
  BitfabLangGraphIntegration,
  type LangGraphIntegrationOptions,
} from "@bitfab/langgraph"
import { BitfabOpenAIAgentHandler, BitfabOpenAITracingProcessor } from "@bitfab/openai-agents"
import {
  clearMockOverrides,
  type GateOptions,
  type GateResult,
  gate,
  type MockOverride,
  type MockOverrideInput,
  type MockOverrideResolver,
  type MockValue,
  type NodeMatcher,
  type ReplayOptions,
  type ReplayResult,
  type ReseedResult,
  registerMockOverride,
  replay,
  reseedTrace,
  type SeedCaseOptions,
  type SeedRunOptions,
  seedTrace,
} from "@bitfab/replay"
import { BitfabRivetIntegration, type RivetIntegrationOptions } from "@bitfab/rivet"
import { type BitfabLanguageModelMiddleware, BitfabVercelAiHandler } from "@bitfab/vercel-ai"
import { BitfabFunction } from "./bitfab-function"
import { type DetachedTrace, detachedTrace } from "./detached-trace"

export interface BitfabConfig extends TracerConfig {
  /** The generated BAML client, for the short form of `wrapBAML`. */
  bamlClient?: unknown
  /** The variables that `call` gives to a stored function. */
  envVars?: AllowedEnvVars
}

/** A tracer that also replays, calls the REST API and makes the framework integrations. */
export class Bitfab extends BitfabTracer {
  readonly http: HttpClient
  readonly categories: CategoriesClient
  readonly datasets: DatasetsClient
  readonly experiments: ExperimentsClient
  readonly graders: GradersClient
  readonly organizationMembers: OrganizationMembersClient
  readonly spans: SpansClient
  readonly traces: TracesClient
  readonly verdicts: VerdictsClient
  readonly wrapBAML: WrapBAML
  readonly #baml: BitfabBamlIntegration

  constructor(config: BitfabConfig = {}) {
    super(config)
    const api = new BitfabApi({ connection: this.connection })
    this.http = api.http
    this.categories = api.categories
    this.datasets = api.datasets
    this.experiments = api.experiments
    this.graders = api.graders
    this.organizationMembers = api.organizationMembers
    this.spans = api.spans
    this.traces = api.traces
    this.verdicts = api.verdicts
    this.#baml = new BitfabBamlIntegration(this, undefined, {
      bamlClient: config.bamlClient,
      envVars: config.envVars,
      lookupFunction: (name) => api.http.request("POST /functions/lookup", { name }),
    })
    this.wrapBAML = this.#baml.wrapBAML
  }

  /** The same methods, with this trace function key filled in. */
  getFunction(traceFunctionKey: string): BitfabFunction {
    return new BitfabFunction(this, traceFunctionKey)
  }

  /** A handle that changes a stored trace, from any process and at any later time. */
  getTrace(traceId: string): DetachedTrace {
    return detachedTrace(this, this.http, traceId)
  }

  getTraceSpan(traceId: string, lookup: SpanLookup): Promise<CapturedSpan | null> {
    return this.spans.find(traceId, lookup)
  }

  getSpan(spanId: string): Promise<CapturedSpan | null> {
    return this.spans.get(spanId)
  }

  /** Runs `fn` on the inputs of recorded traces, with mocked calls answered from each recording. */
  replay<TReturn>(
    traceFunctionKey: string,
    fn: UserFunction<TReturn | Promise<TReturn>>,
    options?: ReplayOptions,
  ): Promise<ReplayResult<TReturn>> {
    return replay(this, traceFunctionKey, fn, options)
  }

  /** Waits for a replay's verdicts, and gives the gate's decision with each item's verdicts. */
  gate<TReturn>(
    result: ReplayResult<TReturn>,
    options?: GateOptions,
  ): Promise<GateResult<TReturn>> {
    return gate(this, result, options)
  }

  /** Stores a case as a trace without running anything. It is sent in the background. */
  seedTrace(traceFunctionKey: string, options: SeedCaseOptions): string
  /** Runs `fn` once, with nothing mocked, and stores the run. */
  seedTrace<TArgs extends unknown[], TReturn>(
    traceFunctionKey: string,
    fn: (...args: TArgs) => TReturn,
    options?: SeedRunOptions<TArgs>,
  ): Promise<string>
  seedTrace(...args: unknown[]): string | Promise<string> {
    return Reflect.apply(seedTrace, undefined, [this, ...args])
  }

  /** Runs a trace's inputs again, with nothing mocked. The new run takes over the trace's id. */
  reseedTrace(
    traceFunctionKey: string,
    fn: UserFunction,
    options: { traceId: string },
  ): Promise<ReseedResult> {
    return reseedTrace(this, traceFunctionKey, fn, options)
  }

  /** Adds an override to every replay that this client starts from now on. */
  registerMockOverride(override: MockOverride): void
  registerMockOverride(resolver: MockOverrideResolver): void
  registerMockOverride(match: NodeMatcher, value: MockValue): void
  registerMockOverride(traceFunctionKey: string, override: MockOverrideInput): void
  registerMockOverride(...args: unknown[]): void {
    Reflect.apply(registerMockOverride, undefined, [this, ...args])
  }

  clearMockOverrides(): void {
    clearMockOverrides(this)
  }

  /** Fetches the BAML function that the server stores under this name, and runs it here. */
  call<T = unknown>(methodName: string, inputs?: Record<string, unknown>): Promise<T> {
    return this.#baml.call(methodName, inputs)
  }

  getVercelAiHandler(
    traceFunctionKey: string,
    options?: IntegrationOptions,
  ): BitfabVercelAiHandler {
    return new BitfabVercelAiHandler(this, traceFunctionKey, options)
  }

  getVercelAiMiddleware(
    traceFunctionKey: string,
    options?: IntegrationOptions,
  ): BitfabLanguageModelMiddleware {
    return this.getVercelAiHandler(traceFunctionKey, options).middleware
  }

  getLangGraphIntegration(
    traceFunctionKey: string,
    options?: LangGraphIntegrationOptions,
  ): BitfabLangGraphIntegration {
    return new BitfabLangGraphIntegration(this, traceFunctionKey, options)
  }

  getDeepAgentsIntegration(
    traceFunctionKey: string,
    options?: LangGraphIntegrationOptions,
  ): BitfabLangGraphIntegration {
    return this.getLangGraphIntegration(traceFunctionKey, options)
  }

  getLangGraphCallbackHandler(
    traceFunctionKey: string,
    options?: IntegrationOptions,
  ): BitfabLangGraphCallbackHandler {
    return new BitfabLangGraphCallbackHandler(this, traceFunctionKey, options)
  }

  getLangChainCallbackHandler(
    traceFunctionKey: string,
    options?: IntegrationOptions,
  ): BitfabLangGraphCallbackHandler {
    return this.getLangGraphCallbackHandler(traceFunctionKey, options)
  }

  getOpenAiAgentHandler(
    traceFunctionKey: string,
    options?: IntegrationOptions,
  ): BitfabOpenAIAgentHandler {
    return new BitfabOpenAIAgentHandler(this, traceFunctionKey, options)
  }

  /** Without a key, each trace is filed under its workflow's name. */
  getOpenAiTracingProcessor(
    keyOrOptions?: string | IntegrationOptions,
    options?: IntegrationOptions,
  ): BitfabOpenAITracingProcessor {
    return new BitfabOpenAITracingProcessor(this, keyOrOptions, options)
  }

  getClaudeAgentHandler(
    traceFunctionKey: string,
    options?: IntegrationOptions,
  ): BitfabClaudeAgentHandler {
    return new BitfabClaudeAgentHandler(this, traceFunctionKey, options)
  }

  getRivetIntegration(
    traceFunctionKey: string,
    options?: RivetIntegrationOptions,
  ): BitfabRivetIntegration {
    return new BitfabRivetIntegration(this, traceFunctionKey, options)
  }
}
