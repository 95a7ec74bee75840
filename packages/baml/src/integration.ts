import { BitfabError, type IntegrationOptions, type Tracer, type UserValue } from "@bitfab/core"
import { checkOptions } from "@bitfab/core/integration"
import { runStoredFunction } from "./stored-function"
import type { AllowedEnvVars, BamlExecutionResult, StoredFunctionLookup, WrapBAML } from "./types"
import { type Scope, wrapBaml } from "./wrap-baml"

export interface BamlIntegrationOptions extends Pick<IntegrationOptions, "mockModelsOnReplay"> {
  /** The generated client, for the short form of `wrapBAML`. */
  bamlClient?: unknown
  envVars?: AllowedEnvVars
  /** Fetches a stored function for `call`. */
  lookupFunction?: (name: string) => Promise<StoredFunctionLookup>
}

const INTEGRATION_OPTIONS = ["bamlClient", "mockModelsOnReplay", "envVars", "lookupFunction"]
const WRAPPER_OPTIONS = ["name", "mockOnReplay", "mockModelsOnReplay", "onCollector"]

export class BitfabBamlIntegration {
  readonly #scope: Scope
  readonly #options: BamlIntegrationOptions

  /** With a key, a wrapped call outside any trace starts one. With no key, such a call is not recorded. */
  constructor(tracer: Tracer, traceFunctionKey?: string, options: BamlIntegrationOptions = {}) {
    checkOptions("The BAML integration", options, INTEGRATION_OPTIONS)
    this.#scope = { tracer, traceFunctionKey }
    this.#options = options
  }

  /** Records each call of a BAML function as an `llm` span, with its prompt and usage. */
  readonly wrapBAML: WrapBAML = (...args: UserValue[]): UserValue => {
    const { bamlClient, mockModelsOnReplay } = this.#options
    const isShortForm = typeof args[1] !== "function"
    const [client, method, options] = isShortForm ? [bamlClient, ...args] : args
    if (!client) {
      throw new BitfabError(
        "wrapBAML needs the generated client. Set bamlClient in the constructor, or pass it first: wrapBAML(b, b.Classify).",
      )
    }
    checkOptions("wrapBAML", options ?? {}, WRAPPER_OPTIONS)
    return wrapBaml(this.#scope, client, method, { mockModelsOnReplay, ...options })
  }

  /** Fetches the function that the server stores under `name`, and runs it in this process. */
  async call<TResult = unknown>(name: string, inputs?: Record<string, unknown>): Promise<TResult> {
    return (await this.execute<TResult>(name, inputs)).result
  }

  /** As `call`, with the rendered prompt, the raw response and the usage beside the result. */
  async execute<TResult = unknown>(
    name: string,
    inputs: Record<string, unknown> = {},
  ): Promise<BamlExecutionResult<TResult>> {
    const { lookupFunction, envVars, mockModelsOnReplay } = this.#options
    if (!lookupFunction) {
      throw new BitfabError(
        `Cannot fetch "${name}". Pass lookupFunction to BitfabBamlIntegration, or use Bitfab from @bitfab/sdk.`,
      )
    }
    const call = { name, stored: await lookupFunction(name), inputs, envVars, mockModelsOnReplay }
    return (await runStoredFunction(this.#scope.tracer, call)) as BamlExecutionResult<TResult>
  }
}
