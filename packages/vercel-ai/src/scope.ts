import type { IntegrationScope } from "@bitfab/core/integration"

export const INSTRUMENTATION = "vercel-ai"

export type Scope = IntegrationScope
