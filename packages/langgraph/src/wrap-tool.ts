import type { Answer, SpanHandle, UserValue } from "@bitfab/core"
import {
  delegationPolicy,
  fieldAt,
  listAt,
  replayChunks,
  textAt,
  toolPolicy,
  traceCall,
} from "@bitfab/core/integration"
import { recordThrow, repeatPause } from "./pauses"
import { isCommand, revive } from "./revive"
import { host, parentOfConfig, parentWithin, runs } from "./runs"
import { INSTRUMENTATION, type Scope } from "./scope"

type Tool = UserValue

/** Marks a wrapped tool. Its JSON form has the mark too, because that is all that callbacks see. */
export const WRAPPED_TOOL = Symbol.for("bitfab.langgraph.tool")

interface ToolCall {
  input: unknown
  callId: string | undefined
  parent: SpanHandle | undefined
  policy: typeof toolPolicy
  run(span: SpanHandle): unknown
}

/** The `task` tool of a deep agent, which runs a subagent. */
export function isDelegation(name: string, input: unknown): boolean {
  return name === "task" && textAt(input, "subagent_type") !== undefined
}

/**
 * A copy of a tool whose calls are recorded and can be answered. Only the body is replaced where
 * possible, so that validation, callbacks and the handling of errors stay LangChain's own.
 * `scopeOfCall` is asked on every call.
 */
export function wrapTool(scopeOfCall: () => Scope, tool: Tool): Tool {
  if (typeof tool?.invoke !== "function" || WRAPPED_TOOL in tool) return tool
  const copy = Object.assign(Object.create(Object.getPrototypeOf(tool)), tool, {
    [WRAPPED_TOOL]: true,
  })
  const mark = (): unknown => ({ ...tool.toJSON?.(), [WRAPPED_TOOL]: true })

  function _call(input: unknown, manager: UserValue, config: unknown): Promise<unknown> {
    // A subagent may run only under our callback handler, which stops any of its tools that are not
    // wrapped.
    const delegates = isDelegation(tool.name, input) && runs.has(manager?.runId)
    return traceTool(scopeOfCall(), tool, {
      input,
      callId: textAt(config, "toolCall", "id"),
      parent: parentWithin(manager?.runId),
      policy: delegates ? delegationPolicy : toolPolicy,
      run: () => tool._call(input, manager, config),
    })
  }

  function invoke(input: unknown, config: unknown): Promise<unknown> {
    const isToolCall = fieldAt(input, "type") === "tool_call"
    return traceTool(scopeOfCall(), tool, {
      input: isToolCall ? fieldAt(input, "args") : input,
      callId: isToolCall ? textAt(input, "id") : undefined,
      parent: parentOfConfig(config),
      policy: toolPolicy,
      run(span) {
        if (span.recording) host({})
        return tool.invoke(input, config)
      },
    })
  }

  return Object.assign(copy, hasOnlyBody(tool) ? { _call, toJSON: mark } : { invoke })
}

/** Whether the tool uses the base class's `invoke`, so that all of its own work is in `_call`. */
function hasOnlyBody(tool: Tool): boolean {
  let owner = tool
  while (!Object.hasOwn(owner, "invoke")) owner = Object.getPrototypeOf(owner)
  return "_call" in tool && Object.hasOwn(owner, "call") && !Object.hasOwn(owner, "_call")
}

async function traceTool(scope: Scope, tool: Tool, call: ToolCall): Promise<unknown> {
  const { input, callId, policy, ...traced } = call
  return traceCall<unknown>(scope.tracer, scope.traceFunctionKey, {
    ...traced,
    name: tool.name,
    type: "function",
    kind: "promise",
    captureWhen: "nested",
    instrumentation: INSTRUMENTATION,
    input: [input],
    mockOnReplay: policy(scope.options.mockToolsOnReplay, tool.name),
    record: (result) => ({ output: withCommandTarget(result) }),
    recordError: recordThrow,
    revive: (answer) => reviveResult(answer, callId),
  })
}

/** A Command's JSON form leaves out its target graph, so the target is recorded beside it. */
function withCommandTarget(result: UserValue): unknown {
  return isCommand(result) && result.graph ? { ...result.toJSON(), graph: result.graph } : result
}

async function reviveResult(answer: Answer, callId: string | undefined): Promise<unknown> {
  if (answer.kind?.endsWith("generator")) {
    return replayChunks({ ...answer, value: await reviveFor(callId, answer.value) })
  }
  await repeatPause(answer.value)
  return reviveFor(callId, answer.value)
}

/**
 * The recorded reply answers a call id of the original run, and has to answer this run's. It is
 * the last tool message: a handoff may carry the history before it.
 */
function reviveFor(callId: string | undefined, recorded: unknown): Promise<unknown> {
  const messages = [recorded, ...listAt(recorded, "update", "messages")]
  const fields = messages.map((message) => fieldAt(message, "kwargs") ?? message)
  const reply = fields.findLast((candidate) => textAt(candidate, "tool_call_id") !== undefined)
  // A message's id, used twice, would overwrite the earlier message.
  if (reply && callId) Object.assign(reply, { tool_call_id: callId, id: undefined })
  return revive(recorded)
}
