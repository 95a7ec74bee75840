import type { IncomingMessage } from "node:http"

async function toResponse(answer: IncomingMessage): Promise<Response> {
  const parts: Buffer[] = []
  for await (const part of answer) parts.push(part)
  return new Response(parts.length > 0 ? Buffer.concat(parts) : null, {
    status: answer.statusCode,
    headers: Object.entries(answer.headers).map(([name, value]): [string, string] => [
      name,
      String(value),
    ]),
  })
}

/**
 * A `fetch` for the API client, whose requests and answers are JSON. Over plain HTTP it uses
 * `node:http`, as span delivery does: Node's own `fetch` spends about 70 ms of CPU on compiling
 * its parser, which is a large part of a quick replay.
 */
export const lightFetch: typeof fetch = async (request, options) => {
  const http = globalThis.process?.getBuiltinModule?.("node:http")
  if (!http || !(request instanceof Request) || !request.url.startsWith("http:")) {
    return fetch(request, options)
  }
  const { url, method, signal } = request
  const headers = Object.fromEntries(request.headers)
  const body = await request.text()
  const answer = await new Promise<IncomingMessage>((resolve, reject) => {
    http.request(url, { method, headers, signal }, resolve).on("error", reject).end(body)
  })
  return toResponse(answer)
}
