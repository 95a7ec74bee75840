import type { BitfabApi } from "@bitfab/api"
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client"

export async function connectMcp({ http: { connection } }: BitfabApi): Promise<Client> {
  const client = new Client({ name: "bench", version: "0" })
  const requestInit = { headers: { authorization: `Bearer ${connection.apiKey()}` } }
  await client.connect(
    new StreamableHTTPClientTransport(new URL("/mcp", connection.serviceUrl), { requestInit }),
  )
  return client
}
