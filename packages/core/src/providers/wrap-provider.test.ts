import { randomUUID } from "node:crypto"
import { once } from "node:events"
import Anthropic from "@anthropic-ai/sdk"
import {
  collect,
  replayLatest,
  SECRET_MARKER,
  sendEvents,
  startEndpoint,
  startFakeModel,
  startTestServer,
  storedTraces,
} from "@bitfab/test-support"
import { noul, TypeSafeClient } from "@typesafe-ai/sdk"
import OpenAI from "openai"
import { afterAll, beforeEach, describe, expect, onTestFinished, test } from "vitest"
import { BitfabError, createTracer, getCurrentSpan } from "../index"
import { CONFIGURE_SPAN, parseIfJson } from "../integration/index"
import { readReply } from "../model/index"

const server = await startTestServer()
const model = await startFakeModel()
const tracer = createTracer(server.config)
afterAll(() => Promise.all([server.close(), model.close()]))

let key = ""
beforeEach(() => {
  key = randomUUID()
})

const settings = {
  apiKey: SECRET_MARKER,
  maxRetries: 0,
  defaultHeaders: { "x-team": SECRET_MARKER },
}
const requestOptions = { headers: { "x-user": SECRET_MARKER } }
const openai = (url) => new OpenAI({ ...settings, baseURL: `${url}/v1` })
const root = (fn) => tracer.withSpan(key, { name: "run" }, fn)
const stored = async () => (await storedTraces(server, tracer, key))[0]
const asking = (city) => [{ role: "user", content: city }]

async function endpoint(reply) {
  const started = await startEndpoint(reply)
  onTestFinished(started.close)
  return started
}

const chat = {
  wrapper: "wrapOpenAI",
  resource: (url) => openai(url).chat.completions,
  body: (city) => ({ model: "m", messages: asking(city) }),
  streamed: { stream: true, stream_options: { include_usage: true } },
  final: "finalChatCompletion",
}
const responses = {
  wrapper: "wrapOpenAIResponses",
  resource: (url) => openai(url).responses,
  body: (city) => ({ model: "m", input: asking(city) }),
  streamed: { stream: true },
  final: "finalResponse",
}
const messages = {
  wrapper: "wrapAnthropic",
  resource: (url) => new Anthropic({ ...settings, baseURL: url }).messages,
  body: (city) => ({ model: "m", max_tokens: 99, messages: asking(city) }),
  streamed: { stream: true },
  final: "finalMessage",
}

function patched(api, options, url = model.url) {
  const resource = api.resource(url)
  resource.create = tracer[api.wrapper](resource.create.bind(resource), options)
  return resource
}

describe.each([chat, responses, messages])("$wrapper", (api) => {
  const uses = {
    "an awaited reply": (client, city) => client.create(api.body(city), requestOptions),
    "a stream": async (client, city) =>
      collect(await client.create({ ...api.body(city), ...api.streamed }, requestOptions)),
    "a teed stream": async (client, city) =>
      Promise.all((await client.create({ ...api.body(city), ...api.streamed })).tee().map(collect)),
    "a stream's bytes": async (client, city) =>
      new Response(
        (await client.create({ ...api.body(city), ...api.streamed })).toReadableStream(),
      ).text(),
    "withResponse()": async (client, city) => {
      const { data, response } = await client.create(api.body(city)).withResponse()
      return { data, status: response.status }
    },
    "the client's parse()": (client, city) => client.parse(api.body(city)),
    "the client's stream()": (client, city) =>
      client.stream({ ...api.body(city), ...api.streamed })[api.final](),
  }

  test.each(Object.entries(uses))("records %s, and replays it with no request", async (_, use) => {
    const client = patched(api, { mockModelsOnReplay: true })
    const run = root((city) => use(client, city))
    const before = model.requestCount()
    const result = await run("Oslo")

    const trace = await stored()
    expect(trace.tree).toEqual(["custom run", "  llm create"])
    expect(trace.spans[1].content).toBe("It is sunny in Oslo.")
    expect(trace.tokens).toMatchObject({ input: 10, output: 5 })
    expect(JSON.stringify(trace)).not.toContain(SECRET_MARKER)

    const item = await replayLatest(tracer, key, run)
    expect(item.error).toBeNull()
    expect(item.result).toEqual(result)
    expect(model.requestCount()).toBe(before + 1)
  })

  test.each([false, true])(
    "stores the model's tool calls readably (streamed: %s)",
    async (streams) => {
      const toolCalls = [{ name: "refund", arguments: '{"order":"A-1042"}' }]
      model.mock.prependFixture({ match: { userMessage: key }, response: { toolCalls } })
      await root(async () => {
        const reply = await patched(api).create({ ...api.body(key), ...(streams && api.streamed) })
        if (streams) await collect(reply)
      })()
      expect(readReply((await stored()).spans[1].output, {}, parseIfJson).toolCalls).toMatchObject([
        { name: "refund", input: { order: "A-1042" } },
      ])
    },
  )

  test("hands asResponse() an unread body, and still records the reply", async () => {
    const client = patched(api, { mockOnReplay: true })
    const run = root(async (city) => (await client.create(api.body(city)).asResponse()).json())
    const result = await run("Oslo")
    expect((await stored()).tokens).toMatchObject({ input: 10, output: 5 })
    expect((await replayLatest(tracer, key, run)).result).toMatchObject(result)
  })

  test.each([false, true])("records the model's reasoning (streamed: %s)", async (streams) => {
    model.mock.prependFixture({
      match: { userMessage: key },
      response: { content: "Yes.", reasoning: "Let me see." },
    })
    const body = { ...api.body(key), ...(streams && api.streamed) }
    await root(async () => {
      const reply = await patched(api).create(body)
      if (streams) await collect(reply)
    })()
    expect((await stored()).spans[1]).toMatchObject({ content: "Yes.", reasoning: "Let me see." })
  })

  test("records the final message of a wrapped stream() helper", async () => {
    const client = api.resource(model.url)
    const stream = tracer[api.wrapper](client.stream.bind(client))
    await root(async () => (await stream({ ...api.body("Oslo"), ...api.streamed }))[api.final]())()
    expect((await stored()).spans[1].content).toBe("It is sunny in Oslo.")
  })

  test("throws the client's own error, and again in a replay", async () => {
    const client = patched(api, { mockOnReplay: true })
    const run = root((city) => client.create(api.body(city)).catch((error) => error.status))
    model.mock.nextRequestError(429)
    expect(await run("Oslo")).toBe(429)
    expect((await stored()).spans[1].hasError).toBe(true)
    expect((await replayLatest(tracer, key, run)).result).toBe(429)
  })

  test("replays an error as an instance of a class that the tracer lists", async () => {
    const { RateLimitError, APIError } = api === messages ? Anthropic : OpenAI
    const client = patched(api, { mockOnReplay: true })
    const classify = (error) => [error instanceof RateLimitError, error instanceof APIError]
    const run = root((city) => client.create(api.body(city)).catch(classify))
    model.mock.nextRequestError(429)
    expect(await run("Oslo")).toEqual([true, true])
    await tracer.flush()
    const listing = createTracer({ ...server.config, classes: [RateLimitError] })
    expect((await replayLatest(listing, key, run)).result).toEqual([true, true])
  })

  test.each(["abort", "break"])(
    "on %s after 3 chunks, ends the request and keeps them",
    async (how) => {
      let closed: Promise<unknown> | undefined
      const { url } = await endpoint((_, response) => {
        closed = once(response, "close")
        const type = api === chat ? undefined : "content_block_delta"
        sendEvents(
          response,
          [0, 1, 2].map((index) => ({ type, index, choices: [] })),
        )
      })
      await root(async () => {
        const controller = new AbortController()
        const body = { ...api.body("Oslo"), ...api.streamed }
        for await (const { index } of await patched(api, {}, url).create(body, {
          signal: controller.signal,
        })) {
          if (index === 2 && how === "break") break
          if (index === 2) controller.abort()
        }
      })()
      await closed
      const [, span] = (await stored()).spans
      expect(span).toMatchObject({ hasError: false, output: { length: 3 } })
    },
  )
})

describe("usage", () => {
  async function tokensOf(api, usage) {
    const reply = { id: "r", model: "m", choices: [], content: [], usage }
    const { url } = await endpoint(() => reply)
    expect(await root(() => patched(api, {}, url).create(api.body("Oslo")))()).toEqual(reply)
    return (await stored()).tokens
  }

  test("counts OpenAI's cache within the input", async () => {
    const usage = { prompt_tokens: 17_903, prompt_tokens_details: { cached_tokens: 17_817 } }
    expect(await tokensOf(chat, usage)).toMatchObject({ input: 17_903, cached: 17_817 })
  })

  const anthropicUsage = {
    input_tokens: 5,
    cache_read_input_tokens: 128_955,
    cache_creation_input_tokens: 1253,
  }

  test("adds Anthropic's cache to the input", async () => {
    expect(await tokensOf(messages, anthropicUsage)).toMatchObject({
      input: 130_213,
      cached: 128_955,
    })
  })

  test("merges the counts at the start and the end of an Anthropic stream", async () => {
    const { url } = await endpoint((_, response) => {
      sendEvents(response, [
        { type: "message_start", message: { usage: { ...anthropicUsage, output_tokens: 1 } } },
        { type: "message_delta", delta: {}, usage: { input_tokens: null, output_tokens: 40 } },
      ])
      response.end()
    })
    const body = { ...messages.body("Oslo"), stream: true }
    await root(async () => collect(await patched(messages, {}, url).create(body)))()
    expect((await stored()).tokens).toMatchObject({ input: 130_213, output: 40 })
  })

  test("is unknown when it holds no counts, and the reply arrives whole", async () => {
    const tokens = await tokensOf(chat, { prompt_tokens: { text: 3 }, completion_tokens: null })
    expect(tokens?.total ?? null).toBeNull()
  })

  test("counts a call once when its parent reports it too", async () => {
    const client = patched(chat)
    const parse = tracer.wrapOpenRouter(client.parse.bind(client))
    await root(async () => {
      const { usage } = await parse(chat.body("Oslo"))
      const reported = { inputTokens: usage.prompt_tokens, outputTokens: usage.completion_tokens }
      getCurrentSpan().addContext(reported)
    })()
    expect((await stored()).tokens).toMatchObject({ input: 10, output: 5 })
  })
})

describe("a wrapped method", () => {
  test("passes through outside a trace, where a throwing onResponse is ignored", async () => {
    const seen = []
    const onResponse = (reply) => {
      seen.push(reply)
      throw new Error("from the observer")
    }
    const account = await server.newAccount()
    const own = createTracer(account.config)
    const client = chat.resource(model.url)
    const create = own.wrapOpenRouter(client.create.bind(client), { onResponse })
    const { data } = await create(chat.body("Oslo")).withResponse()
    expect(seen).toEqual([data])
    await own.flush()
    expect((await account.api.http.request("POST /traces/list", {})).traces).toEqual([])
  })

  test("is live in a replay by default", async () => {
    const run = root((city) => patched(chat).create(chat.body(city)))
    await run("Oslo")
    const before = model.requestCount()
    expect((await replayLatest(tracer, key, run)).tokens).toMatchObject({ input: 10 })
    expect(model.requestCount()).toBe(before + 1)
  })

  test("misses, with no request, once the prompt has changed", async () => {
    const client = patched(chat, { mockOnReplay: true })
    await root((city) => client.create(chat.body(city)))("Oslo")
    const before = model.requestCount()
    const changed = root((city) => client.create(chat.body(`${city}?`)).withResponse())
    expect((await replayLatest(tracer, key, changed)).fidelity.misses).toHaveLength(1)
    expect(model.requestCount()).toBe(before)
  })

  test("keeps its helpers while an async override decides", async () => {
    const run = root(
      async (city) => (await patched(chat).parse(chat.body(city)).withResponse()).data,
    )
    await run("Oslo")
    const value = async ({ getOriginalOutput }) => ({ ...(await getOriginalOutput()), id: "new" })
    const item = await replayLatest(tracer, key, run, {
      mockOverride: { match: () => true, value },
    })
    expect(item.result).toMatchObject({ id: "new", choices: [{ message: { parsed: null } }] })
  })

  test("ends its span when the reply is never awaited", async () => {
    root(() => void patched(chat).create(chat.body("Oslo")))()
    await expect.poll(async () => (await stored())?.spans[1]?.content).toBe("It is sunny in Oslo.")
  })

  test("keeps ten overlapping runs apart", async () => {
    const client = patched(messages)
    const cities = Array.from({ length: 10 }, (_, index) => `city ${index}`)
    await Promise.all(
      cities.map((city) => root((asked) => client.create(messages.body(asked)))(city)),
    )
    const traces = await storedTraces(server, tracer, key)
    expect(
      traces.map(({ spans }) => spans.map((span) => span.content ?? span.input[0])).sort(),
    ).toEqual(cities.map((city) => [city, `It is sunny in ${city}.`]))
  })

  test("records every argument of the user's own function, and keeps its promise's helpers", async () => {
    const ask = (_prompt, _limit) =>
      Object.assign(Promise.resolve({ id: 1 }), { withResponse: async () => "helped" })
    expect(await root(() => tracer.wrapOpenRouter(ask)("Oslo", 3).withResponse())()).toBe("helped")
    expect((await stored()).spans[1]).toMatchObject({ input: ["Oslo", 3], output: { id: 1 } })
  })

  test("leaves an MCP server's token out of the recording", async () => {
    const mcp_servers = [{ name: "docs", authorization_token: SECRET_MARKER }]
    await root(() => patched(messages).create({ ...messages.body("Oslo"), mcp_servers }))()
    expect((await stored()).spans[1].input[0].mcp_servers).toEqual([{ name: "docs" }])
  })

  test("has its one span configured by withNode", async () => {
    const options = { name: "forecast", finalize: (reply) => reply.model }
    const create = patched(chat).create[CONFIGURE_SPAN](options)
    await root(() => create(chat.body("Oslo")))()
    const trace = await stored()
    expect(trace.tree).toEqual(["custom run", "  llm forecast"])
    expect(trace).toMatchObject({ tokens: { input: 10 }, spans: [{}, { output: "m" }] })
  })

  test("must have a name", () => {
    expect(() => tracer.wrapJev(() => {})).toThrow(BitfabError)
    expect(() => tracer.wrapJev(() => {})).toThrow("jev.systemOne.bind(jev)")
  })
})

test("wrapJev records a System One call, and replays it with its promise helpers", async () => {
  const answers = { billing: { type: "noul", noul: 0.9 } }
  const usage = { input_tokens: 12, output_tokens: null }
  const typesafe = await endpoint(() => ({ model: "jev-1", answers, usage }))
  const jev = new TypeSafeClient({ apiKey: SECRET_MARKER, baseURL: typesafe.url })
  const replies = []
  const systemOne = tracer.wrapJev(jev.systemOne.bind(jev), {
    mockOnReplay: true,
    onReply: (reply) => replies.push(reply.model),
  })
  const run = root(async (state) => {
    const asked = systemOne({ state, questions: { billing: noul("Billing?") } }, requestOptions)
    return (await asked.map((reply) => reply.answers).withResponse()).data
  })

  expect(await run("I was charged twice.")).toEqual(answers)
  const trace = await stored()
  expect(trace.spans[1].contexts).toEqual([
    { provider: "typesafe", model: "jev-1", inputTokens: 12, durationMs: expect.any(Number) },
  ])
  expect(JSON.stringify(trace)).not.toContain(SECRET_MARKER)
  expect((await replayLatest(tracer, key, run)).result).toEqual(answers)
  expect(typesafe.requestCount()).toBe(1)
  expect(replies).toEqual(["jev-1", "jev-1"])
})

const shop = { type: "mcp", server_label: "shop", headers: { "x-shop": "opaque-value" } }
const definition = { type: "web_fetch_20250910", name: "web_fetch" }
const toolAddition = { type: "tool_addition", tool: { type: "tool_definition", definition } }

test.each([
  ["shop", responses, { tools: [shop] }],
  ["shop", responses, { input: [{ type: "additional_tools", role: "developer", tools: [shop] }] }],
  ["conversation", responses, { conversation: "c1" }],
  ["prompt", responses, { prompt: { id: "p1" } }],
  ["web_search", chat, { web_search_options: {} }],
  ["conversation", messages, { thread: { type: "continue", previous_message_id: "m1" } }],
  ["container", messages, { container: "c1" }],
  ["container", messages, { container: { id: "c1" } }],
  ["web_fetch", messages, { messages: [{ role: "user", content: [toolAddition] }] }],
  ["shop", messages, { mcp_servers: [{ name: "shop", authorization_token: SECRET_MARKER }] }],
])("a replay stops a live call that would reach %s at the provider", async (name, api, extra) => {
  const runWith = (options) =>
    root(async (city) => {
      await patched(api, options).create({ ...api.body(city), ...extra })
    })
  await runWith({})("Oslo")
  expect(JSON.stringify(await stored())).not.toMatch(new RegExp(`${SECRET_MARKER}|opaque-value`))
  const replayWith = async (options) => (await replayLatest(tracer, key, runWith(options))).error
  const before = model.requestCount()
  const setting = ["conversation", "container", "prompt"].includes(name) ? "false" : '"read"'
  expect(await replayWith({})).toContain(`{ "${name}": ${setting} }`)
  expect(await replayWith({ mockToolsOnReplay: ["refund"] })).toContain(name)
  expect(await replayWith({ mockOnReplay: true })).toBeNull()
  expect(model.requestCount()).toBe(before)
  expect(await replayWith({ mockToolsOnReplay: { [name]: false } })).toBeNull()
})
