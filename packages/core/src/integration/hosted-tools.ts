import { hasInterceptor } from "../capture/intercept"
import { isRecord } from "../is-record"
import { fieldAt, listAt, textAt } from "./fields"
import { offerCall } from "./offer-call"
import { type IntegrationScope, namedOnly, observedToolOptions } from "./policy"
import { refuseState } from "./starting-state"

/** Why a replay does not send a request that uses each kind of state which a provider stores. */
const STORED_STATE = {
  conversation:
    "This model call would read and extend a conversation that its provider stores, which has " +
    "moved on since the original. Set mockModelsOnReplay, or replay in a copy of it.",
  container:
    "This model call would work in a container that its provider keeps from an earlier run. " +
    "Set mockModelsOnReplay, or replay with a new container.",
  prompt:
    "This model call uses a prompt that its provider stores, which may hold tools that the " +
    "provider runs. Set mockModelsOnReplay, or check that it holds none.",
}

/** What a request asks of its provider, beyond a reply. Stored state is given by its id. */
export interface HostedWork extends Partial<Record<keyof typeof STORED_STATE, string>> {
  /** The names of the tools that the provider would run itself. */
  tools: (string | undefined)[]
}

const HOSTED_TYPE =
  /^(mcp|web_search|web_fetch|file_search|code_interpreter|code_execution|image_generation)/

/** Where a request holds the credentials of an MCP server that the provider calls. */
const SERVER_CREDENTIALS = /^(headers|authorization(_?token)?)$/i

/** The name of a tool in OpenAI's or Anthropic's request format, if the provider runs it. */
function hostedToolName(tool: unknown): string | undefined {
  const type = textAt(tool, "type") ?? ""
  if (!HOSTED_TYPE.test(type) && !runsInContainer(tool)) return undefined
  const server = textAt(tool, "server_label") ?? textAt(tool, "mcp_server_name")
  return server ?? textAt(tool, "name") ?? type
}

/** Whether a shell tool is the provider's, and not the user's own. */
export function runsInContainer(tool: unknown): boolean {
  return textAt(tool, "environment", "type")?.startsWith("container") === true
}

/** Both providers also take tools in the middle of a conversation. */
function offeredTools(body: unknown): unknown[] {
  const blocks = listAt(body, "messages").flatMap((message) => listAt(message, "content"))
  return [
    ...[body, ...listAt(body, "input")].flatMap((holder) => listAt(holder, "tools")),
    ...blocks.map((block) => fieldAt(block, "tool", "definition")),
  ]
}

/** Reads a request body in OpenAI's or Anthropic's format. */
export function hostedWorkOf(body: unknown): HostedWork {
  const idOf = (name: string): string | undefined => textAt(body, name) ?? textAt(body, name, "id")
  return {
    tools: [
      ...offeredTools(body).map(hostedToolName),
      ...listAt(body, "mcp_servers").map((server) => textAt(server, "name")),
      fieldAt(body, "web_search_options") ? "web_search" : undefined,
    ],
    // A thread keeps the tools that it was created with, and a request that continues it lists none.
    conversation: idOf("conversation") ?? textAt(body, "thread", "previous_message_id"),
    container: idOf("container"),
    prompt: textAt(body, "prompt", "id"),
  }
}

/** A tool or an MCP server, without the credentials for that server. */
export function withoutCredentials<TServer>(server: TServer): TServer {
  if (!isRecord(server)) return server
  const kept = Object.entries(server).filter(([key]) => !SERVER_CREDENTIALS.test(key))
  return Object.fromEntries(kept) as TServer
}

/** A request body, or one of its input items, as it may be recorded. */
export function withoutServerCredentials<TBody>(body: TBody): TBody {
  const lists = { tools: withoutCredentials, mcp_servers: withoutCredentials }
  const cleaned = Object.entries({ ...lists, input: withoutServerCredentials })
    .filter(([key]) => listAt(body, key).length > 0)
    .map(([key, clean]) => [key, listAt(body, key).map((entry) => clean(entry))])
  return cleaned.length > 0 ? { ...body, ...Object.fromEntries(cleaned) } : body
}

/** Whether a request names a stored prompt but no version of it, so that its text may have changed. */
export function hasEditablePrompt(request: unknown): boolean {
  const prompt = fieldAt(request, "prompt")
  return isRecord(prompt) && !prompt.version
}

export function isHosted({ tools, ...state }: HostedWork): boolean {
  return [...tools, ...Object.values(state)].some(Boolean)
}

/** In a replay, throws before a live model call that could act at its provider. */
export async function guardHostedWork(scope: IntegrationScope, work: HostedWork): Promise<void> {
  if (!hasInterceptor()) return
  for (const [name, reason] of Object.entries(STORED_STATE)) {
    if (fieldAt(work, name)) refuseState(scope, name, reason)
  }
  const entryPoint = "mockModelsOnReplay (the provider runs this tool)"
  const mocking = namedOnly(scope.options.mockToolsOnReplay)
  for (const name of new Set(work.tools)) {
    if (name)
      await offerCall(scope.traceFunctionKey, observedToolOptions(name, mocking, entryPoint))
  }
}
