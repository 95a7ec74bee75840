import { setTimeout } from "node:timers/promises"
import { buildTrace, sendRecords, startServerProcess, temporaryFolder } from "@bitfab/test-support"
import { expect, onTestFinished, test } from "vitest"
import { agentRun, expectRecorded, SharingSender } from "../../../test/shared-form"

const KILLS = 10
const children = Array.from({ length: 20 }, () => ({ name: "step", output: "x".repeat(1000) }))

/** Sends traces until the server dies, and notes each one that it acknowledged. */
async function keepSending(server, acknowledged, onAcknowledged) {
  for (;;) {
    const trace = buildTrace({ children })
    const reply = await sendRecords(server, trace.records).catch(() => undefined)
    if (!reply) return
    acknowledged.push(trace.traceId)
    onAcknowledged()
  }
}

/** The same for runs in the shared form, a step at a time. */
async function keepSharing(server, acknowledged, onAcknowledged) {
  for (;;) {
    const sender = new SharingSender()
    for (const record of agentRun(4, { key: "sharing" }).records) {
      const isStored = await sender.send(server, [record]).then(
        () => true,
        () => false,
      )
      if (!isStored) return
      if (record.payload.rawSpan) acknowledged.push(record)
      if (acknowledged.length % 3 === 0) onAcknowledged()
    }
  }
}

test("every acknowledged span outlives ten kills of the server", { timeout: 240_000 }, async () => {
  const folder = temporaryFolder()
  const start = () => startServerProcess(["--data", folder.path])
  let server = await start()
  onTestFinished(async () => {
    server.child.kill("SIGKILL")
    await server.finished
    folder.remove()
  })
  const acknowledged = []
  const shared = []
  for (let kill = 0; kill < KILLS; kill++) {
    const senders = []
    await new Promise((resolve) => senders.push(keepSharing(server, shared, resolve)))
    await new Promise((resolve) => {
      senders.push(...Array.from({ length: 4 }, () => keepSending(server, acknowledged, resolve)))
    })
    await setTimeout(kill * 7)
    server.child.kill("SIGKILL")
    await Promise.all([server.finished, ...senders])
    server = await start()
  }
  expect(acknowledged.length).toBeGreaterThanOrEqual(KILLS)
  for (const traceId of acknowledged) {
    const { spans } = await server.api.http.request("GET /traces/:traceId/outline", { traceId })
    expect(spans).toHaveLength(children.length + 1)
  }
  const { traces } = await server.api.http.request("POST /traces/list", {
    status: "pending",
    traceFunctionKey: "agent",
  })
  expect(traces).toEqual([])
  await expectRecorded(server, shared)
})
