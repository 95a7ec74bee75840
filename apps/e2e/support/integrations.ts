import { randomUUID } from "node:crypto"
import { once } from "node:events"
import { readFile, rm, writeFile } from "node:fs/promises"
import { createServer, type IncomingMessage, type ServerResponse } from "node:http"
import type { AddressInfo } from "node:net"
import { join } from "node:path"
import { text } from "node:stream/consumers"
import { fileURLToPath } from "node:url"
import type { SpanDetail, TraceSummary } from "@bitfab/api"
import type { Tracer, UserFunction } from "@bitfab/core"
import { parseIfJson } from "@bitfab/core/integration"
import { readReply } from "@bitfab/core/model"
import type { ReplayItem, ReplayOptions } from "@bitfab/replay"
import type { LLMock } from "@copilotkit/aimock"
import { bins, type Finished, repositoryRoot, runNode } from "./processes"
import type { TestAccount } from "./test-server"

/** Use it as a provider key and in headers, then look for it in what was stored. */
export const SECRET_MARKER = "sk-marker-7f3a9c"

export interface StoredTrace extends TraceSummary {
  /** In start order. */
  spans: SpanDetail[]
  /** One `type name` line for each span, indented by its depth. */
  tree: string[]
}

/** Flushes, then reads a function's original traces in full, oldest first. */
export async function storedTraces(
  account: Pick<TestAccount, "api">,
  tracer: Tracer,
  traceFunctionKey: string,
): Promise<StoredTrace[]> {
  if (!(await tracer.flush())) throw new Error("The traces were not all delivered.")
  const { traces } = await account.api.http.request("POST /traces/list", { traceFunctionKey })
  const originals = traces.filter((trace) => !trace.experimentId).reverse()
  return Promise.all(
    originals.map(async (trace) => ({ ...trace, ...(await storedSpans(account, trace.id)) })),
  )
}

export async function storedSpans(
  { api }: Pick<TestAccount, "api">,
  traceId: string,
): Promise<Pick<StoredTrace, "spans" | "tree">> {
  const outline = await api.http.request("GET /traces/:traceId/outline", { traceId })
  const spans = await Promise.all(
    outline.spans.map(async ({ id: spanId }) => {
      const read = await api.http.request("GET /traces/:traceId/spans/:spanId", { traceId, spanId })
      return read.span
    }),
  )
  const linesUnder = (parentId: string | null, indent: string): string[] =>
    spans
      .filter((span) => span.parentSpanId === parentId)
      .flatMap((span) => [
        `${indent}${span.type} ${span.name}`,
        ...linesUnder(span.id, `${indent}  `),
      ])
  return { spans, tree: linesUnder(null, "") }
}

/** The names of the tools that a trace's model spans ask for. */
export function toolsCalledBy({ spans }: Pick<StoredTrace, "spans">): string[] {
  const replies = spans.filter(({ type }) => type === "llm").map(({ output }) => readReply(output))
  return replies.flatMap(({ toolCalls }) => toolCalls.map(({ name }) => name))
}

/** Flushes, then replays a function's traces. */
export async function replayAll(
  tracer: Tracer,
  traceFunctionKey: string,
  fn: UserFunction,
  options: ReplayOptions = {},
): Promise<ReplayItem[]> {
  const { replay } = await import("@bitfab/replay")
  await tracer.flush()
  return (await replay(tracer, traceFunctionKey, fn, { codeChangeFiles: [], ...options })).items
}

/** Like `replayAll`, and also gives the outcome of the strict gate. */
export async function replayAndGate(
  { api }: Pick<TestAccount, "api">,
  ...[tracer, traceFunctionKey, fn, options]: Parameters<typeof replayAll>
): Promise<{ items: ReplayItem[]; gate: string }> {
  let id = ""
  const items = await replayAll(tracer, traceFunctionKey, fn, {
    ...options,
    onExperimentStart({ experimentId }) {
      id = experimentId
    },
  })
  const { account } = await api.experiments.getGateSummary(id)
  return { items, gate: account.gates.strict.outcome }
}

/** Flushes, then replays a function's newest trace. */
export async function replayLatest(
  tracer: Tracer,
  traceFunctionKey: string,
  fn: UserFunction,
  options: ReplayOptions = {},
): Promise<ReplayItem> {
  const [item] = await replayAll(tracer, traceFunctionKey, fn, { limit: 1, ...options })
  if (!item) throw new Error(`"${traceFunctionKey}" has no trace to replay.`)
  return item
}

export interface FakeModel {
  /** Without `/v1`. */
  url: string
  /** Add replies of your own with `prependFixture`. */
  mock: LLMock
  requestCount(): number
  close(): Promise<void>
}

/**
 * A model on loopback that speaks chat completions, Responses and Anthropic's messages. It takes
 * the last user message as a city. Offered a `getWeather` tool it calls that first; then it says
 * "It is sunny in <city>." Every reply costs 10 tokens in and 5 out.
 */
export async function startFakeModel(): Promise<FakeModel> {
  const { LLMock } = await import("@copilotkit/aimock")
  const mock = new LLMock({ port: 0, host: "127.0.0.1", chunkSize: 4, logLevel: "silent" })
  const usage = { prompt_tokens: 10, completion_tokens: 5, input_tokens: 10, output_tokens: 5 }
  mock.on({ predicate: () => true }, ({ messages, tools }) => {
    const asked = messages.findLast(({ role, content }) => role === "user" && content)?.content
    const city = Array.isArray(asked) ? asked.map((part) => part.text).join("") : asked
    const hasTool = tools?.some((tool) => tool.function.name === "getWeather")
    return hasTool && !messages.some(({ role }) => role === "tool")
      ? { usage, toolCalls: [{ name: "getWeather", arguments: JSON.stringify({ city }) }] }
      : { usage, content: `It is sunny in ${city}.` }
  })
  return {
    url: await mock.start(),
    mock,
    requestCount: () => mock.getRequests().length,
    close: () => mock.stop(),
  }
}

/** From now on, the fake model lists every order, such as "A-1", in the user's messages that it is sent. */
export function recallOrders({ mock }: FakeModel): void {
  mock.prependFixture({
    match: { predicate: () => true },
    response: ({ messages }) => {
      const said = messages.filter(({ role }) => role === "user").map(({ content }) => content)
      return { content: `Orders: ${JSON.stringify(said).match(/A-\d/g)}` }
    },
  })
}

/** Runs a registry's "chat" as whole conversations, and then with `FORGETS` set. Gives both exit codes. */
export async function gateChat(
  registry: URL,
  account: Pick<TestAccount, "env">,
  { url }: FakeModel,
  traceFunctionKey: string,
): Promise<Finished["code"][]> {
  const args = [
    "--registry",
    fileURLToPath(registry),
    "chat",
    "--conversations",
    "--gate",
    "strict",
  ]
  const chat = { KEY: traceFunctionKey, MODEL_URL: `${url}/v1`, BITFAB_DISABLE_GIT_STATE: "1" }
  const run = async (FORGETS: string): Promise<Finished["code"]> => {
    const env = { ...account.env, ...chat, FORGETS }
    return (await runNode([bins.replay, ...args, "--no-code-change"], { env })).code
  }
  return [await run(""), await run("1")]
}

export interface Endpoint {
  url: string
  requestCount(): number
  close(): Promise<void>
}

/**
 * A loopback endpoint for replies that the fake model cannot give, such as cache counts or a
 * stream that never ends. What `reply` returns is sent as JSON; nothing leaves the response to it.
 */
export async function startEndpoint(
  reply: (
    body: Record<string, unknown>,
    response: ServerResponse,
    request: IncomingMessage,
  ) => unknown,
): Promise<Endpoint> {
  let requests = 0
  const server = createServer(async (request, response) => {
    requests += 1
    const body = parseIfJson((await text(request)) || "{}") as Record<string, unknown>
    const json = await reply(body, response, request)
    if (json === undefined) return
    response.setHeader("content-type", "application/json").end(JSON.stringify(json))
  })
  await once(server.listen(0, "127.0.0.1"), "listening")
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requestCount: () => requests,
    async close() {
      server.closeAllConnections()
      await once(server.close(), "close")
    },
  }
}

/** Writes server-sent events, named by their `type` if they have one, and leaves the stream open. */
export function sendEvents(response: ServerResponse, events: Record<string, unknown>[]): void {
  response.setHeader("content-type", "text/event-stream")
  for (const event of events) {
    response.write(
      `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`,
    )
  }
}

/**
 * Runs the first `ts` block of a README as a program, as in `runReadmeExample("packages/baml", env)`.
 * It runs from the package's folder, or from `options.folder`, so its imports resolve there.
 * `options.append` is code to run after it, and `options.edit` changes it first.
 */
export async function runReadmeExample(
  packageFolder: string,
  env: Record<string, string>,
  options: { folder?: string; append?: string; edit?: (example: string) => string } = {},
): Promise<Finished> {
  const readme = await readFile(join(repositoryRoot, packageFolder, "README.md"), "utf8")
  const example = readme.match(/^```ts\r?\n([\s\S]*?)^```/m)?.[1]
  if (!example) throw new Error(`${packageFolder}/README.md has no ts block.`)
  const folder = options.folder ?? join(repositoryRoot, packageFolder)
  const file = join(folder, `.readme-example-${randomUUID()}.mts`)
  await writeFile(file, (options.edit?.(example) ?? example) + (options.append ?? ""))
  try {
    return await runNode([file], { env, cwd: folder })
  } finally {
    await rm(file)
  }
}
