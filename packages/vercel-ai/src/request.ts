import {
  type HostedWork,
  hostedWorkOf,
  listAt,
  runsInContainer,
  withoutCredentials,
} from "@bitfab/core/integration"
import { executesHere, type Tool } from "./tools"
import type { VercelCallParams } from "./types"

/** Tools that a provider defines but leaves to the app, by the part of their id after its name. */
const CLIENT_TOOL =
  /\.(apply_patch|bash|computer|custom|local_shell|memory|shell|text_editor|tool_search)/

/** A provider's tool counts as hosted unless it is known not to be. */
function hostedName(tool: Tool & { name: string }): string | undefined {
  if (tool.type !== "provider" || executesHere(tool)) return undefined
  return CLIENT_TOOL.test(tool.id ?? "") && !runsInContainer(tool.args) ? undefined : tool.name
}

export function hostedWork({ tools = [], providerOptions = {} }: VercelCallParams): HostedWork {
  const options = Object.assign({}, ...Object.values(providerOptions))
  const work = hostedWorkOf({ ...options, mcp_servers: options.mcpServers })
  return { ...work, tools: [...tools.map(hostedName), ...work.tools] }
}

/**
 * Describes a tool for the recording. The result is the same for a wrapped tool, so wrapping causes
 * no miss.
 */
export function describeTool(tool: object): object {
  const { providerOptions, args, ...rest } = tool as Tool
  return {
    ...rest,
    ...(Object.keys(providerOptions ?? {}).length > 0 && { providerOptions }),
    ...(args && { args: withoutCredentials(args) }),
  }
}

export function describeProviderOptions(byProvider: object): object {
  const described = Object.entries(byProvider).map(([provider, options]) => {
    const mcpServers = listAt(options, "mcpServers").map(withoutCredentials)
    return [provider, mcpServers.length > 0 ? { ...options, mcpServers } : options]
  })
  return Object.fromEntries(described)
}
