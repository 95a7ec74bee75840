import type { IntegrationOptions, Tracer, UserFunction } from "@bitfab/core"
import { checkOptions, traceRoot } from "@bitfab/core/integration"
import { watchApprovals } from "./approvals"
import { createMiddleware } from "./middleware"
import { followStreamedRun, recordRun } from "./run"
import { INSTRUMENTATION, type Scope } from "./scope"
import { wrapTool } from "./tools"
import type { BitfabLanguageModelMiddleware } from "./types"

/** Traces the AI SDK's model calls and tools under one trace function key. */
export class BitfabVercelAiHandler {
  /** Records each model call as an `llm` span. In a replay it stops tools that are not wrapped. */
  readonly middleware: BitfabLanguageModelMiddleware
  readonly #scope: Scope

  constructor(tracer: Tracer, traceFunctionKey: string, options: IntegrationOptions = {}) {
    checkOptions("The Vercel AI handler", options)
    this.#scope = { tracer, traceFunctionKey, options }
    this.middleware = createMiddleware(this.#scope)
    watchApprovals(this.#scope)
  }

  /** Copies of the tools whose calls are recorded, and answered from the recording in a replay. */
  wrapTools<TTools extends Record<string, object>>(tools: TTools): TTools {
    const wrapped = Object.entries(tools).map(([name, tool]) => [
      name,
      wrapTool(this.#scope, name, tool),
    ])
    return Object.fromEntries(wrapped)
  }

  /**
   * Makes `run` the replayable root of a trace. If it returns the result of `generateText` or
   * `streamText`, the root records `{ text, toolCalls, finishReason }` once the last step is over.
   */
  wrapRun<TRun extends UserFunction>(run: TRun, options: { name?: string } = {}): TRun {
    checkOptions("wrapRun", options, ["name"])
    return traceRoot(this.#scope.tracer, this.#scope.traceFunctionKey, run, {
      name: options.name,
      instrumentation: INSTRUMENTATION,
      record: recordRun,
      tap: followStreamedRun,
    })
  }
}
