import type { UserFunction } from "@bitfab/core"
import {
  declaredKind,
  type OfferedCall,
  observedToolOptions,
  offerCall,
  parseIfJson,
  toolPolicy,
  traceCall,
} from "@bitfab/core/integration"
import { INSTRUMENTATION, type Scope } from "./scope"
import type { Part, VercelCallParams } from "./types"

export interface Tool {
  id?: string
  type?: string
  args?: object
  providerOptions?: object
  execute?: UserFunction
  toModelOutput?: UserFunction
}

/**
 * Middleware sees only a tool's description, which carries the tool's `providerOptions` (or a
 * provider tool's `args`) as they are. A symbol there marks it without reaching any request.
 */
const WRAPPED = Symbol.for("bitfab.vercel-ai.wrapped")

function markedField(tool: Tool): "args" | "providerOptions" {
  return tool.type === "provider" ? "args" : "providerOptions"
}

export function isWrapped(tool: Tool): boolean {
  return WRAPPED in (tool[markedField(tool)] ?? {})
}

/** Whether a wrapped tool has an `execute`, so that it runs here and not at the provider. */
export function executesHere(tool: Tool): boolean {
  return Reflect.get(tool[markedField(tool)] ?? {}, WRAPPED)?.executes === true
}

export function wrapTool(scope: Scope, name: string, tool: Tool): Tool {
  const { execute } = tool
  if (execute && WRAPPED in execute) return tool
  const field = markedField(tool)
  const marked = { ...tool, [field]: { ...tool[field], [WRAPPED]: { executes: !!execute } } }
  if (!execute) return marked

  const traced = (input: unknown, ...context: unknown[]): unknown =>
    traceCall(scope.tracer, scope.traceFunctionKey, {
      name,
      type: "function",
      instrumentation: INSTRUMENTATION,
      input: [input],
      mockOnReplay: toolPolicy(scope.options.mockToolsOnReplay, name),
      // A provider checks the results of the tools that it defines against its own schemas.
      tool: tool.type === "provider" ? {} : { standIn },
      kind: declaredKind(execute),
      run: () => execute.call(tool, input, ...context),
    })
  const wrapped = { ...marked, execute: Object.assign(traced, { [WRAPPED]: true }) }
  const { toModelOutput } = tool
  if (!toModelOutput) return wrapped
  // The tool's own conversion expects the tool's own result.
  const convert = (result: { output: object }): unknown =>
    standIns.has(result.output)
      ? { type: "json", value: result.output }
      : toModelOutput.call(tool, result)
  return { ...wrapped, toModelOutput: convert }
}

const standIns = new WeakSet<object>()

function standIn(): object {
  const result = { ok: true }
  standIns.add(result)
  return result
}

/** In a replay, throws before the SDK can run a tool that nothing would answer. */
export async function guardToolCall(
  scope: Scope,
  params: VercelCallParams,
  part: Part,
): Promise<void> {
  if (part.type !== "tool-call" || part.providerExecuted) return
  const tool = params.tools?.find(({ name }) => name === part.toolName)
  if (!tool || isWrapped(tool as Tool)) return
  await offerCall(scope.traceFunctionKey, unwrappedCall(scope, tool.name, parseIfJson(part.input)))
}

export function unwrappedCall(scope: Scope, name: string, input: unknown): OfferedCall {
  const entryPoint = "wrapTools(tools) of the Vercel AI handler"
  const options = observedToolOptions(name, scope.options.mockToolsOnReplay, entryPoint)
  return { ...options, input: [input] }
}
