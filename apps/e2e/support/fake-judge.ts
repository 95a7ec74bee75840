import { once } from "node:events"
import { createServer, type IncomingHttpHeaders } from "node:http"
import type { AddressInfo } from "node:net"
import { json } from "node:stream/consumers"

export interface JudgedSpan {
  spanId: string
  name: string
  input?: unknown
  output?: unknown
}

/** One request from the server's judge, whichever provider's protocol carried it. */
export interface JudgeRequest {
  asks: "verdict" | "drafts" | "rewrite" | "evidence"
  path: string
  model: string
  headers: IncomingHttpHeaders
  instructions: string
  /** The user message, parsed. */
  data: {
    trace: { spans: JudgedSpan[]; cut?: string }
    claim: { assertion: string }
    [key: string]: unknown
  }
  receivedAt: number
}

/** What a chat completion says of itself. */
interface Completion {
  promptTokens?: number
  finishReason?: string
}

/** An answer to send as JSON, the model's exact text, or an HTTP failure. */
export type JudgeReply =
  | (({ answer: object } | { text: string }) & Completion)
  | { status: number; message?: string; body?: string; headers?: Record<string, string> }

export interface FakeJudge {
  url: string
  /** The server settings that point its judge here. */
  env: Record<string, string>
  requests: JudgeRequest[]
  /** Replace it to script the model. Returning nothing gives the default reply. */
  reply: (request: JudgeRequest) => JudgeReply | undefined | Promise<JudgeReply | undefined>
  close(): Promise<void>
}

/** Evidence that holds: the first span's own name. */
export function rootQuote({ data }: JudgeRequest): { spanId: string; quote: string }[] {
  return data.trace.spans.slice(0, 1).map(({ spanId, name }) => ({ spanId, quote: name }))
}

export function verdictAnswer(
  request: JudgeRequest,
  verdict: "pass" | "fail" | "abstained",
  reasoning = `The scripted judge says ${verdict}.`,
): object {
  return { reasoning, evidence: rootQuote(request), verdict, confidence: "High" }
}

export function draftsAnswer(
  request: JudgeRequest,
  wordings: string[],
  fields: object = {},
): object {
  const unfiled = { passCriteria: null, failCriteria: null, categoryId: null, categoryEvidence: [] }
  const evidence = rootQuote(request)
  return {
    assertions: wordings.map((assertion) => ({ assertion, evidence, ...unfiled, ...fields })),
  }
}

export function rewriteAnswer(assertion: string, fields: object = {}): object {
  return { assertion, changes: [], separateAssertions: [], unresolved: [], ...fields }
}

const DEFAULT_ANSWERS = {
  verdict: (request: JudgeRequest) => verdictAnswer(request, "pass"),
  drafts: (request: JudgeRequest) => draftsAnswer(request, ["The run answers the request"]),
  rewrite: (request: JudgeRequest) => rewriteAnswer(request.data.claim.assertion),
  evidence: (request: JudgeRequest) => ({ evidence: rootQuote(request) }),
}

type Content = string | { text: string }[]
type Schema = { properties: object }

interface ProviderBody {
  model: string
  system?: Content
  messages: { role: string; content: Content }[]
  response_format?: { json_schema: { schema: Schema } }
  output_config?: { format: { schema: Schema } }
  tools?: { name: string; input_schema: Schema }[]
}

function textOf(content: Content = ""): string {
  return typeof content === "string" ? content : content.map((part) => part.text).join("")
}

function readRequest(
  body: ProviderBody,
): Pick<JudgeRequest, "asks" | "model" | "instructions" | "data"> {
  const schema =
    body.response_format?.json_schema.schema ??
    body.output_config?.format.schema ??
    body.tools?.[0]?.input_schema
  if (!schema) throw new Error("The request did not ask for structured output.")
  const signs = { verdict: "verdict", assertions: "drafts", changes: "rewrite" } as const
  const asks = Object.entries(signs).find(([key]) => key in schema.properties)?.[1] ?? "evidence"
  const system = body.system ?? body.messages.find(({ role }) => role !== "user")?.content
  const data = JSON.parse(textOf(body.messages.at(-1)?.content))
  return { asks, model: body.model, instructions: textOf(system), data }
}

function anthropicMessage({ model, tools }: ProviderBody, text: string): object {
  const [tool] = tools ?? []
  const part = tool
    ? { type: "tool_use", id: "toolu_1", name: tool.name, input: JSON.parse(text) }
    : { type: "text", text }
  const usage = { input_tokens: 1, output_tokens: 1 }
  const stop_reason = tool ? "tool_use" : "end_turn"
  return { type: "message", id: "msg_1", model, content: [part], stop_reason, usage }
}

function chatCompletion(
  { model }: ProviderBody,
  content: string,
  { promptTokens, finishReason = "stop" }: Completion,
): object {
  const choice = { index: 0, message: { role: "assistant", content }, finish_reason: finishReason }
  const usage = promptTokens && { prompt_tokens: promptTokens, completion_tokens: 1 }
  return { id: "chatcmpl-1", created: 1, model, choices: [choice], usage }
}

/** A scripted model on loopback that speaks OpenAI's chat protocol and Anthropic's. */
export async function startFakeJudge(
  reply: FakeJudge["reply"] = () => undefined,
): Promise<FakeJudge> {
  const server = createServer(async (incoming, response) => {
    const body = (await json(incoming)) as ProviderBody
    const { url: path = "", headers } = incoming
    const request = { ...readRequest(body), path, headers, receivedAt: Date.now() }
    judge.requests.push(request)
    const scripted = (await judge.reply(request)) ?? {
      answer: DEFAULT_ANSWERS[request.asks](request),
    }
    response.setHeader("content-type", "application/json")
    if ("status" in scripted) {
      const error = { type: "api_error", message: scripted.message ?? "Scripted failure" }
      response
        .writeHead(scripted.status, scripted.headers)
        .end(scripted.body ?? JSON.stringify({ type: "error", error }))
      return
    }
    const text = "text" in scripted ? scripted.text : JSON.stringify(scripted.answer)
    const respond = path.endsWith("/messages") ? anthropicMessage : chatCompletion
    response.end(JSON.stringify(respond(body, text, scripted)))
  })
  await once(server.listen(0, "127.0.0.1"), "listening")
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`
  const judge: FakeJudge = {
    url,
    env: {
      BITFAB_JUDGE_PROVIDER: "openai-compatible",
      BITFAB_JUDGE_MODEL: "judge-small,judge-large",
      BITFAB_JUDGE_API_KEY: "dummy-judge-key",
      BITFAB_JUDGE_BASE_URL: url,
    },
    requests: [],
    reply,
    async close() {
      server.closeAllConnections()
      await once(server.close(), "close")
    },
  }
  return judge
}
