import type { McpEndpoint } from "@bitfab/mcp"
import { refuseCrossSite } from "../../access/authenticate"
import { hashSecret } from "../../access/organizations/secrets"
import { HttpError } from "../../base/http/errors"
import type { App } from "../../base/http/handlers"
import { type JsonLimits, parseJson } from "../../base/http/parse-json"
import { readText } from "../../base/http/read-body"

/** The tools' requests go straight into the app, so this address is never looked up. */
const IN_PROCESS_URL = "http://bitfab.invalid"

/** Lower than for REST, because the MCP SDK lists every fault in a tool's arguments. */
const JSON_LIMITS: JsonLimits = { containers: 10_000, values: 50_000 }

/** Loaded on first use, so that start-up does not pay for the MCP SDK and the tools' schemas. */
async function loadEndpoint(app: App): Promise<McpEndpoint> {
  const { createMcpEndpoint } = await import("@bitfab/mcp")
  return createMcpEndpoint({
    serviceUrl: IN_PROCESS_URL,
    fetch: async (input, init) => app.fetch(new Request(input, init)),
  })
}

/** Mount after `authenticate`, which has by then checked any key that was sent. */
export function mountMcp(app: App): void {
  let endpoint: Promise<McpEndpoint> | undefined
  app.all("/mcp", async ({ req }) => {
    refuseCrossSite(req.raw)
    const apiKey = req.header("authorization")?.match(/^Bearer +(\S+)$/i)?.[1]
    if (!apiKey) {
      const message = "MCP takes an API key, as `Authorization: Bearer <key>`, not a sign-in."
      throw new HttpError(401, message, { "www-authenticate": "Bearer" })
    }
    if (req.method !== "POST") {
      throw new HttpError(405, "MCP is served by POST /mcp alone.", { allow: "POST" })
    }
    const body = parseJson(await readText(req.raw), "The request body", JSON_LIMITS)
    endpoint ??= loadEndpoint(app)
    return (await endpoint)(req.raw, { apiKey, id: hashSecret(apiKey) }, body)
  })
}
