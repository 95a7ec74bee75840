import { bins, runNode, startTestServer } from "@bitfab/test-support"
import { afterAll, describe, expect, onTestFinished, test } from "vitest"
import { connect, idAfter, joinAs, TRANSPORTS } from "./connect"
import { approvedAssertion, KEY, saveDataset, saveGrader, startExperiment } from "./fixtures"

const server = await startTestServer()
afterAll(() => server.close())

const MARKER = "confidential"
const key = { authorization: `Bearer ${server.config.apiKey}` }
const listTools = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" })

function post(headers, body = listTools) {
  const json = { "content-type": "application/json", accept: "application/json, text/event-stream" }
  return fetch(`${server.url}/mcp`, { method: "POST", headers: { ...json, ...headers }, body })
}

async function signInCookie() {
  const response = await fetch(`${server.url}/api/session`, {
    method: "POST",
    body: JSON.stringify({ apiKey: server.config.apiKey }),
  })
  const cookie = response.headers.get("set-cookie").split(";")[0]
  expect((await fetch(`${server.url}/api/sdk/me`, { headers: { cookie } })).status).toBe(200)
  return { cookie }
}

test.each([
  ["no key", 401, () => ({})],
  ["a wrong key", 401, () => ({ authorization: "Bearer bf_wrong" })],
  ["a browser's sign-in", 401, signInCookie],
  ["a foreign Origin", 403, () => ({ ...key, origin: "https://elsewhere.example" })],
  ["an opaque Origin", 403, () => ({ ...key, origin: "null" })],
])("a request with %s gets an error and nothing else", async (_what, status, headers) => {
  const response = await post(await headers())
  expect(response.status).toBe(status)
  expect(await response.json()).toEqual({ error: expect.any(String) })
})

test("a request with a key is served from the server's own origin, by POST alone", async () => {
  expect(await (await post({ ...key, origin: server.url })).text()).toContain("search_traces")
  expect((await fetch(`${server.url}/mcp`, { headers: key })).status).toBe(405)
})

test("a body that is too large or not JSON is refused", async () => {
  expect((await post(key, "{")).status).toBe(400)
  expect((await post(key, listTools.padEnd(16_000_001))).status).toBe(413)
})

test("the official client cannot connect over HTTP with a wrong key", async () => {
  const config = { ...server.config, apiKey: "bf_wrong" }
  await expect(connect("http", { ...server, config })).rejects.toThrow(/401|revoked|unauthorized/i)
})

test("on stdio with no key, a tool says how to get one", async () => {
  const env = { ...server.env, BITFAB_API_KEY: "" }
  const { refusal, client } = await connect("stdio", { ...server, env })
  onTestFinished(() => client.close())
  expect(await refusal("list_trace_functions")).toContain("Set BITFAB_API_KEY")
})

test("the command explains itself, rather than ignoring an argument", async () => {
  const { code, stderr } = await runNode([bins.mcp, "--api-key"])
  expect(code).toBe(2)
  expect(stderr).toContain("BITFAB_API_KEY")
})

/** A record of every kind in the first organization, as the arguments that name them. */
async function recordsOfOwner() {
  const owner = await connect("http", server)
  const marked = { name: MARKER, output: MARKER }
  const { experimentId, originalTraceId: traceId } = await startExperiment(server, marked, marked)
  const idOf = async (tool, input, lead) => idAfter(await owner.call(tool, input), lead)
  const assertionId = await approvedAssertion(owner, traceId, { assertion: MARKER })
  const graderId = await saveGrader(owner, MARKER, { external: true })
  await owner.call("save_grader_verdicts", { verdicts: [{ graderId, traceId, verdict: "pass" }] })
  await owner.call("save_scenario", { traceId })
  const group = { experimentIds: [experimentId], name: MARKER }
  const records = {
    traceFunctionKey: KEY,
    traceId,
    traceIds: [traceId],
    spanId: await idOf("get_traces", { traceIds: [traceId] }, "root span "),
    assertionId,
    assertionIds: [assertionId],
    id: await idOf("save_category", { title: MARKER }, "category "),
    datasetId: await saveDataset(owner, MARKER),
    graderId,
    graderIds: [graderId],
    experimentId,
    experimentGroupId: await idOf("save_experiment_group", group, "group "),
  }
  await owner.client.close()
  return records
}

const records = await recordsOfOwner()

describe.each(TRANSPORTS)("on %s, another organization", async (kind) => {
  const { client } = await joinAs(kind, server)
  const { traceId, assertionId, graderId } = records
  const fields = {
    ...records,
    field: "output",
    title: "Taken",
    note: "Taken",
    notes: "Taken",
    description: "Taken",
    approvalState: "approved",
    approvalStates: ["approved"],
    assertion: "Taken",
    assertions: [{ assertion: "Taken" }],
    categoryIds: [],
  }
  const ownFields = {
    undo_human_verdict: { graderId: undefined },
    get_rule_preview: { check: { kind: "output", contains: "nowhere" } },
    overrule_grader: { verdict: "fail", reason: "Taken" },
  }
  const verdictFor = (name) =>
    name === "save_grader_verdicts" ? { graderId } : { assertionId, annotation: "Taken" }

  test("reads nothing and changes nothing, through any tool", async () => {
    for (const { name, inputSchema, annotations } of (await client.listTools()).tools) {
      const verdicts = [{ traceId, verdict: "fail", ...verdictFor(name) }]
      const sent = Object.entries({ ...fields, verdicts, ...ownFields[name] }).filter(
        ([each]) => each in inputSchema.properties,
      )
      const { content, isError } = await client.callTool({
        name,
        arguments: Object.fromEntries(sent),
      })
      const [{ text }] = content
      expect(text, name).not.toContain(MARKER)
      if (isError) expect(text, name).toMatch(/not found|no scenario|is no assertion/i)
      else if (name !== "list_organization_members")
        expect(text, name).toMatch(/^(0 |No |Categories: 0)/)
      if (!annotations.readOnlyHint) expect(isError, name).toBe(true)
    }
  })
})
