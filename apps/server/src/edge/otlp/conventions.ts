// What kind of span this is, and what it used, by the conventions of OpenTelemetry (`gen_ai.*`),
// OpenInference, the Vercel AI SDK (`ai.*`), OpenLLMetry (`traceloop.*`) and Langfuse.
import type { ModelUsage, SpanType } from "@bitfab/core"
import { specialTier } from "@bitfab/core/model"
import { asObject, asText } from "../../base/lib/json-values"
import { shortText } from "../../traces/ingestion/record-fields"
import { compact, parseEmbedded, type TraceFacts, toUsage } from "../import/foreign"
import type { Attributes } from "./attributes"

const KIND_KEYS = [
  "openinference.span.kind",
  "gen_ai.operation.name",
  "traceloop.span.kind",
  "langfuse.observation.type",
  "llm.request.type",
]
const KINDS: [SpanType, string[]][] = [
  ["llm", ["llm", "chat", "completion", "text_completion", "generate_content", "generation"]],
  ["llm", ["embedding", "embeddings"]],
  ["function", ["tool", "execute_tool"]],
  ["agent", ["agent", "invoke_agent", "create_agent", "workflow", "invoke_workflow"]],
  ["guardrail", ["guardrail"]],
]

const TOOL_NAME = ["gen_ai.tool.name", "tool.name", "ai.toolCall.name", "traceloop.entity.name"]
const MODEL = [
  "gen_ai.response.model",
  "llm.model_name",
  "ai.response.model",
  "gen_ai.request.model",
  "ai.model.id",
  "embedding.model_name",
  "langfuse.observation.model.name",
]
const PROVIDER = [
  "gen_ai.provider.name",
  "llm.provider",
  "gen_ai.system",
  "llm.system",
  "ai.model.provider",
]
const SERVICE_TIER = ["openai.response.service_tier", "gen_ai.openai.response.service_tier"]
/** Where conventions disagree, the last of these wins. */
const USAGE_PREFIXES = ["ai.usage.", "llm.token_count.", "gen_ai.usage."]
const SESSION = [
  "session.id",
  "gen_ai.conversation.id",
  "langfuse.session.id",
  "ai.telemetry.metadata.sessionId",
  "traceloop.association.properties.session_id",
]
const METADATA_PREFIXES = [
  "ai.telemetry.metadata.",
  "traceloop.association.properties.",
  "langfuse.trace.metadata.",
]

export function typeOfKind(kind: unknown): SpanType | undefined {
  const name = asText(kind)?.toLowerCase() ?? ""
  return KINDS.find(([, names]) => names.includes(name))?.[0]
}

/** The AI SDK wraps each request to a model, such as `ai.streamText.doStream`, in the call that made it. */
export function typeOfAiSdkOperation(operationId: unknown): SpanType | undefined {
  const operation = asText(operationId)
  if (!operation?.startsWith("ai.")) return undefined
  if (operation === "ai.toolCall") return "function"
  if (/\.do[A-Z]/.test(operation)) return "llm"
  return /^ai\.(generate|stream)/.test(operation) ? "agent" : "custom"
}

export function readUsage(attributes: Attributes): ModelUsage | undefined {
  const reports = [
    toUsage(parseEmbedded(attributes.get("langfuse.observation.usage_details"))),
    ...USAGE_PREFIXES.map((each) => toUsage(attributes.under(each), { inputIncludesCache: true })),
  ]
  const model = asText(attributes.get(...MODEL))
  const usage: ModelUsage = Object.assign(compact({ model }), ...reports)
  // One convention may count the reasoning that another leaves out.
  const outputs = reports.flatMap(({ outputTokens }) => outputTokens ?? [])
  if (outputs.length > 0) usage.outputTokens = Math.max(...outputs)
  if (Object.keys(usage).length === 0) return undefined
  const serviceTier = specialTier(asText(attributes.get(...SERVICE_TIER)) ?? undefined)
  return compact({ serviceTier, ...usage, provider: asText(attributes.get(...PROVIDER)) })
}

export function readType(attributes: Attributes, usage: ModelUsage | undefined): SpanType {
  const declared = [
    typeOfAiSdkOperation(attributes.get("ai.operationId")),
    ...KIND_KEYS.map((key) => typeOfKind(attributes.get(key))),
  ].find((type) => type !== undefined)
  if (declared) return declared
  if (attributes.get("gen_ai.tool.name", "ai.toolCall.name")) return "function"
  return usage?.model && !attributes.get("openinference.span.kind") ? "llm" : "custom"
}

/** A tool's span is named for the tool alone, which is how a mocked call finds it. */
export function readToolName(attributes: Attributes, spanName: string): string {
  return asText(attributes.get(...TOOL_NAME)) ?? spanName.replace(/^execute_tool /, "")
}

export function readTraceFacts(attributes: Attributes, resource: Attributes): TraceFacts {
  const custom = METADATA_PREFIXES.flatMap((prefix) => Object.entries(attributes.under(prefix)))
  return {
    name: shortText(attributes.get("langfuse.trace.name")),
    sessionId: shortText(attributes.get(...SESSION) ?? resource.get("session.id")),
    metadata: compact({
      "service.name": resource.get("service.name"),
      "service.version": resource.get("service.version"),
      environment: resource.get("deployment.environment.name", "deployment.environment"),
      userId: attributes.get("user.id", "langfuse.user.id"),
      ...asObject(parseEmbedded(attributes.get("metadata"))),
      ...Object.fromEntries(custom),
    }),
  }
}
