import type { MockSetting, UserValue } from "@bitfab/core"

/** The only variables that a stored function can read. */
export interface AllowedEnvVars {
  OPENAI_API_KEY?: string
}

export interface ProviderDefinition {
  provider: string
  apiKeyEnv: string
  models: { model: string; description: string }[]
}

/** A function as the server stores it. Without `id` there is none; `prompt` is BAML source. */
export interface StoredFunctionLookup {
  id?: string | null
  versionId?: string | null
  versionNumber?: number | null
  prompt?: string | null
  providers?: ProviderDefinition[]
}

export interface BamlExecutionResult<TResult = unknown> {
  result: TResult
  /** What BAML's collector saw, without headers. Null when a replay answered the call. */
  rawCollector: Record<string, unknown> | null
}

/** BAML's `Collector`. Cast it to that class for the full type. */
export interface BamlCollector {
  readonly last: UserValue
  readonly logs: UserValue[]
  readonly usage: UserValue
}

export interface BamlStreamLike<TPartial = unknown, TFinal = unknown>
  extends AsyncIterable<TPartial> {
  getFinalResponse(): Promise<TFinal>
  toStreamable(): ReadableStream<Uint8Array>
}

export interface WrapBAMLOptions {
  /** The span's name. Defaults to the BAML function's. */
  name?: string
  /** Answers the call from the recording in a replay. Defaults to false. */
  mockOnReplay?: MockSetting
  /** The same as `mockOnReplay`, under the name that the framework integrations use. */
  mockModelsOnReplay?: MockSetting
  /** Called after each call that reached BAML, failed ones too. What it throws is ignored. */
  onCollector?: (collector: UserValue) => unknown
}

interface Collected {
  /** The collector of the latest call to finish. It is null until then, or if BAML is not installed. */
  collector: BamlCollector | null
}

export type WrappedBamlFn<TArgs extends unknown[], TReturn> = Collected &
  ((...args: TArgs) => Promise<TReturn>)

export type WrappedBamlStreamFn<TArgs extends unknown[], TPartial, TFinal> = Collected &
  ((...args: TArgs) => BamlStreamLike<TPartial, TFinal>)

/** Takes a generated client's method, with the client first unless it was configured. */
export interface WrapBAML {
  <TArgs extends unknown[], TReturn>(
    method: (...args: TArgs) => Promise<TReturn>,
    options?: WrapBAMLOptions,
  ): WrappedBamlFn<TArgs, TReturn>
  <TArgs extends unknown[], TReturn>(
    bamlClient: unknown,
    method: (...args: TArgs) => Promise<TReturn>,
    options?: WrapBAMLOptions,
  ): WrappedBamlFn<TArgs, TReturn>
  <TArgs extends unknown[], TPartial, TFinal>(
    method: (...args: TArgs) => BamlStreamLike<TPartial, TFinal>,
    options?: WrapBAMLOptions,
  ): WrappedBamlStreamFn<TArgs, TPartial, TFinal>
  <TArgs extends unknown[], TPartial, TFinal>(
    bamlClient: unknown,
    method: (...args: TArgs) => BamlStreamLike<TPartial, TFinal>,
    options?: WrapBAMLOptions,
  ): WrappedBamlStreamFn<TArgs, TPartial, TFinal>
}
