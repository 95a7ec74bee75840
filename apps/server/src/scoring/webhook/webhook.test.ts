import { once } from "node:events"
import { createServer } from "node:http"
import { text } from "node:stream/consumers"
import {
  accountAt,
  bins,
  databaseUrlFor,
  runNode,
  startServerProcess,
  startTestServer,
  temporaryFolder,
} from "@bitfab/test-support"
import { Webhook } from "standardwebhooks"
import { expect, onTestFinished, test } from "vitest"
import { record, times } from "../../../test/experiments"
import { calling, finishAllJobs, hurryJobs, saveRule } from "../../../test/rules"
import { startServer } from "../../app/start-server"
import { newWebhookSecret } from "./settings"

const MARKER = "zebrafinch"
const careless = { ...calling("cancel"), name: MARKER, input: [MARKER], output: MARKER }

/** It verifies each request with the scheme's own library. A `status` of 0 drops the connection. */
async function startReceiver(status, secret = newWebhookSecret()) {
  const receiver = { status, requests: [], env: {} }
  const server = createServer(async (request, response) => {
    const body = await text(request)
    const event = new Webhook(secret).verify(body, request.headers)
    const { url, headers } = request
    receiver.requests.push({ id: headers["webhook-id"], url, body, event, status: receiver.status })
    if (receiver.status) response.writeHead(receiver.status, { location: "/moved" }).end()
    else response.destroy()
  })
  await once(server.listen(0, "127.0.0.1"), "listening")
  onTestFinished(() => void server.close().closeAllConnections())
  receiver.env = {
    BITFAB_WEBHOOK_URL: `http://127.0.0.1:${server.address().port}/private-path`,
    BITFAB_WEBHOOK_SECRET: secret,
    BITFAB_WEBHOOK_APP_URL: "https://bitfab.example/",
  }
  return receiver
}

function accepted({ requests }) {
  return requests.filter(({ status }) => status === 204)
}

function acceptedIds(receiver) {
  return accepted(receiver)
    .flatMap(({ event }) => event.data.failures.map(({ traceId }) => traceId))
    .sort()
}

test("a failure is posted signed, with a link and none of the trace's text", async () => {
  const receiver = await startReceiver(204)
  const server = await startTestServer({ env: receiver.env })
  onTestFinished(() => server.close())
  const graderId = await saveRule(server, { check: { kind: "output", equals: "Done" }, live: true })
  const [traceId] = await record(server, [careless, { output: "Done" }])
  await expect.poll(() => receiver.requests).toHaveLength(1)
  const failure = {
    traceId,
    traceFunctionKey: "agent",
    graderId,
    graderName: "Looks up first",
    failedAt: expect.any(String),
    url: `https://bitfab.example/traces/${traceId}`,
  }
  expect(receiver.requests[0].event).toEqual({
    type: "traces.failed",
    timestamp: expect.any(String),
    data: { organizationId: server.organizationId, failures: [failure] },
  })
  expect((await server.api.graders.getVerdicts({ traceIds: [traceId] }))[0].reason).toContain(
    MARKER,
  )
})

test("a dead webhook loses nothing when the server is killed, and a flood comes in batches", async () => {
  const receiver = await startReceiver(0)
  const folder = temporaryFolder()
  onTestFinished(() => folder.remove())
  const first = await startServerProcess(["--data", folder.path], receiver.env)
  onTestFinished(() => void first.child.kill("SIGKILL"))
  const graderId = await saveRule(first, { live: true })
  const early = await record(first, times(3, careless))
  await expect.poll(() => first.output.stderr).toContain("the webhook did not accept a message")
  const [deleted, ...flood] = await record(first, times(451, careless))
  const undelivered = async ({ api }) =>
    (await api.graders.getLiveStatus(graderId)).webhook.undelivered
  await expect.poll(() => undelivered(first)).toBe(454)
  await first.api.traces.delete([deleted])
  // These may not even have been scored when it dies.
  const last = await record(first, times(5, careless))
  first.child.kill("SIGKILL")
  await first.finished
  expect(first.output.stderr).not.toContain("private-path")

  const options = {
    port: 0,
    dataDir: folder.path,
    databaseUrl: await databaseUrlFor(folder.path),
    env: receiver.env,
  }
  const servers = [await startServer(options), await startServer(options)]
  onTestFinished(() => Promise.all(servers.map((server) => server.close())))
  for (const status of [500, 307]) {
    receiver.status = status
    const hasTried = () => hurryJobs(servers[0]).then(() => receiver.requests.at(-1).status)
    await expect.poll(hasTried).toBe(status)
  }
  const account = accountAt(servers[0].url, first.config.apiKey)
  await expect.poll(() => undelivered(account)).toBe(458)
  receiver.status = 204
  await expect.poll(() => hurryJobs(servers[1]).then(() => undelivered(account))).toBe(0)
  await finishAllJobs(servers[0])

  expect(acceptedIds(receiver)).toEqual([...early, ...flood, ...last].sort())
  expect(accepted(receiver).map(({ event }) => event.data.failures.length)).toEqual([
    3, 200, 200, 55,
  ])
  const tries = receiver.requests.slice(0, -3)
  expect(new Set(tries.map(({ id, url, body }) => id + url + body)).size).toBe(1)
  expect(new Set(accepted(receiver).map(({ id }) => id)).size).toBe(4)
})

test("the command makes a secret, and says whether the webhook takes a message", async () => {
  const secret = (await runNode([bins.bitfab, "webhook", "secret"])).stdout.trim()
  const receiver = await startReceiver(204, secret)
  const send = () => runNode([bins.bitfab, "webhook", "test"], { env: receiver.env })
  expect((await send()).code).toBe(0)
  expect(receiver.requests).toMatchObject([{ event: { type: "webhook.test" } }])
  receiver.status = 403
  expect(await send()).toMatchObject({ code: 1, stderr: expect.stringContaining("answered 403") })
})

test.each([
  [{ BITFAB_WEBHOOK_SECRET: "" }, "BITFAB_WEBHOOK_SECRET must be"],
  [{ BITFAB_WEBHOOK_SECRET: "whsec_c2hvcnQ=" }, "at least 24 bytes"],
  [{ BITFAB_WEBHOOK_APP_URL: "" }, "BITFAB_WEBHOOK_APP_URL must be"],
  [{ BITFAB_WEBHOOK_URL: "hooks" }, "BITFAB_WEBHOOK_URL must be"],
])("the settings %j stop the start", async (change, reason) => {
  const { env } = await startReceiver(204)
  await expect(startTestServer({ env: { ...env, ...change } })).rejects.toThrow(reason)
})
