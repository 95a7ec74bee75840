import type { ToolMocking } from "../integration/policy"
import type { MockSetting, UserFunction } from "../types/span"

interface ProviderOptions {
  /** The span's name. Defaults to the method's. */
  name?: string
  /** Answers the call from the recording in a replay. Defaults to false. */
  mockOnReplay?: MockSetting
  /** The same as `mockOnReplay`, under the name that the framework integrations use. */
  mockModelsOnReplay?: MockSetting
  /** A replay stops a live call that offers a tool which the provider runs, unless this lets it. */
  mockToolsOnReplay?: ToolMocking
}

export interface WrapAnthropicOptions<TResponse = unknown> extends ProviderOptions {
  /** Called after each successful call, traced or not. What it throws is ignored. */
  onResponse?: (response: TResponse) => unknown
}

export type WrapOpenAIOptions<TResponse = unknown> = WrapAnthropicOptions<TResponse>
export type WrapOpenRouterOptions<TResponse = unknown> = WrapAnthropicOptions<TResponse>
export type WrapOpenAIResponsesOptions<TResponse = unknown> = WrapAnthropicOptions<TResponse>

export interface WrapJevOptions<TReply = unknown> extends ProviderOptions {
  /** Called after each successful call, traced or not. What it throws is ignored. */
  onReply?: (reply: TReply) => unknown
}

interface OptionsByObserver<TReply> {
  onResponse: WrapAnthropicOptions<TReply>
  onReply: WrapJevOptions<TReply>
}

/** A method that returns a promise keeps its own type, overloads and promise helpers included. */
export interface WrapProvider<TObserver extends "onResponse" | "onReply" = "onResponse"> {
  <TMethod extends UserFunction<Promise<unknown>>>(
    method: TMethod,
    options?: OptionsByObserver<Awaited<ReturnType<TMethod>>>[TObserver],
  ): TMethod
  <TArgs extends unknown[], TReply>(
    method: (...args: TArgs) => TReply | Promise<TReply>,
    options?: OptionsByObserver<TReply>[TObserver],
  ): (...args: TArgs) => Promise<TReply>
}

/** Inside a trace, each call of a wrapped method is one `llm` span. Outside, it passes through. */
export interface ProviderWrappers {
  /** For `anthropic.messages.create.bind(anthropic.messages)`. */
  readonly wrapAnthropic: WrapProvider
  /** For `openai.chat.completions.create.bind(openai.chat.completions)`. */
  readonly wrapOpenAI: WrapProvider
  /** The same as `wrapOpenAI`, for a client whose base URL is OpenRouter's. */
  readonly wrapOpenRouter: WrapProvider
  /** For `openai.responses.create.bind(openai.responses)`. */
  readonly wrapOpenAIResponses: WrapProvider
  /** For `jev.systemOne.bind(jev)`. */
  readonly wrapJev: WrapProvider<"onReply">
}
