import type { IntegrationScope } from "@bitfab/core/integration"

export const INSTRUMENTATION = "claude-agent"

export type Scope = IntegrationScope
