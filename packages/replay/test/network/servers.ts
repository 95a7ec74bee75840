import { once } from "node:events"
import http from "node:http"
import https from "node:https"
import net, { type AddressInfo } from "node:net"
import { generate } from "selfsigned"
import { onTestFinished } from "vitest"

/** Listens on loopback until the test ends, and counts what reaches it. */
export async function listen<Server extends net.Server>(server: Server) {
  const sockets: net.Socket[] = []
  server.on("connection", (socket) => sockets.push(socket.on("error", () => {})))
  await once(server.listen(0, "127.0.0.1"), "listening")
  onTestFinished(() => {
    server.close()
    for (const socket of sockets) socket.destroy()
  })
  const { port } = server.address() as AddressInfo
  return {
    server,
    port,
    host: `127.0.0.1:${port}`,
    connections: () => sockets.length,
    bytes: () => sockets.reduce((sum, socket) => sum + socket.bytesRead, 0),
  }
}

let made: ReturnType<typeof generate> | undefined

/** A key, and a certificate for 127.0.0.1 that is its own authority. */
export async function certificate() {
  made ??= generate([{ name: "commonName", value: "127.0.0.1" }], {
    keyType: "ec",
    algorithm: "sha256",
    extensions: [{ name: "subjectAltName", altNames: [{ type: 7, ip: "127.0.0.1" }] }],
  })
  const { private: key, cert } = await made
  return { key, cert }
}

export async function startShop({ secure = false } = {}) {
  const requests: string[] = []
  const answer: http.RequestListener = (request, response) => {
    requests.push(`${request.method} ${request.url}`)
    request.resume().on("end", () => response.end("ok"))
  }
  const server = secure
    ? https.createServer(await certificate(), answer)
    : http.createServer(answer)
  const listening = await listen(server)
  return { ...listening, requests, url: `${secure ? "https" : "http"}://${listening.host}` }
}

/** A proxy that tunnels to one port on loopback, and answers plain requests itself. */
export async function startProxy(port: number) {
  const server = http.createServer((_, response) => response.end("ok"))
  server.on("connect", (_, client: net.Socket) => {
    const upstream = net.connect(port, "127.0.0.1", () => {
      client.write("HTTP/1.1 200 OK\r\n\r\n")
      client.pipe(upstream).pipe(client)
    })
    upstream.on("error", () => client.destroy())
  })
  const listening = await listen(server)
  return { ...listening, url: `http://${listening.host}` }
}

/** Long enough for anything that was sent on loopback to have arrived. */
export function inFlight() {
  return new Promise((resolve) => setTimeout(resolve, 30))
}
