// The values of api are named, because it also exports what the other packages share.
export type * from "@bitfab/api"
export {
  AssertionGenerationError,
  AssertionGenerationTimeoutError,
  BitfabApi,
  CategoriesClient,
  DatasetsClient,
  ExperimentsClient,
  GraderRerunError,
  GraderRerunTimeoutError,
  GradersClient,
  HttpClient,
  OrganizationMembersClient,
  SpansClient,
  TracesClient,
  VerdictsClient,
} from "@bitfab/api"
export * from "@bitfab/baml"
export * from "@bitfab/claude-agent"
export * from "@bitfab/core"
export * from "@bitfab/langgraph"
export * from "@bitfab/openai-agents"
export * from "@bitfab/replay"
export * from "@bitfab/rivet"
export * from "@bitfab/vercel-ai"
export * from "./bitfab"
export * from "./bitfab-function"
export type { DetachedTrace } from "./detached-trace"
