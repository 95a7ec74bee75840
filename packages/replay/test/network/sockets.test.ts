import dgram from "node:dgram"
import { lookup } from "node:dns"
import { once } from "node:events"
import http from "node:http"
import net from "node:net"
import tls from "node:tls"
import nodemailer from "nodemailer"
import * as undici from "undici"
import { describe, expect, onTestFinished, test } from "vitest"
import { WebSocket, WebSocketServer } from "ws"
import { connectionsSettled } from "../../src/network"
import { BLOCKED, beneath, guard, here, newItem } from "./guarded"
import { certificate, inFlight, listen } from "./servers"

const startEcho = () => listen(net.createServer((socket) => socket.pipe(socket)))

async function connected(port: number, host = "127.0.0.1") {
  const socket = net.connect({ port, host, family: 4 })
  await once(socket, "connect")
  return socket
}

describe("a socket", () => {
  test("is refused before it connects, with or without TLS or a listener", async () => {
    const { port, host, connections } = await startEcho()
    const item = newItem()
    guard()
    const [plain, at] = item.run(() => [net.connect(port, "127.0.0.1").end("a"), here()] as const)
    const secure = item.run(() => tls.connect(port, "127.0.0.1"))
    await expect(once(secure, "secureConnect")).rejects.toThrow(BLOCKED)
    await inFlight()
    expect([plain.destroyed, connections()]).toEqual([true, 0])
    expect(item.blocked).toMatchObject([{ kind: "socket", name: host, host, at }, { host }])
  })

  test.each(["write", "end"] as const)(
    "that was opened earlier is cut at its first %s",
    async (method) => {
      const { port, bytes } = await startEcho()
      const socket = await connected(port, "localhost")
      const item = newItem()
      guard()
      const error = await new Promise((resolve) =>
        item.run(() => socket[method]("a", resolve as () => void)),
      )
      await inFlight()
      expect([String(error), bytes()]).toEqual([expect.stringMatching(BLOCKED), 0])
      expect(item.blocked).toMatchObject([{ host: `localhost:${port}` }])
    },
  )

  test("passes to an allowed host, which is reported once, and not to its other ports", async () => {
    const [first, second] = [await startEcho(), await startEcho()]
    const item = newItem({ allow: [first.host] })
    guard()
    await item.run(async () => {
      const socket = await connected(first.port)
      for (const word of ["a", "b"]) {
        socket.write(word)
        expect(String(await once(socket, "data"))).toBe(word)
      }
      await expect(connected(second.port)).rejects.toThrow(BLOCKED)
    })
    expect(item.passed).toEqual([`allowed ${first.host}`])
    await newItem({ allow: ["127.0.0.1"] }).run(() => connected(second.port))
    await expect(newItem().run(() => connected(second.port), "model")).rejects.toThrow(BLOCKED)
  })

  test.each(["plain", "TLS"])("answers its server as its last writer (%s)", async (kind) => {
    const pair = await certificate()
    const { port } =
      kind === "TLS"
        ? await listen(tls.createServer(pair, (peer) => peer.pipe(peer)))
        : await startEcho()
    const item = newItem()
    guard()
    const socket =
      kind === "TLS"
        ? tls.connect({ port, host: "127.0.0.1", ca: pair.cert })
        : await connected(port)
    if (kind === "TLS") await once(socket, "secureConnect")
    // As when a statement is prepared, and then run once the server has described it.
    const heard: string[] = []
    socket.on("data", (data) => heard.push(String(data)) === 1 && socket.write("execute"))
    item.run(() => socket.write("prepare"), "all")
    await expect.poll(() => heard).toEqual(["prepare", "execute"])
    expect(item.passed).toHaveLength(1)

    item.rules.permission = () => "all"
    heard.length = 0
    item.run(() => socket.write("prepare"))
    item.rules.permission = () => undefined
    await expect(once(socket, "close")).rejects.toThrow(BLOCKED)
  })

  test.each([
    ["in a later turn", (write) => setImmediate(write, "a") && here()],
    [
      "after a lookup",
      (write) => lookup("localhost", write.bind(null, "a", "utf8", undefined)) && here(),
    ],
  ])("names the line that asked for a write that is made %s", async (_, schedule) => {
    const socket = await connected((await startEcho()).port)
    const item = newItem()
    guard()
    const at = item.run(() => schedule(socket.write.bind(socket)))
    await expect(once(socket, "close")).rejects.toThrow(BLOCKED)
    expect(item.blocked).toMatchObject([{ at }])
  })
})

test("nodemailer fails to send, and sends beneath a call that may run", async () => {
  const received: string[] = []
  const smtp = await listen(
    net.createServer((socket) => {
      socket.write("220 ready\r\n")
      let inBody = false
      socket.on("data", (data) => {
        received.push(String(data))
        if (inBody && !String(data).endsWith("\r\n.\r\n")) return
        inBody = String(data) === "DATA\r\n"
        socket.write(inBody ? "354 go on\r\n" : "250 ok\r\n")
      })
    }),
  )
  const mail = { from: "shop@example.test", to: "buyer@example.test", text: "Refunded" }
  const item = newItem()
  guard()
  for (const pool of [false, true]) {
    const transport = nodemailer.createTransport({
      host: "127.0.0.1",
      port: smtp.port,
      pool,
    } as object)
    const [sent, at] = item.run(() => [transport.sendMail(mail), here()] as const)
    await expect(sent).rejects.toThrow(BLOCKED)
    expect(item.blocked.at(-1)?.at).toBe(at)
    transport.close()
  }
  expect(smtp.connections()).toBe(0)
  expect(item.blocked).toMatchObject([{ host: smtp.host }, { host: smtp.host }])

  const transport = nodemailer.createTransport({ host: "127.0.0.1", port: smtp.port })
  await item.run(() => transport.sendMail(mail), "all")
  expect(received.join("")).toContain("Refunded")
})

describe.each([
  ["ws", WebSocket],
  ["undici", undici.WebSocket as unknown as typeof WebSocket],
])("a WebSocket of %s", (_, Client) => {
  async function startChat() {
    const chat = await listen(http.createServer())
    const messages: string[] = []
    const sockets = new WebSocketServer({ server: chat.server })
    sockets.on("connection", (peer) => peer.on("message", (data) => messages.push(String(data))))
    return { ...chat, messages, sockets }
  }
  const open = (host: string) =>
    new Promise<WebSocket>((resolve, reject) => {
      const socket = new Client(`ws://${host}`)
      socket.onopen = () => resolve(socket)
      socket.onerror = reject
    })

  test("is blocked, although it starts as a GET", async () => {
    const chat = await startChat()
    const item = newItem()
    guard()
    await expect(item.run(() => open(chat.host))).rejects.toBeDefined()
    await inFlight()
    expect(chat.connections()).toBe(0)
    expect(item.blocked).toMatchObject([{ name: `WebSocket ${chat.host}` }])
  })

  test("carries a live model call's messages, answers pings, and sends nothing else", async () => {
    const chat = await startChat()
    const item = newItem()
    guard()
    const socket = await item.run(() => open(chat.host), "model")
    item.run(() => beneath("model", () => socket.send("prompt")))
    item.rules.permission = () => undefined
    for (const peer of chat.sockets.clients) {
      peer.ping("there?")
      await once(peer, "pong")
    }
    expect(item.blocked).toEqual([])
    item.run(() => socket.send("refund"))
    await expect.poll(() => chat.sockets.clients.size).toBe(0)
    expect(chat.messages).toEqual(["prompt"])
    expect(item.blocked).toMatchObject([{ host: chat.host }])
  })
})

test("a datagram is not sent, however its address is given", async () => {
  const [server, client] = [dgram.createSocket("udp4"), dgram.createSocket("udp4")]
  onTestFinished(() => void [server.close(), client.close()])
  await once(server.bind(0, "127.0.0.1"), "listening")
  const { port } = server.address()
  const item = newItem()
  guard()
  const error = await new Promise((resolve) =>
    item.run(() => client.send("a", port, "127.0.0.1", resolve)),
  )
  expect(String(error)).toMatch(BLOCKED)
  item.run(() => client.send("b", 0, 1, port, "127.0.0.1"))
  await new Promise<void>((resolve) => client.connect(port, "127.0.0.1", resolve))
  item.run(() => client.send("c"))
  client.send("other traffic")
  expect(String((await once(server, "message"))[0])).toBe("other traffic")
  expect(item.blocked.map(({ host }) => host)).toEqual(Array(3).fill(`127.0.0.1:${port}`))
})

describe("connectionsSettled", () => {
  test("needs no turn of the event loop when nothing was opened", async () => {
    guard()
    const turn = new Promise((resolve) => setImmediate(resolve, "turn"))
    expect(await Promise.race([connectionsSettled(), turn])).toBeUndefined()
  })

  test("waits for each step of a slow handshake", async () => {
    const slow = net.createServer((peer) =>
      peer.on("data", () => setTimeout(() => peer.write("ok"), 100)),
    )
    const { port } = await listen(slow)
    guard()
    let steps = 0
    const socket = net.connect(port, "127.0.0.1", () => socket.write("hello"))
    socket.on("data", () => ++steps < 3 && socket.write("next"))
    await connectionsSettled()
    expect(steps).toBe(3)
  })
})
