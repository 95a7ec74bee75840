import { once } from "node:events"
import { createServer } from "node:http"
import type { AddressInfo } from "node:net"
import { buffer } from "node:stream/consumers"
import { gunzipSync } from "node:zlib"
import { PIECE_ID_CHARS } from "@bitfab/core/shared"
import { RECEIPT_LENGTH, RECEIPT_PREFIX } from "./workloads"

export interface Sink {
  url: string
  /** Dummy keys, and every address that a library knows of, pointed at this sink. */
  env: Record<string, string>
  /** How many different spans' outputs have arrived. */
  received(): number
  /** The size of the bodies that it has taken. */
  wireBytes(): number
  close(): Promise<void>
}

const ID = "00000000-0000-4000-8000-000000000000"

/** What the libraries ask before they send anything. */
function handshake(path: string, url: string): object | undefined {
  if (path.endsWith("/apikey/login")) {
    return { org_info: [{ id: ID, name: "bench", api_url: url, proxy_url: url }] }
  }
  const named = { id: ID, name: "bench" }
  if (/\/(project|experiment)\/register$/.test(path)) return { project: named, experiment: named }
  return path === "/version" || path === "/info" ? {} : undefined
}

function environmentFor(url: string): Record<string, string> {
  const urls = [
    "BITFAB_SERVICE_URL",
    "OTEL_EXPORTER_OTLP_ENDPOINT",
    "LANGFUSE_BASE_URL",
    "BRAINTRUST_APP_URL",
    "BRAINTRUST_APP_PUBLIC_URL",
    "BRAINTRUST_API_URL",
    "BRAINTRUST_PROXY_URL",
    "LANGSMITH_ENDPOINT",
  ]
  const keys = [
    "BITFAB_API_KEY",
    "LANGFUSE_PUBLIC_KEY",
    "LANGFUSE_SECRET_KEY",
    "BRAINTRUST_API_KEY",
    "LANGSMITH_API_KEY",
  ]
  return {
    ...Object.fromEntries(urls.map((name) => [name, url])),
    ...Object.fromEntries(keys.map((name) => [name, "dummy"])),
    LANGSMITH_TRACING: "true",
  }
}

/** Stands in for every library's server. It answers 503 for the first `outageMs`. */
export async function startSink(outageMs = 0): Promise<Sink> {
  const receipts = new Set<string>()
  let wireBytes = 0
  let pieceCount = 0
  const upAt = performance.now() + outageMs
  const collect = (body: Buffer): void => {
    for (
      let at = body.indexOf(RECEIPT_PREFIX);
      at >= 0;
      at = body.indexOf(RECEIPT_PREFIX, at + 1)
    ) {
      receipts.add(body.toString("latin1", at, at + RECEIPT_LENGTH))
    }
  }
  /** Offers the shared form, and gives an id for each piece, as Bitfab's server does. */
  const bitfabAnswer = (body: Buffer): object => {
    const at = body.indexOf(',"pieces":[')
    const pieces: string[] = at < 0 ? [] : JSON.parse(`{${body.subarray(at + 1)}`).pieces
    const pieceIds = pieces.map(() => String(pieceCount++).padStart(PIECE_ID_CHARS, "p"))
    return { sharedForm: 1, pieceIds }
  }
  const server = createServer(async (request, response) => {
    const body = await buffer(request).catch(() => undefined)
    if (!body) return
    const path = request.url ?? ""
    let answer = handshake(path, url)
    if (!answer && performance.now() < upAt) response.statusCode = 503
    else {
      const plain = request.headers["content-encoding"] === "gzip" ? gunzipSync(body) : body
      wireBytes += body.length
      collect(plain)
      if (path.startsWith("/api/sdk/")) answer = bitfabAnswer(plain)
    }
    response.setHeader("content-type", "application/json").end(JSON.stringify(answer ?? {}))
  })
  await once(server.listen(0, "127.0.0.1"), "listening")
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`
  return {
    url,
    env: environmentFor(url),
    received: () => receipts.size,
    wireBytes: () => wireBytes,
    async close() {
      server.closeAllConnections()
      await once(server.close(), "close")
    },
  }
}
