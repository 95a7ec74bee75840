// The `limits` benchmark times these requests, and sends more of those that are at a limit.
import { startServerProcess, temporaryFolder } from "@bitfab/test-support"
import { afterAll, expect, test } from "vitest"
import { AT_A_LIMIT, PAST_A_LIMIT } from "../../../bench/src/server/large-requests"

const folder = temporaryFolder()
const server = await startServerProcess(["--data", folder.path], {
  NODE_OPTIONS: "--max-old-space-size=512",
})
afterAll(async () => {
  server.child.kill("SIGKILL")
  await server.finished
  folder.remove()
})

async function send({ path, body, headers }) {
  const authorization = `Bearer ${server.config.apiKey}`
  const init = { method: body ? "POST" : "GET", body, headers: { ...headers, authorization } }
  const response = await fetch(server.url + path, init)
  return { status: response.status, text: await response.text() }
}

const statusOf = async (path) => (await send({ path })).status

// A 200 is the answer of a route that reports each refused part, and stores the others.
const REFUSALS = {
  "OTLP protobuf: 10,000,000 empty spans": [413, "spans: the limit is 100,000"],
  "OTLP protobuf: a span of 10,000,000 empty attributes": [413, "messages: the limit is 500,000"],
  "OTLP JSON: 6,000,000 empty spans": [413, "arrays: the limit is 1,000,000"],
  "OTLP JSON: 6,000,000 objects inside a span's strings": [200, "arrays: the limit is 1,000,000"],
  "Import: a line of 2,000,000 empty objects": [200, "arrays: the limit is 1,000,000"],
  "Import: 20 lines of 900,000 empty objects": [200, "10,000 parts had a problem"],
  "Import: an observation of 59 MB": [200, "characters: the limit is 21,000,000"],
  "SDK: a span of 2,600,000 empty objects": [200, "arrays: the limit is 1,000,000"],
  "SDK: a span that doubles an empty object 30 times": [200, "bytes: the limit is 48,000,000"],
  "SDK: a piece of 10,000,000 empty objects": [413, "arrays: the limit is 1,000,000"],
  "REST: 16 MB of empty verdicts": [413, "arrays: the limit is 200,000"],
  "REST: 190,000 empty verdicts": [400, "at most 200 items"],
  "REST: 490,000 malformed ids": [400, "at most 1,000 items"],
  "MCP: 16 MB of empty verdicts": [413, "arrays: the limit is 10,000"],
}

test.each(Object.keys(PAST_A_LIMIT))("%s is refused in a 512 MB heap", async (name) => {
  const [status, cause] = REFUSALS[name]
  const answer = await send(PAST_A_LIMIT[name]())
  expect(answer).toEqual({ status, text: expect.stringContaining(cause) })
  expect(await statusOf("/healthz")).toBe(200)
})

test.each(["SDK: a piece of 30 MB", "SDK: a span that expands to 46 MB"])(
  "%s is stored in a 512 MB heap",
  async (name) => {
    const { status, text } = await send(AT_A_LIMIT[name]())
    expect([status, JSON.parse(text).partialSuccess]).toEqual([200, undefined])
  },
  120_000,
)

test("100,000 traces in one request are stored in a 512 MB heap, while others are answered", async () => {
  const [first, last] = [1, 100_000].map(
    (number) => `/api/sdk/traces/00000000-0000-0000-0000-${number.toString(16).padStart(12, "0")}`,
  )
  const answer = send(AT_A_LIMIT["OTLP protobuf: 100,000 traces of one span"]())
  await expect.poll(() => statusOf(first)).toBe(200)
  expect(await statusOf("/healthz")).toBe(200)
  // The last trace is still to come, so those answers were given in the middle of the work.
  expect(await statusOf(last)).toBe(404)
  expect(await answer).toEqual({ status: 200, text: "" })
  expect(await statusOf(last)).toBe(200)
}, 300_000)
