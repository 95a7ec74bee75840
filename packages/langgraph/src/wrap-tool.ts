import type { Answer, SpanHandle, UserValue } from "@bitfab/core"
import {
  delegationPolicy,
  fieldAt,
  replayChunks,
  textAt,
  toolPolicy,
  traceCall,
} from "@bitfab/core/integration"
import { messageListsOf, stateMessagesOf, withHistory, withLiveHistory } from "./carried-history"
import { recordThrow, repeatPause } from "./pauses"
import { isCommand, isPlainObject, revive, toolMessageJson } from "./revive"
import { host, parentOfConfig, parentWithin, runs } from "./runs"
import { INSTRUMENTATION, type Scope } from "./scope"

type Tool = UserValue

/** Marks a wrapped tool. Its JSON form has the mark too, because that is all that callbacks see. */
export const WRAPPED_TOOL = Symbol.for("bitfab.langgraph.tool")

const OK = JSON.stringify({ ok: true })

interface ToolCall {
  input: unknown
  callId: string | undefined
  parent: SpanHandle | undefined
  config: unknown
  policy: typeof toolPolicy
  /** `{ ok: true }`, as the method that was called would return it. */
  standIn(): unknown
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
      config,
      standIn: () => (tool.responseFormat === "content_and_artifact" ? [OK, undefined] : OK),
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
      config,
      standIn: () => toolMessageJson({ content: OK, name: tool.name, tool_call_id: "" }),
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
  const { input, callId, config, policy, standIn, ...traced } = call
  return traceCall<unknown>(scope.tracer, scope.traceFunctionKey, {
    ...traced,
    name: tool.name,
    type: "function",
    kind: "promise",
    captureWhen: "nested",
    instrumentation: INSTRUMENTATION,
    input: [input],
    mockOnReplay: policy(scope.options.mockToolsOnReplay, tool.name),
    // Without a call to reply to, the result goes to the user's own code.
    tool: callId === undefined ? {} : { standIn },
    record: (result) => ({ output: isCommand(result) ? describeCommand(result, config) : result }),
    recordError: recordThrow,
    revive: (answer) => reviveResult(answer, callId, config),
  })
}

/** A Command's JSON form leaves out its target graph, so the target is recorded beside it. */
function describeCommand(command: UserValue, config: unknown): unknown {
  const json = { ...command.toJSON(), ...(command.graph && { graph: command.graph }) }
  return withHistory(json, stateMessagesOf(config))
}

async function reviveResult(
  answer: Answer,
  callId: string | undefined,
  config: unknown,
): Promise<unknown> {
  if (answer.kind?.endsWith("generator")) {
    return replayChunks({ ...answer, value: await reviveFor(callId, answer.value) })
  }
  await repeatPause(answer.value)
  return reviveFor(callId, withLiveHistory(answer.value, stateMessagesOf(config)))
}

/** The recorded reply answers a call id of the original run, and has to answer this run's. */
function reviveFor(callId: string | undefined, recorded: unknown): Promise<unknown> {
  for (const messages of [[recorded], ...messageListsOf(recorded)]) {
    const fields = messages.filter(isPlainObject).map((message) => message.kwargs ?? message)
    const reply = fields.findLast((candidate) => textAt(candidate, "tool_call_id") !== undefined)
    // A message's id, used twice, would overwrite the earlier message.
    if (reply && callId) Object.assign(reply, { tool_call_id: callId, id: undefined })
  }
  return revive(recorded)
}
