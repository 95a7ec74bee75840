import type { UserFunction, UserValue } from "@bitfab/core"
import {
  delegationPolicy,
  fieldAt,
  hasInterceptor,
  nearestInSpan,
  observedToolOptions,
  parseIfJson,
  stopUnlessLive,
  textAt,
  toolPolicy,
  traceCall,
} from "@bitfab/core/integration"
import { replaceMethod } from "./replace-method"
import { ENTRY_POINT, INSTRUMENTATION, observedRuns, type Scope, wrappedRuns } from "./scope"

type Tool = UserValue

/** `tool()` catches a tool's error before we can see it, and gives the model this text instead. */
const FAILURE_PREFIX = "An error occurred while running the tool."

const EDITS: Record<string, string> = {
  create_file: "createFile",
  update_file: "updateFile",
  delete_file: "deleteFile",
}

const OK = JSON.stringify({ ok: true })

/** `{ ok: true }`, in the form in which the runner takes the result of each type of tool. */
const STAND_INS: Record<string, () => unknown> = {
  function: () => ({ ok: true }),
  shell: () => ({ output: [{ stdout: OK, stderr: "", outcome: { type: "exit", exitCode: 0 } }] }),
  apply_patch: () => ({ status: "completed", output: OK }),
}

interface Body {
  owner: object
  method: string
  inputOf(args: unknown[]): unknown
}

/** The method that runs a tool. A computer tool has many such methods, so none is returned for it. */
function bodyOf(tool: Tool, call: unknown): Body | undefined {
  if (tool.type === "function") {
    return { owner: tool, method: "invoke", inputOf: ([, input]) => parseIfJson(input) }
  }
  const owner = tool.type === "shell" ? tool.shell : tool.editor
  const method = tool.type === "shell" ? "run" : EDITS[textAt(call, "operation", "type") ?? ""]
  return owner && method ? { owner, method, inputOf: ([input]) => input } : undefined
}

/** What `agent.asTool()` returns. The nested run's own calls are seen like any others. */
function isAgentTool(tool: Tool): boolean {
  return tool.type === "function" && typeof tool.on === "function"
}

function policyOf({ options }: Scope, tool: Tool): ReturnType<typeof toolPolicy> {
  return (isAgentTool(tool) ? delegationPolicy : toolPolicy)(options.mockToolsOnReplay, tool.name)
}

/** Called just before the runner calls a tool. If it throws, the tool does not run. */
export function prepareTool(tool: Tool, call: unknown): void {
  const scope = nearestInSpan(wrappedRuns)
  const body = scope && bodyOf(tool, call)
  if (body && !Object.isFrozen(body.owner)) lendBody(tool, body)
  else if (scope) guard(scope, tool, call, "a function tool that is not frozen")
  else guard(nearestInSpan(observedRuns), tool, call, ENTRY_POINT)
}

/**
 * For each tool, one function for every pending call, which releases that call's hold on the
 * replaced method.
 */
const loans = new WeakMap<object, Map<string, (() => void)[]>>()

/**
 * The SDK finds a tool's parser, MCP server and nested agent by the identity of the tool and of
 * its `invoke`, which a wrapped copy would lose. So the body is replaced only until it is called.
 */
function lendBody(tool: Tool, { owner, method, inputOf }: Body): void {
  const byMethod = loans.get(owner) ?? new Map<string, (() => void)[]>()
  const pending = byMethod.get(method) ?? []
  loans.set(owner, byMethod.set(method, pending))
  const decorate =
    (original: UserFunction): UserFunction =>
    (...args) => {
      pending.pop()?.()
      return traceTool(tool, inputOf(args), () => original.apply(owner, args))
    }
  pending.push(replaceMethod(owner, method, decorate))
}

async function traceTool(tool: Tool, input: unknown, run: () => unknown): Promise<unknown> {
  const scope = nearestInSpan(wrappedRuns)
  if (!scope) return run()
  try {
    return await traceCall<unknown>(scope.tracer, scope.traceFunctionKey, {
      name: tool.name,
      type: "function",
      kind: "promise",
      instrumentation: INSTRUMENTATION,
      input: [input],
      mockOnReplay: policyOf(scope, tool),
      // No stand-in is known to fit a tool's own schema.
      tool: tool.outputSchema ? {} : { standIn: STAND_INS[tool.type] },
      async run() {
        const output = await run()
        if (typeof output !== "string" || !output.startsWith(FAILURE_PREFIX)) return output
        throw Object.assign(new Error(output), { isReportedToModel: true })
      },
    })
  } catch (error) {
    // Thrown only so that its span shows a failure.
    if (fieldAt(error, "isReportedToModel")) return textAt(error, "message")
    throw error
  }
}

function guard(scope: Scope | undefined, tool: Tool, call: unknown, entryPoint: string): void {
  if (!scope || !hasInterceptor()) return
  const options = observedToolOptions(tool.name, scope.options.mockToolsOnReplay, entryPoint)
  const input = fieldAt(call, "arguments") ?? fieldAt(call, "action") ?? fieldAt(call, "operation")
  const mockOnReplay = policyOf(scope, tool)
  // The runner does not wait for its listeners.
  stopUnlessLive(scope.traceFunctionKey, { ...options, mockOnReplay, input: [parseIfJson(input)] })
}
