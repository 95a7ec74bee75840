import type { SpanHandle } from "@bitfab/core"
import type { IntegrationScope } from "@bitfab/core/integration"

export const INSTRUMENTATION = "openai-agents"

export type Scope = IntegrationScope

export const ENTRY_POINT = "wrapRun(agent, input) of the OpenAI Agents handler"

/** The spans of `wrapRun`. Calls beneath them are recorded and answered. */
export const wrappedRuns = new WeakMap<SpanHandle, Scope>()

/** Spans of a replay beneath which only a processor is watching. Calls there can only be stopped. */
export const observedRuns = new WeakMap<SpanHandle, Scope>()
