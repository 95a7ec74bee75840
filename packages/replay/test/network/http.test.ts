import { once } from "node:events"
import http, { request as namedRequest } from "node:http"
import http2 from "node:http2"
import https from "node:https"
import net from "node:net"
import { text } from "node:stream/consumers"
import axios from "axios"
import { HttpsProxyAgent } from "https-proxy-agent"
import * as undici from "undici"
import { describe, expect, test } from "vitest"
import { BLOCKED, guard, here, newItem } from "./guarded"
import { certificate, inFlight, listen, startProxy, startShop } from "./servers"

type Send = (url: string, method: string) => Promise<string>

const capturedFetch = fetch
const { cert: ca } = await certificate()
const bodyFor = (method: string) => (method === "GET" ? undefined : "refund=1")

function withFetch(send: typeof fetch | typeof undici.fetch, options = {}): Send {
  return (url, method) =>
    send(url, { method, body: bodyFor(method), ...options }).then(
      (response) => response.text(),
      (error) => Promise.reject(error.cause),
    )
}

function withNode(request: typeof http.request, options: https.RequestOptions = {}): Send {
  return (url, method) =>
    new Promise((resolve, reject) => {
      request(url, { method, ...options }, (response) => resolve(text(response)))
        .on("error", reject)
        .end(bodyFor(method))
    })
}

function withAxios(options = {}): Send {
  return async (url, method) =>
    (await axios({ url, method, data: bodyFor(method), proxy: false, ...options })).data
}

const oneSocket = { keepAlive: true, maxSockets: 1 }
const connectDirectly = ({ port }: http.ClientRequestArgs) => net.connect(Number(port), "127.0.0.1")
const clients: [name: string, secure: boolean, make: () => Send][] = [
  ["a fetch that was taken earlier", false, () => withFetch(capturedFetch)],
  [
    "undici with one connection, over TLS",
    true,
    () =>
      withFetch(undici.fetch, {
        dispatcher: new undici.Agent({ connections: 1, connect: { ca } }),
      }),
  ],
  ["node:http", false, () => withNode(namedRequest, { agent: new http.Agent(oneSocket) })],
  [
    "node:http with no agent",
    false,
    () => withNode(namedRequest, { createConnection: connectDirectly }),
  ],
  [
    "node:https",
    true,
    () => withNode(https.request, { agent: new https.Agent({ ...oneSocket, ca }) }),
  ],
  ["axios", false, () => withAxios()],
]

describe.each(clients)("%s", (_, secure, make) => {
  test("a write is blocked before it connects, and a read passes and is listed", async () => {
    const shop = await startShop({ secure })
    const [send, item] = [make(), newItem()]
    guard()
    await expect(item.run(() => send(`${shop.url}/refunds?a=1`, "POST"))).rejects.toThrow(BLOCKED)
    await inFlight()
    expect(shop.connections()).toBe(0)
    expect(item.blocked).toMatchObject([
      {
        kind: "http",
        name: `POST ${shop.host}`,
        host: shop.host,
        detail: { method: "POST", url: `${shop.url}/refunds?a=1` },
        at: expect.stringMatching(/http\.test\.ts:\d+$/),
      },
    ])
    expect(await item.run(() => send(`${shop.url}/orders`, "GET"))).toBe("ok")
    expect(item.passed).toEqual([`unrecorded GET ${shop.host}`])
    expect(item.blocked).toHaveLength(1)
  })

  test("a kept connection carries nothing of a blocked request, and goes on serving others", async () => {
    const shop = await startShop({ secure })
    const [send, sealed, allowed] = [make(), newItem(), newItem({ allow: [shop.host] })]
    await send(`${shop.url}/before`, "POST")
    const release = guard()
    const before = shop.bytes()
    await expect(sealed.run(() => send(`${shop.url}/sealed`, "DELETE"))).rejects.toThrow(BLOCKED)
    await inFlight()
    expect(shop.bytes()).toBe(before)

    await allowed.run(() => send(`${shop.url}/allowed`, "POST"))
    await sealed.run(() => send(`${shop.url}/live-read`, "POST"), "all")
    await send(`${shop.url}/other`, "POST")
    await expect(sealed.run(() => send(`${shop.url}/sealed`, "PUT"))).rejects.toThrow(BLOCKED)
    release()
    await sealed.run(() => send(`${shop.url}/after`, "POST"))
    const paths = ["before", "allowed", "live-read", "other", "after"]
    expect(shop.requests).toEqual(paths.map((path) => `POST /${path}`))
    expect(allowed.passed).toEqual([`allowed POST ${shop.host}`])
    expect([sealed.blocked.length, allowed.blocked.length]).toEqual([2, 0])
  })

  test("reads that overlap a blocked write all pass", async () => {
    const shop = await startShop({ secure })
    const [send, item] = [make(), newItem()]
    guard()
    const methods = ["GET", "POST", "GET", "GET"]
    const results = await item.run(() => Promise.allSettled(methods.map((m) => send(shop.url, m))))
    expect(results.map(({ status }) => status === "fulfilled")).toEqual([true, false, true, true])
    expect(shop.requests).toEqual(["GET /", "GET /", "GET /"])
  })
})

describe("through a proxy", () => {
  const proxied: [string, boolean, (proxy: URL) => Send][] = [
    [
      "undici",
      true,
      ({ href }) =>
        withFetch(undici.fetch, {
          dispatcher: new undici.ProxyAgent({ uri: href, requestTls: { ca } }),
        }),
    ],
    [
      "a proxy agent",
      true,
      (proxy) => withNode(https.request, { agent: new HttpsProxyAgent(proxy), ca }),
    ],
    [
      "axios",
      false,
      ({ hostname, port }) => withAxios({ proxy: { protocol: "http", host: hostname, port } }),
    ],
  ]

  test.each(proxied)("%s is judged by where the request is going", async (_, secure, make) => {
    const shop = await startShop({ secure })
    const proxy = await startProxy(shop.port)
    const [send, item] = [make(new URL(proxy.url)), newItem({ allow: [proxy.host] })]
    guard()
    await expect(item.run(() => send(`${shop.url}/refunds`, "POST"))).rejects.toThrow(BLOCKED)
    await inFlight()
    expect(proxy.connections()).toBe(0)
    expect(item.blocked).toMatchObject([{ host: shop.host }])

    const sealed = newItem()
    expect(await sealed.run(() => send(`${shop.url}/v1/chat/completions`, "POST"))).toBe("ok")
    expect([sealed.passed, sealed.blocked]).toEqual([[`model POST ${shop.host}`], []])
  })
})

describe("node:http2", () => {
  async function startHttp2() {
    const requests: unknown[] = []
    const server = http2.createServer((request, response) => {
      requests.push(request.method)
      response.end("ok")
    })
    return { ...(await listen(server)), requests }
  }
  const send = (session: http2.ClientHttp2Session, method: string) =>
    text(session.request({ ":method": method, ":path": "/refunds" }).end())

  test("a session that was opened earlier sends no blocked request, and stays open", async () => {
    const shop = await startHttp2()
    const session = http2.connect(`http://${shop.host}`)
    await once(session, "connect")
    const item = newItem()
    guard()
    await expect(item.run(() => send(session, "POST"))).rejects.toThrow(BLOCKED)
    expect(await item.run(() => send(session, "GET"))).toBe("ok")
    expect(await send(session, "PUT")).toBe("ok")
    expect(shop.requests).toEqual(["GET", "PUT"])
    expect(item.blocked).toMatchObject([{ name: `POST ${shop.host}` }])
    session.destroy()
  })

  test("a new session connects for a read, and not for a write", async () => {
    const shop = await startHttp2()
    const item = newItem()
    guard()
    const sendOnce = (method: string) => {
      const session = http2.connect(`http://${shop.host}`)
      return send(session, method).finally(() => session.destroy())
    }
    await expect(item.run(() => sendOnce("POST"))).rejects.toThrow(BLOCKED)
    await inFlight()
    expect(shop.connections()).toBe(0)
    expect(await item.run(() => sendOnce("GET"))).toBe("ok")
    expect(item.blocked).toHaveLength(1)
  })
})

test("names the line that called fetch or axios", async () => {
  const shop = await startShop()
  const item = newItem()
  guard()
  const lines: string[] = []
  const urlFor = (line: string) => `${shop.url}/${lines.push(line)}`
  await item.run(async () => {
    await fetch(urlFor(here()), { method: "POST", body: "{}" }).catch(() => {})
    try {
      await axios.post(urlFor(here()), {}, { proxy: false })
    } catch {}
  })
  expect(item.blocked.map(({ at }) => at)).toEqual(lines)
})

test("the Bitfab server passes unreported, but not the rest of its origin", async () => {
  const shop = await startShop()
  const item = newItem({ serviceUrl: `${shop.url}/bitfab` })
  guard()
  const send = withFetch(fetch)
  await item.run(() => send(`${shop.url}/bitfab/api/spans`, "POST"))
  expect([item.passed, item.blocked]).toEqual([[], []])
  await expect(item.run(() => send(`${shop.url}/bitfab-shop`, "POST"))).rejects.toThrow(BLOCKED)
})

test("a live model call may make any request, and the Claude integration none", async () => {
  const shop = await startShop()
  const item = newItem()
  guard()
  const send = () => withFetch(fetch)(`${shop.url}/generate`, "POST")
  await item.run(send, "model")
  expect(item.passed).toEqual([`model POST ${shop.host}`])
  await expect(item.run(send)).rejects.toThrow(BLOCKED)
})

test("Anthropic's path passes only with its header", async () => {
  const shop = await startShop()
  const item = newItem()
  guard()
  const headers = { "Anthropic-Version": "2023-06-01" }
  const url = `${shop.url}/v1/messages?beta=true`
  await item.run(() => withFetch(fetch, { headers })(url, "POST"))
  await item.run(() => withNode(http.request, { headers })(url, "POST"))
  await expect(item.run(() => withFetch(fetch)(url, "POST"))).rejects.toThrow(BLOCKED)
  expect(shop.requests).toHaveLength(2)
})

test("a request that nobody listens to does not end the process", async () => {
  const shop = await startShop()
  const item = newItem()
  guard()
  const request = item.run(() => http.request(shop.url, { method: "POST" }).end("a"))
  await new Promise((resolve) => request.on("close", resolve))
  expect(item.blocked).toHaveLength(1)
})

test("the callback of a request that passed gains no right to other sockets", async () => {
  const [shop, database] = [await startShop(), await listen(net.createServer())]
  const item = newItem()
  guard()
  const [error] = await item.run(
    () =>
      new Promise<Error[]>((resolve) => {
        http.get(shop.url, () => resolve(once(net.connect(database.port, "127.0.0.1"), "error")))
      }),
  )
  expect(error?.message).toMatch(BLOCKED)
})
