import type { MockSetting } from "@bitfab/core"
import {
  definedFields,
  fieldAt,
  isMarked,
  isRecord,
  modelPolicy,
  namedOnly,
  pickFields,
  textAt,
  toolPolicy,
  toPolicy,
} from "@bitfab/core/integration"
import { jsonSchemaOf } from "./json-schema"
import { inProcessTools } from "./mcp-tools"
import type { Scope } from "./scope"

interface Query {
  prompt: unknown
  options?: unknown
}

/** The options that shape a conversation. The rest hold credentials, callbacks and paths. */
const RECORDED_OPTIONS = [
  "model",
  "systemPrompt",
  "tools",
  "allowedTools",
  "disallowedTools",
  "permissionMode",
  "maxTurns",
  "outputFormat",
  "thinking",
  "effort",
]
const AGENT_FIELDS = ["description", "prompt", "tools", "model"]

/** These are recorded as details, which only `reuseModels` compares. */
const DETAILED_OPTIONS = [
  "agent",
  "betas",
  "fallbackModel",
  "includePartialMessages",
  "maxBudgetUsd",
  "maxThinkingTokens",
  "settingSources",
  "strictMcpConfig",
  "taskBudget",
  "toolAliases",
]

/** Options that decide how the executable runs, and not what the model is sent. */
const TRANSPORT_OPTIONS = [
  "abortController",
  "allowDangerouslySkipPermissions",
  "cwd",
  "debug",
  "debugFile",
  "env",
  "mcpServersDelivery",
  "pathToClaudeCodeExecutable",
  "persistSession",
  "sessionId",
  "spawnClaudeCodeProcess",
  "stderr",
]
const KNOWN_OPTIONS = [RECORDED_OPTIONS, DETAILED_OPTIONS, TRANSPORT_OPTIONS, "mcpServers"].flat()

function entriesAt(options: unknown, key: string): [string, unknown][] {
  return Object.entries(fieldAt(options, key) ?? {})
}

/** The `mockOnReplay` of a `session` span. As a read, a changed session is not listed as a new action. */
export function sessionPolicy({ options }: Scope): MockSetting | undefined {
  const setting = modelPolicy(options.mockModelsOnReplay, ["requestDetails"])
  const policy = toPolicy(setting)
  return !setting || policy.effect ? setting : { effect: "read", onMiss: "fail", ...policy }
}

/** The input of a query's `session` span. */
export function describeQuery({ prompt, options }: Query): object {
  const servers = entriesAt(options, "mcpServers")
  const tools = inProcessTools(fieldAt(options, "mcpServers")).map(([name, tool]) => ({
    name,
    description: tool.description,
    inputSchema: jsonSchemaOf(tool.inputSchema),
  }))
  const instructions = servers.map(
    ([, server]) => textAt(server, "instance", "server", "_instructions") ?? "",
  )
  return {
    prompt,
    ...pickFields(options, RECORDED_OPTIONS),
    mcpServers: servers.map(([name]) => name),
    agents: entriesAt(options, "agents").map(([name, agent]) => ({
      name,
      ...pickFields(agent, AGENT_FIELDS),
    })),
    requestDetails: { ...pickFields(options, DETAILED_OPTIONS), tools, instructions },
  }
}

/**
 * A session is reused whole, so nothing but its recorded input may decide how it goes: no settings
 * file, hook, subagent or outside server, and no tool that a replay would run.
 */
export function isWholeRequest(scope: Scope, { prompt, options }: Query): boolean {
  const servers = entriesAt(options, "mcpServers")
  const tools = inProcessTools(fieldAt(options, "mcpServers"))
  return (
    typeof prompt === "string" &&
    textAt(options, "model") !== undefined &&
    fieldAt(options, "settingSources", "length") === 0 &&
    Object.keys(definedFields(Object(options))).every((key) => KNOWN_OPTIONS.includes(key)) &&
    servers.every(([, server]) => fieldAt(server, "instance", "_registeredTools")) &&
    tools.every(([, tool]) => jsonSchemaOf(tool.inputSchema) !== undefined) &&
    runsNoTool(
      scope,
      tools.map(([name]) => name),
    )
  )
}

function runsNoTool({ options: { mockToolsOnReplay } }: Scope, inProcess: string[]): boolean {
  const named = isRecord(mockToolsOnReplay) ? Object.keys(mockToolsOnReplay) : ["*"]
  const isDenied = (name: string): boolean => {
    const setting = toolPolicy(namedOnly(mockToolsOnReplay), name)
    const { effect, onMiss } = toPolicy(setting)
    return isMarked(setting) && effect !== "read" && onMiss !== "live"
  }
  return (
    inProcess.every((name) => isMarked(toolPolicy(mockToolsOnReplay, name))) &&
    named.every((name) => inProcess.includes(name) || isDenied(name))
  )
}
