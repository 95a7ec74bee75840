import { once } from "node:events"
import { setFlagsFromString } from "node:v8"
import { runInNewContext } from "node:vm"
import { describe, expect, test, vi } from "vitest"
import { chunksOf, PICTURE, PRETTY, startShop } from "../../test/shop"
import { startTracing } from "../../test/sink"
import { MASK } from "../index"

async function start(options = {}, config = {}) {
  const [shop, { tracer, recorded, sink }] = [await startShop(), await startTracing(config)]
  const traced = tracer.wrapFetch(fetch, options)
  const inTrace = (work) => tracer.withSpan("agent", { finalize: () => null }, work)()
  return {
    shop,
    tracer,
    sink,
    traced,
    inTrace,
    send: (path, init?): Promise<Response> => inTrace(() => traced(shop.url + path, init)),
    calls: async () => (await recorded()).filter(({ parentId }) => parentId),
  }
}

describe("the caller's response", () => {
  async function lookAt(response: Response) {
    const { url, redirected, type, status, statusText, ok, body } = response
    const headers = [...response.headers].filter(([name]) => name !== "date")
    const blob = await response.blob()
    const rest = [body === null, response.bodyUsed, blob.type, await blob.arrayBuffer()]
    return [
      response instanceof Response,
      url,
      redirected,
      type,
      status,
      statusText,
      ok,
      headers,
      rest,
    ]
  }

  test.each(["/empty", "/odd", "/picture", "/zipped", "/pretty"])(
    "to %s, and its clone, are as without the wrapper",
    async (path) => {
      const { shop, send } = await start()
      const [response, expected] = [await send(path), await lookAt(await fetch(shop.url + path))]
      expect(await lookAt(response.clone())).toEqual(expected)
      expect(await lookAt(response)).toEqual(expected)
      expect(() => response.headers.set("a", "b")).toThrow("immutable")
    },
  )

  test("says where a redirect led, and can be read into the caller's own buffer", async () => {
    const { shop, send } = await start()
    const response = await send("/moved")
    expect(response.clone()).toMatchObject({ url: `${shop.url}/orders/7`, redirected: true })
    const reader = (await send("/picture")).body?.getReader({ mode: "byob" })
    expect((await reader?.read(new Uint8Array(9)))?.value).toEqual(PICTURE)
    expect((await reader?.read(new Uint8Array(9)))?.done).toBe(true)
  })

  test("streams each event as it comes, and closes the connection when it is cancelled", async () => {
    const { shop, send, calls } = await start()
    const next = chunksOf(await send("/events"))
    expect(await next()).toBe("data: one\n\n")
    shop.last().write("data: two\n\n")
    expect(await next()).toBe("data: two\n\n")
    await Promise.all([once(shop.last(), "close"), next.cancel()])
    expect(await calls()).toMatchObject([
      { output: { body: "data: one\n\ndata: two\n\n" }, output_partial: true },
    ])
  })

  test("frees its connection and ends its span when it is dropped unread", async () => {
    setFlagsFromString("--expose-gc")
    const { shop, traced, inTrace, calls } = await start()
    await inTrace(async () => (await traced(`${shop.url}/events`)).status)
    await expect.poll(() => [runInNewContext("gc()"), shop.last().destroyed][1]).toBe(true)
    expect(await calls()).toMatchObject([{ output: { status: 200 }, output_partial: true }])
  })

  test("can still be read after the tracer has closed", async () => {
    const { shop, send, tracer } = await start()
    const response = await send("/events")
    expect(await tracer.close()).toBe(true)
    shop.last().end("data: two\n\n")
    expect(await response.text()).toBe("data: one\n\ndata: two\n\n")
  })

  test("is whole when it is too large to record", async () => {
    const { send, calls } = await start()
    expect((await (await send("/large")).arrayBuffer()).byteLength).toBe(6_000_000)
    expect(await calls()).toMatchObject([{ output: { body: "<unserializable: too_large_body>" } }])
  })

  test("is whatever a test's stand-in for fetch returns", async () => {
    const { tracer, inTrace } = await start()
    const fake = { ok: true, clone: () => fake } as Response
    expect(await inTrace(() => tracer.wrapFetch(async (_) => fake)("http://shop.test"))).toBe(fake)
  })

  test("fails as it would have, before or during its body", async () => {
    const { shop, send, calls } = await start()
    await expect(send("/reset")).rejects.toThrow("fetch failed")
    await expect(send("/silent", { signal: AbortSignal.timeout(20) })).rejects.toThrow("timeout")
    const text = (await send("/events")).text()
    shop.last().destroy()
    await expect(text).rejects.toThrow("terminated")
    const controller = new AbortController()
    const unread = await send("/orders", { signal: controller.signal })
    expect((await calls()).map(({ error }) => error)).toEqual([
      expect.stringContaining("fetch failed"),
      expect.stringContaining("timeout"),
      expect.stringContaining("terminated"),
      undefined,
    ])
    controller.abort()
    await expect(unread.text()).rejects.toMatchObject({ name: "AbortError" })
  })
})

describe("a request's span", () => {
  test("holds both sides, though nobody read the body, and is named without ids", async () => {
    const { shop, send, calls } = await start({ matchHeaders: ["X-Tenant"] })
    const headers = { "x-tenant": "acme", "x-request-id": "9" }
    await send("/v1/orders/A-17/refunds?dry=0#top", {
      method: "post",
      headers,
      body: '{"cents":5}',
    })
    await send("/pretty")
    const [write, read] = await calls()
    expect(write).toMatchObject({
      name: `POST ${shop.host}/v1/orders/:id/refunds`,
      type: "function",
      action: true,
      output: { status: 200, headers: { "content-type": "application/json" }, body: { served: 1 } },
    })
    expect(write.input).toEqual([
      {
        method: "POST",
        url: `${shop.url}/v1/orders/A-17/refunds`,
        query: [["dry", "0"]],
        headers: { "x-tenant": "acme" },
        body: { cents: 5 },
      },
    ])
    expect([read.action, read.output.body]).toEqual([undefined, PRETTY])
  })

  const form = new FormData()
  form.append("note", "torn")
  form.append("photo", new File([PICTURE], "a.png", { type: "image/png" }))
  test.each([
    ["a form", new URLSearchParams("a=1"), [["a", "1"]]],
    ["a blob", new Blob(['{"a":1}']), { a: 1 }],
    ["bytes", PICTURE, "iVD/AP4="],
    ["an id that a number cannot hold", PRETTY, PRETTY],
    [
      "a multipart form",
      form,
      { note: "torn", photo: { filename: "a.png", type: "image/png", content: "iVD/AP4=" } },
    ],
  ])(
    "holds %s alike from init and from a Request, and both are sent whole",
    async (_, body, value) => {
      const { shop, send, traced, inTrace, calls } = await start()
      const init = { method: "PUT", body }
      await fetch(shop.url, init)
      await send("/", init)
      await inTrace(() => traced(new Request(shop.url, init)))
      expect((await calls()).map(({ input }) => input[0].body)).toEqual([value, value])
      const sizes = shop.requests.map(({ body, length }) => [body.length, length])
      expect(sizes).toEqual([sizes[0], sizes[0], sizes[0]])
    },
  )

  test("has a stub for an upload that streams", async () => {
    const { shop, send, calls } = await start()
    await send("/", { method: "POST", body: new Blob(["abc"]).stream(), duplex: "half" })
    expect(shop.requests).toMatchObject([{ body: "abc" }])
    expect((await calls())[0].input[0].body).toMatch(/^<unserializable/)
  })

  test("holds no credential, and nothing that the user redacts", async () => {
    const redact = (text: string) => text.replace("alice", MASK)
    const { send, calls, sink } = await start({}, { redact })
    const headers = { authorization: "Bearer secret-3", "x-odd": "secret-4" }
    await send("/users/alice?api_key=secret-5", { method: "POST", body: '{"password":"secret-6"}' })
    const body = new URLSearchParams({ client_secret: "secret-7" })
    expect(await (await send("/login", { method: "POST", headers, body })).json()).toEqual({
      access_token: "secret-2",
    })
    expect(await calls()).toHaveLength(2)
    expect(sink.requests.map(({ text }) => text).join()).not.toMatch(/secret-\d|alice/)
  })

  test("is a write if the effect function throws, and the request is still sent", async () => {
    const { send, calls } = await start({ effect: ({ body }) => body.query })
    expect((await send("/orders")).ok).toBe(true)
    expect(await calls()).toMatchObject([{ action: true }])
  })
})

test("a request outside a trace, beneath a model's span, or to Bitfab is left alone", async () => {
  const { shop, tracer, sink, inTrace, calls } = await start()
  const response = new Response("ok")
  const real = vi.fn(async (_url: string) => response)
  const traced = tracer.wrapFetch(real)
  const helper = tracer.withSpan("agent", { name: "helper" }, () => traced(shop.url))
  const model = tracer.withSpan("agent", { name: "model", type: "llm" }, () => helper())
  expect(await traced(shop.url)).toBe(response)
  expect(await inTrace(() => model())).toBe(response)
  for (const url of [`${sink.config.serviceUrl}/api/sdk/datasets`, "data:,a", "not a URL"]) {
    expect(await inTrace(() => traced(url))).toBe(response)
  }
  expect((await calls()).map(({ name }) => name)).toEqual(["model", "helper"])
  expect(sink.closings()).toHaveLength(4)
})

test.each([
  [{ effect: "pure" }, "effect"],
  [{ onMiss: "live" }, "stand-in"],
  [{ ignore: "id" }, "ignore"],
  [{ matchHeaders: ["a b"] }, "matchHeaders"],
  [{ mockOnReplay: true }, 'unknown key "mockOnReplay"'],
])("the options %j are refused at once", async (options, message) => {
  await expect(start(options)).rejects.toThrow(message)
})
