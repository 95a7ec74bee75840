import axios from "axios"
import ky from "ky"
import { expect, test } from "vitest"
import { chunksOf, startShop } from "../../../core/test/shop"
import { useServer } from "../../test/harness"

const newApp = useServer()

async function start(options = {}) {
  const [app, shop] = [newApp(), await startShop()]
  const traced = app.client.wrapFetch(fetch, options)
  const send = (path, init?) => traced(shop.url + path, init)
  const post = (body, path = "/refunds") =>
    send(path, { method: "POST", body: JSON.stringify(body) })
  return { app, shop, traced, send, post }
}

test("a replay gets a Response like the original's, and sends nothing", async () => {
  const { app, shop, send } = await start()
  const paths = ["/moved", "/empty", "/odd", "/pretty", "/picture", "/zipped", "/reset"]
  const look = async (response: Response) => {
    const { url, redirected, status, statusText, ok, headers } = response.clone()
    const body = response.body && [...new Uint8Array(await response.arrayBuffer())]
    const type = headers.get("content-type")
    return [response instanceof Response, url, redirected, status, statusText, ok, type, body]
  }
  const failure = (error) => [error instanceof TypeError, error.message, error.cause.code]
  const agent = () => Promise.all(paths.map((path) => send(path).then(look, failure)))
  const item = await app.roundTrip(agent)
  expect(item).toMatchObject({ error: null, fidelity: { mocked: paths.length, live: 0 } })
  expect(item.result).toEqual(item.originalOutput)
  expect(item.result.at(-1)).toEqual([true, "fetch failed", "UND_ERR_SOCKET"])
  expect(shop.requests).toHaveLength(paths.length + 1)
})

test("key order, headers and ignored keys cause no miss, and another body does", async () => {
  const { app, shop, send, post } = await start({ ignore: ["nonce"] })
  const traceIds = [await app.record(() => post({ a: 1, b: { nonce: 1 } }, "/r?x=1&nonce=1"))]
  const init = { method: "POST", headers: { "x-id": "2" }, body: '{ "b": {"nonce": 2}, "a": 1 }' }
  const same = await app.replay(async () => (await send("/r?nonce=2&x=1", init)).json(), {
    traceIds,
  })
  expect(same.items).toMatchObject([{ error: null, result: { served: 1 } }])
  const other = await app.replay(() => post({ a: 2, b: {} }, "/r?x=1"), { traceIds })
  expect(other.items).toMatchObject([{ errorKind: "miss" }])
  expect(shop.requests).toHaveLength(1)
})

test("a new write gets its stand-in, and an override may be a Response or its recorded form", async () => {
  const { app, shop, post } = await start({
    onMiss: ({ body }) => Response.json({ refunded: body.cents }, { status: 201 }),
  })
  const refund = (cents) => async () => {
    const response = await post({ cents })
    return [response.status, await response.json()]
  }
  expect((await app.roundTrip(refund(1), refund(2))).result).toEqual([201, { refunded: 2 }])
  for (const value of [() => Response.json([], { status: 503 }), { status: 503, body: [] }]) {
    const mockOverride = { match: () => true, value }
    expect((await app.roundTrip(refund(1), refund(1), { mockOverride })).result).toEqual([503, []])
  }
  expect(shop.requests).toHaveLength(3)
})

test("a POST that the effect function calls a read goes out when it has no recording", async () => {
  const effect = ({ body }) => (body.query.startsWith("query") ? "read" : undefined)
  const { app, shop, traced } = await start({ effect })
  const ask = (query: string) => () => ky.post(shop.url, { json: { query }, fetch: traced }).json()
  expect(await app.roundTrip(ask("query a"), ask("query b"))).toMatchObject({
    result: { served: 2 },
    fidelity: { level: "live", newActions: [] },
  })
  expect(await app.roundTrip(ask("query a"), ask("mutation b"))).toMatchObject({
    errorKind: "miss",
  })
  expect(shop.requests.map(({ body }) => body).join()).not.toContain("mutation")
})

test("a UUID and a time that the run made cause no miss in a path, a query or a body", async () => {
  const { app, shop, post } = await start()
  const item = await app.roundTrip(async () => {
    const [id, at] = [crypto.randomUUID(), new Date().toISOString()]
    return (await post({ id, at }, `/refunds/${id}?${new URLSearchParams({ at })}`)).json()
  })
  expect(item).toMatchObject({ error: null, result: { served: 1 } })
  expect(shop.requests).toHaveLength(1)
})

test("an event stream is replayed event by event, and reading past its recording is a miss", async () => {
  const { app, shop, send } = await start()
  let isOriginal = true
  const listen = (count: number) => async () => {
    const next = chunksOf(await send("/events"))
    const events = [await next()]
    if (isOriginal) shop.last().write("data: two\n\n")
    while (events.length < count) events.push(await next().catch(() => "failed"))
    await next.cancel().catch(() => {})
    return events
  }
  const traceIds = [await app.record(listen(2))]
  isOriginal = false
  expect((await app.replay(listen(2), { traceIds })).items).toMatchObject([
    { error: null, result: ["data: one\n\n", "data: two\n\n"] },
  ])
  expect((await app.replay(listen(3), { traceIds })).items).toMatchObject([{ errorKind: "miss" }])
})

test("axios and ky are recorded and replayed, with JSON and with a multipart form", async () => {
  const { app, shop, traced } = await start()
  const viaAxios = axios.create({ adapter: "fetch", env: { fetch: traced }, baseURL: shop.url })
  const viaKy = ky.create({ fetch: traced, prefixUrl: shop.url })
  const form = new FormData()
  form.append("photo", new File(["pixels"], "a.png"))
  const item = await app.roundTrip(async () => [
    (await viaAxios.get("/orders", { params: { id: 7 } })).data,
    (await viaAxios.post("/refunds", { cents: 5 })).data,
    (await viaAxios.post("/photos", form)).data,
    await viaAxios.get("/odd").catch((error) => error.response.status),
    await viaKy.get("orders").json(),
    await viaKy.post("refunds", { json: { cents: 5 } }).json(),
    await viaKy.post("photos", { body: form }).json(),
  ])
  expect(item).toMatchObject({ error: null, fidelity: { mocked: 7, live: 0 } })
  expect(item.result).toEqual([1, 2, 3, 999, 5, 6, 7].map((n) => (n === 999 ? n : { served: n })))
  expect(shop.requests).toHaveLength(7)
})
