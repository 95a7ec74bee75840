import { createTracer } from "@bitfab/core"
import { replay } from "@bitfab/replay"
import { bins, runNode, startTestServer, testDataPath } from "@bitfab/test-support"
import { afterAll, expect, test } from "vitest"

const server = await startTestServer()
afterAll(() => server.close())

const albumsByTracks = (albums, tracks) => ({
  query: `SELECT a.Title AS AlbumTitle, COUNT(t.TrackId) AS TrackCount\nFROM ${albums} a\nJOIN ${tracks} t ON a.AlbumId = t.AlbumId\nGROUP BY a.AlbumId, a.Title\nORDER BY TrackCount DESC;`,
})
const holding = (text) => expect.stringContaining(text)

test.each([
  [
    "langsmith/sql-agent.jsonl",
    [
      ["execute_sql_query", albumsByTracks("albums", "tracks"), "SQL Error: no such table: albums"],
      ["get_database_schema", {}, holding("CHINOOK DATABASE SCHEMA")],
      ["execute_sql_query", albumsByTracks("Album", "Track"), holding("Greatest Hits")],
    ],
  ],
  [
    "jaeger/adk-helm.json",
    [["helm_list_releases", {}, { content: [{ type: "text", text: holding("kagent") }] }]],
  ],
  ["langfuse/google-adk.json", [["say_hello", {}, { greeting: "Hello Langfuse 👋" }]]],
  ["otlp/mastra.jsonl", [["refund", { order: "A" }, { ok: true }]]],
  ["otlp/pydantic-ai.json", [["get_weather", { city: "Seattle" }, "62°F, cloudy with light rain"]]],
])("%s replays with every tool call answered, and none run", async (path, calls) => {
  const args = [bins.bitfab, "import", testDataPath(path), "--function", path]
  const { traceIds } = JSON.parse((await runNode(args, { env: server.env })).stdout)

  const tracer = createTracer(server.config)
  const agent = tracer.withSpan(path, async (_input) => {
    const results = []
    for (const [name, input] of calls) {
      const tool = tracer.withSpan("tools", { name, mockOnReplay: true }, async (_) => "It ran")
      results.push(await tool(input))
    }
    return results
  })
  const { items } = await replay(tracer, path, agent, { traceIds, codeChangeFiles: null })
  expect(items).toMatchObject([
    {
      error: null,
      result: calls.map(([, , output]) => output),
      fidelity: { mocked: calls.length, unused: [] },
    },
  ])
})
