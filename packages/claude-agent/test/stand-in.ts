import { randomUUID } from "node:crypto"
import { EventEmitter } from "node:events"
import { createInterface } from "node:readline"
import { PassThrough } from "node:stream"
import type { HookEvent, Options, SpawnedProcess } from "@anthropic-ai/claude-agent-sdk"
import type { UserValue } from "@bitfab/core"

interface ToolUse {
  agentId?: string
  parent?: string | null
  /** What a built-in tool does. */
  body?(toolUseId: string): Promise<string>
}

type Script = (cli: StandIn, prompt: string) => Promise<void>

const MODEL = "claude-test"
/** Leaves a script when a hook has told the executable not to continue. */
const STOPPED = new Error("Stopped by a hook")

/** Speaks the executable's side of the SDK's protocol, in this process, and follows a script. */
class StandIn extends EventEmitter implements SpawnedProcess {
  readonly stdin = new PassThrough()
  readonly stdout = new PassThrough()
  killed = false
  exitCode: number | null = null
  /** The built-in tools that no hook denied. */
  readonly builtInRuns: string[] = []
  readonly #sessionId = randomUUID()
  readonly #waiting = new Map<string, (response: unknown) => void>()
  #hooks: Record<string, { hookCallbackIds: string[] }[]> = {}
  #replies = 0

  constructor(script: Script) {
    super()
    createInterface({ input: this.stdin }).on("line", (line) => {
      const { type, request, request_id, response, message } = JSON.parse(line)
      if (type === "control_response") this.#waiting.get(response.request_id)?.(response.response)
      if (type === "control_request") {
        if (request.subtype === "initialize") this.#hooks = request.hooks ?? {}
        this.send({
          type: "control_response",
          response: { subtype: "success", request_id, response: {} },
        })
        this.emit(request.subtype)
      }
      if (type === "user") this.#answer(script, message.content[0].text)
    })
  }

  async #answer(script: Script, prompt: string): Promise<void> {
    await this.hook("UserPromptSubmit", { prompt })
    this.send({ type: "system", subtype: "init", model: MODEL })
    await script(this, prompt).catch((error) => {
      if (error !== STOPPED) throw error
      this.send({ type: "result", subtype: "success", is_error: false, result: "" })
    })
    this.#exit()
  }

  kill(): boolean {
    this.killed = true
    this.#exit()
    return true
  }

  send(message: object): void {
    if (this.exitCode !== null) return
    this.stdout.write(`${JSON.stringify({ session_id: this.#sessionId, ...message })}\n`)
  }

  /** One message for each block, with provisional usage, as the executable sends them. */
  reply(blocks: object[], parent: string | null = null): void {
    const id = `msg_${++this.#replies}`
    const usage = { input_tokens: 10, output_tokens: 1 }
    for (const block of blocks) {
      const message = { id, model: MODEL, role: "assistant", content: [block], usage }
      this.send({ type: "assistant", message, parent_tool_use_id: parent })
    }
  }

  /** Ends the turn. Each reply has cost 10 tokens in and 5 out. */
  finish(text: string, fields: object = {}): void {
    this.reply([
      { type: "thinking", thinking: "Hm." },
      { type: "text", text },
    ])
    const modelUsage = {
      [MODEL]: { inputTokens: 10 * this.#replies, outputTokens: 5 * this.#replies },
    }
    this.send({
      type: "result",
      subtype: "success",
      is_error: false,
      result: text,
      modelUsage,
      ...fields,
    })
  }

  async hook(event: HookEvent, fields: object) {
    const input = { hook_event_name: event, session_id: this.#sessionId, ...fields }
    const ids = (this.#hooks[event] ?? []).flatMap(({ hookCallbackIds }) => hookCallbackIds)
    return Promise.all(
      ids.map((callback_id) => this.#ask({ subtype: "hook_callback", callback_id, input })),
    )
  }

  /** Has the model call a tool, and returns the text that it is given back. */
  async useTool(name: string, input: object, use: ToolUse = {}) {
    const { agentId, parent = null, body = async () => "done" } = use
    const id = `toolu_${randomUUID()}`
    this.reply([{ type: "tool_use", id, name, input }], parent)
    const call = { tool_name: name, tool_input: input, tool_use_id: id, agent_id: agentId }
    const decisions = (await this.hook("PreToolUse", call)).map(
      (output) => output?.hookSpecificOutput,
    )
    const denial = decisions.find((decision) => decision?.permissionDecision === "deny")
    let outcome = { content: denial?.permissionDecisionReason, is_error: true }
    if (!denial) {
      outcome = await this.#run(name, input, id, body)
      if (outcome.is_error)
        await this.hook("PostToolUseFailure", { ...call, error: outcome.content })
      else await this.hook("PostToolUse", { ...call, tool_response: outcome.content })
    }
    const content = [{ type: "tool_result", tool_use_id: id, ...outcome }]
    this.send({ type: "user", message: { role: "user", content }, parent_tool_use_id: parent })
    const batch = await this.hook("PostToolBatch", { tool_calls: [call] })
    if (batch.some((output) => output?.continue === false)) throw STOPPED
    return outcome.content
  }

  async #run(name: string, input: object, id: string, body: (id: string) => Promise<string>) {
    const [, server_name, tool] = name.match(/^mcp__(weather)__(.+)$/) ?? []
    if (!tool) {
      this.builtInRuns.push(name)
      return { content: await body(id), is_error: false }
    }
    const message = {
      jsonrpc: "2.0",
      id,
      method: "tools/call",
      params: { name: tool, arguments: input },
    }
    const { result } = (await this.#ask({ subtype: "mcp_message", server_name, message }))
      .mcp_response
    return { content: result.content[0].text, is_error: result.isError === true }
  }

  #ask(request: object): Promise<UserValue> {
    const request_id = randomUUID()
    this.send({ type: "control_request", request_id, request })
    return new Promise((resolve) => this.#waiting.set(request_id, resolve))
  }

  #exit(): void {
    if (this.exitCode !== null) return
    this.exitCode = 0
    this.stdout.end()
    this.emit("exit", 0, null)
  }
}

export const weatherScript: Script = async (cli, city) => {
  cli.finish(`${await cli.useTool("mcp__weather__getWeather", { city })}.`)
}

/** Options under which `query` starts a stand-in, and never the real executable. */
export function standInOptions(
  script: Script,
  onSpawn = (_cli: StandIn, _args: string[]) => {},
): Options {
  return {
    pathToClaudeCodeExecutable: "stand-in",
    mcpServersDelivery: "argv",
    spawnClaudeCodeProcess({ args }) {
      const cli = new StandIn(script)
      onSpawn(cli, args)
      return cli
    },
  }
}
