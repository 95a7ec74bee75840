import type { IntegrationScope } from "@bitfab/core/integration"

export const INSTRUMENTATION = "langgraph"

export type Scope = IntegrationScope
