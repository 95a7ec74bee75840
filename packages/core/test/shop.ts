import { once } from "node:events"
import { createServer, type ServerResponse } from "node:http"
import type { AddressInfo } from "node:net"
import { buffer } from "node:stream/consumers"
import { gzipSync } from "node:zlib"
import { onTestFinished } from "vitest"

export const PICTURE = new Uint8Array([0x89, 0x50, 0xff, 0, 0xfe])
export const PRETTY = '{\n  "id": 12345678901234567890\n}\n'

const ROUTES: Record<string, (response: ServerResponse) => unknown> = {
  "/moved": (response) => response.writeHead(302, { location: "/orders/7" }).end(),
  "/empty": (response) => response.writeHead(204).end(),
  "/odd": (response) => response.writeHead(999, "Denied").end("no"),
  "/pretty": (response) => response.end(PRETTY),
  "/picture": (response) => response.setHeader("content-type", "image/png").end(PICTURE),
  "/zipped": (response) => response.setHeader("content-encoding", "gzip").end(gzipSync("\ufeffé")),
  "/large": (response) => response.write(Buffer.alloc(6_000_000), () => response.end()),
  "/reset": (response) => response.destroy(),
  "/silent": () => {},
  "/events": (response) =>
    response.setHeader("content-type", "text/event-stream").write("data: one\n\n"),
  "/login": (response) =>
    response.setHeader("set-cookie", "sid=secret-1").end('{"access_token":"secret-2"}'),
}

/** An HTTP service for one test. `/events` stays open, and the test writes to it through `last`. */
export async function startShop() {
  const requests: { line: string; body: string; length?: string }[] = []
  const responses: ServerResponse[] = []
  const server = createServer(async (request, response) => {
    const { method, url = "", headers } = request
    const body = String(await buffer(request))
    requests.push({ line: `${method} ${url}`, body, length: headers["content-length"] })
    responses.push(response)
    const route = ROUTES[url]
    if (route) return void route(response)
    response.setHeader("content-type", "application/json").end(`{"served":${requests.length}}`)
  })
  await once(server.listen(0, "127.0.0.1"), "listening")
  onTestFinished(() => void server.close().closeAllConnections())
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`
  return { host, url: `http://${host}`, requests, last: () => responses.at(-1) as ServerResponse }
}

/** Returns a function that reads the next chunk of a response as text. */
export function chunksOf(response: Response) {
  const reader = (response.body as ReadableStream<Uint8Array>).getReader()
  const next = async () => new TextDecoder().decode((await reader.read()).value)
  return Object.assign(next, { cancel: () => reader.cancel() })
}
