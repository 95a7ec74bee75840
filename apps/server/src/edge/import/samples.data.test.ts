import { testDataPath } from "@bitfab/test-support"
import { expect, test } from "vitest"
import { serveFreshAccounts } from "../../../test/fresh-account"
import { exportText, readBack, runImport } from "../../../test/interchange"

const { account } = await serveFreshAccounts()

async function importSample(path: string) {
  const { traceIds, failed } = await runImport(account, [testDataPath(path)])
  expect(failed).toBe(false)
  const before = await exportText(account)
  await runImport(account, [testDataPath(path)])
  expect((await exportText(account)) === before).toBe(true)
  return Promise.all(traceIds.map((id) => readBack(account, id)))
}

const weather = "What is the weather like today in San Francisco?"

test.each([
  ["otlp/genai-tempo.json", { spanCount: 86, tokens: { input: 4648, output: 129 } }],
  ["otlp/openinference-rag.json", { spanCount: 18, tokens: { input: 629, output: 19 } }],
  ["otlp/spec-example.json", { spanCount: 1, id: "5b8efff7-9803-8103-d269-b633813fc60c" }],
  [
    "langfuse/langgraph-js.json",
    { spanCount: 20, replayable: true, root: { input: [{ messages: [{ role: "user" }] }] } },
  ],
  ["langfuse/vertex-ai.json", { tokens: { total: 2023 } }],
  [
    "langfuse/vercel-ai.json",
    { spanCount: 3, tokens: { input: 62, output: 85 }, root: { input: [{ prompt: weather }] } },
  ],
  [
    "otlp/mastra.jsonl",
    { replayable: true, root: { input: ["refund A"], output: { text: expect.any(String) } } },
  ],
  [
    "otlp/pydantic-ai.json",
    {
      replayable: true,
      root: {
        input: ["What's the weather like in Seattle right now?"],
        output: expect.stringContaining("62°F"),
      },
    },
  ],
  [
    "jaeger/adk-helm.json",
    {
      id: "3e289017-fe03-ffd7-c414-5316d2eb3d0d",
      spanCount: 96,
      replayable: true,
      incomplete: false,
      metadata: { "service.name": "helm_agent" },
      tokens: { input: 1820 + 1956, output: 13 + 117, cached: 1792 },
      root: { input: ["list all Helm releases"], output: expect.stringContaining("two Helm") },
    },
  ],
  [
    "langsmith/sql-agent.jsonl",
    {
      spanCount: 15,
      replayable: true,
      incomplete: false,
      startedAt: "2026-02-14T23:59:27.524920Z",
      tokens: { input: 6907, output: 406 },
      costUsd: expect.any(Number),
      root: { input: [{ messages: [{ content: "Which albums have the most tracks?" }] }] },
    },
  ],
])("%s holds one trace", async (path, expected) => {
  expect(await importSample(path)).toMatchObject([{ status: "completed", ...expected }])
})

test("the returns agent's export holds 10 traces with 31 tool calls", async () => {
  const traces = await importSample("langfuse/returns-agent.jsonl")
  const spans = traces.flatMap((trace) => trace.spans)
  const tools = spans.filter(({ type }) => type === "function")
  const refunds = tools.filter(({ name }) => name === "issue_refund")
  expect([traces, spans, tools, refunds].map(({ length }) => length)).toEqual([10, 74, 31, 6])
  expect(traces[0]).toMatchObject({
    tokens: { input: 4359, output: 3905, cached: 1280 },
    root: { input: [{ ticket_id: "ticket-001" }] },
  })
})
