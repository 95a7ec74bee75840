import type { SpanHandle, StartSpanOptions } from "@bitfab/core"
import {
  delegationPolicy,
  namedOnly,
  type OfferedCall,
  observedToolOptions,
  textAt,
} from "@bitfab/core/integration"
import { INSTRUMENTATION, type Scope } from "./scope"
import type { HookInput } from "./types"

/** Built-in tools that touch nothing outside the conversation, and that the SDK itself relies on. */
const PLUMBING = ["ToolSearch", "StructuredOutput"]

const ENTRY_POINT = "a tool of your own, from createSdkMcpServer,"

/** The call of a tool that the executable runs, which a replay can only allow or deny. */
export function builtInCall({ options }: Scope, name: string, input: unknown): OfferedCall {
  const mocking = namedOnly(options.mockToolsOnReplay)
  return {
    ...observedToolOptions(name, mocking, ENTRY_POINT),
    ...(PLUMBING.includes(name) && { mockOnReplay: delegationPolicy(mocking, name) }),
    input: [input],
  }
}

/** The tool calls and subagents of one query, as its hooks report them. */
export class Session {
  /** Keyed by tool use id. Ended spans are kept, because the app may read their messages later. */
  readonly #tools = new Map<string, SpanHandle>()
  /** Each subagent is listed under its agent id and under the id of the tool use that started it. */
  readonly #subagents = new Map<string, SpanHandle>()
  /** Tool uses that asked for a subagent which has not started yet, with its type. */
  readonly #delegations = new Map<string, string | undefined>()
  readonly #seen = new Set<string>()
  readonly #cleanUps: (() => void)[] = []

  /** Without `span`, calls join whichever span is active. */
  constructor(
    private readonly scope: Scope,
    private readonly span: SpanHandle | undefined,
  ) {}

  /** The span for whatever the main agent does, or the subagent with this agent or tool use id. */
  parentFor(id = ""): SpanHandle | undefined {
    return this.#subagents.get(id) ?? this.#tools.get(id) ?? this.span
  }

  start(options: StartSpanOptions): SpanHandle {
    const { tracer, traceFunctionKey } = this.scope
    const span = { ...options, captureWhen: "nested", instrumentation: INSTRUMENTATION } as const
    return tracer.startSpan(traceFunctionKey, span)
  }

  /** Whether a hook reported this tool use. */
  hasSeen(toolUseId: string): boolean {
    return this.#seen.has(toolUseId)
  }

  noteSeen(toolUseId: string): void {
    this.#seen.add(toolUseId)
  }

  /** Opens the span of a tool that the executable runs. It rejects if a replay does not allow the tool. */
  async startTool({
    tool_name: name,
    tool_input,
    tool_use_id,
    agent_id,
  }: HookInput): Promise<void> {
    const span = this.start({
      ...builtInCall(this.scope, name, tool_input),
      parent: this.parentFor(agent_id),
    })
    this.#tools.set(tool_use_id, span)
    await span.intercept()
    if (name !== "Agent" && name !== "Task") return
    this.#delegations.set(tool_use_id, textAt(tool_input, "subagent_type"))
  }

  endTool(toolUseId: string, outcome: { output: unknown } | { error: unknown }): void {
    this.#tools.get(toolUseId)?.end(outcome)
    this.#delegations.delete(toolUseId)
  }

  /** The hook does not say which tool use started the subagent, so take the earliest request for its type. */
  startSubagent({ agent_id = "", agent_type }: HookInput): void {
    const [toolUseId] =
      [...this.#delegations].find(([, type]) => (type ?? agent_type) === agent_type) ?? []
    const span = this.start({ name: agent_type, type: "agent", parent: this.parentFor(toolUseId) })
    this.#subagents.set(agent_id, span)
    if (toolUseId === undefined) return
    this.#delegations.delete(toolUseId)
    this.#subagents.set(toolUseId, span)
  }

  endSubagent({ agent_id = "", last_assistant_message }: HookInput): void {
    this.#subagents.get(agent_id)?.end({ output: last_assistant_message })
  }

  onClose(cleanUp: () => void): void {
    this.#cleanUps.push(cleanUp)
  }

  /** Ends the spans that are still open. No hook reports the end of a tool that was refused or cut off. */
  close(): void {
    for (const span of this.#tools.values()) span.end({ error: "The tool did not finish." })
    for (const span of this.#subagents.values()) span.end()
    for (const cleanUp of this.#cleanUps.splice(0)) cleanUp()
  }
}
