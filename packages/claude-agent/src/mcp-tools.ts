import type { SpanHandle, UserFunction } from "@bitfab/core"
import {
  activeSpan,
  fieldAt,
  hasInterceptor,
  textAt,
  toolPolicy,
  traceCall,
} from "@bitfab/core/integration"
import { INSTRUMENTATION, type Scope } from "./scope"

/** What the `PreToolUse` hook knew about a call, kept until the tool's handler receives that call. */
interface Announcement {
  scope: Scope
  name: string
  parent: SpanHandle | undefined
}

/** An in-process tool whose handler has been wrapped. */
interface McpTool {
  /** Keyed by tool use id. An entry is removed when its call arrives or its query ends. */
  announced: Map<string, Announcement>
}

interface RegisteredTool {
  handler: UserFunction
  description?: string
  inputSchema?: unknown
  outputSchema?: unknown
}

const wrappedHandlers = new WeakMap<UserFunction, McpTool>()

/** The name by which the model, hooks and `allowedTools` know a server's tool. */
function qualifiedName(server: string, tool: string): string {
  return `mcp__${server}__${tool}`.replace(/[^\w-]/g, "_")
}

/** The tools of in-process servers, by name. The MCP library keeps them in a private field. */
export function inProcessTools(servers: unknown): [string, RegisteredTool][] {
  return Object.entries(servers ?? {}).flatMap(([server, config]) =>
    Object.entries<RegisteredTool>(Object(fieldAt(config, "instance", "_registeredTools")))
      .filter(([, tool]) => typeof tool.handler === "function")
      .map(([name, tool]): [string, RegisteredTool] => [qualifiedName(server, name), tool]),
  )
}

/**
 * Wraps the handlers of in-process servers, in place, and returns them by name. A tool that this
 * does not find counts as one that the executable runs, which a replay denies.
 */
export function wrapMcpTools(scope: Scope, servers: unknown): Map<string, McpTool> {
  return new Map(
    inProcessTools(servers).map(([name, tool]) => [
      name,
      wrappedHandlers.get(tool.handler) ?? wrapHandler(scope, name, tool),
    ]),
  )
}

function standIn(): object {
  return { content: [{ type: "text", text: JSON.stringify({ ok: true }) }] }
}

function wrapHandler(scope: Scope, name: string, registered: RegisteredTool): McpTool {
  const { handler } = registered
  const tool: McpTool = { announced: new Map() }
  registered.handler = async (...args) => {
    const call = claim(tool, args.at(-1)) ?? { scope, name, parent: undefined }
    return traceCall(call.scope.tracer, call.scope.traceFunctionKey, {
      name: call.name,
      type: "function",
      kind: "promise",
      captureWhen: "nested",
      instrumentation: INSTRUMENTATION,
      parent: call.parent,
      // The last argument is the request's context.
      input: args.slice(0, -1),
      mockOnReplay: toolPolicy(call.scope.options.mockToolsOnReplay, call.name),
      // No stand-in is known to fit a tool's own schema.
      tool: registered.outputSchema ? {} : { standIn },
      run: () => handler(...args),
    })
  }
  wrappedHandlers.set(registered.handler, tool)
  return tool
}

/** Finds a call's announcement by the id that the executable sends, or else takes this trace's latest. */
function claim({ announced }: McpTool, context: unknown): Announcement | undefined {
  const replayId = hasInterceptor() ? activeSpan()?.traceId : undefined
  const fits = ([, { parent }]: [string, Announcement]): boolean =>
    replayId === undefined || parent?.traceId === replayId
  const id =
    textAt(context, "_meta", "claudecode/toolUseId") ?? [...announced].findLast(fits)?.[0] ?? ""
  const announcement = announced.get(id)
  announced.delete(id)
  return announcement
}
