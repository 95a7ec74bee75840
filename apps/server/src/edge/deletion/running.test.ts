import { randomUUID } from "node:crypto"
import { buildTrace, ingestTrace, sendRecords } from "@bitfab/test-support"
import { expect, test } from "vitest"
import { serveFreshAccounts } from "../../../test/fresh-account"
import {
  exportText,
  otlpRequest,
  otlpTraceId,
  runImport,
  scratchFiles,
  tablesHolding,
} from "../../../test/interchange"
import { finishAllJobs, saveRule } from "../../../test/rules"
import { agentRun, SharingSender } from "../../../test/shared-form"
import { closeQuietTraces } from "../otlp/close-quiet-traces"

const { server, account } = await serveFreshAccounts()
const file = scratchFiles()
const count = async (filters, { api } = account) => (await api.traces.count(filters)).total

test("a trace that is deleted while it runs keeps only its id, whatever is sent later", async () => {
  const marker = randomUUID()
  const { traceId, records } = agentRun(6, { topic: marker, key: marker, sessionId: marker })
  const sender = new SharingSender()
  await sender.send(account, records.slice(1, 7))
  await account.api.traces.delete([traceId])
  for (const later of [records.slice(7, -1), records.slice(0, 1), records.slice(-1)]) {
    await sender.send(account, later)
    expect(await tablesHolding(server, marker)).toEqual([])
    expect(await tablesHolding(server, traceId)).toEqual(["deletedRuns"])
    expect((await account.api.traces.delete([traceId])).missingTraceIds).toEqual([traceId])
  }

  const other = await server.newAccount()
  await sendRecords(other, records)
  expect(await count({}, other)).toBe(1)
})

test("a finished trace comes back when it is sent again", async () => {
  const { traceId, records } = await ingestTrace(account)
  await account.api.traces.delete([traceId])
  await sendRecords(account, records)
  expect(await count({})).toBe(1)
})

test("an unfinished trace comes back from an export, and can then be finished", async () => {
  const { traceId, records } = buildTrace()
  await sendRecords(account, records.slice(0, 1))
  const exported = file(await exportText(account))
  await account.api.traces.delete([traceId])
  await runImport(account, [exported])
  await sendRecords(account, records.slice(1))
  expect(await count({ status: "completed" })).toBe(1)
})

test("an OpenTelemetry trace that is deleted during a long call comes back only from a file", async () => {
  const spans = [{ id: 2, parent: 1 }, { id: 3, parent: 1 }, { id: 1 }]
  const post = (path, sent) =>
    account.api.http.send(path, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify(otlpRequest(sent)),
    })
  await post("/v1/traces", spans.slice(0, 1))
  await closeQuietTraces(server.services, 0)
  expect(await count({ status: "completed" })).toBe(1)
  await account.api.traces.delete([otlpTraceId()])
  await post("/v1/traces", spans.slice(1))
  expect(await count({})).toBe(0)
  await post("/api/sdk/import", spans)
  expect(await count({})).toBe(1)
})

test("a trace that is dropped after a live rule has scored it loses the verdict that quotes it", async () => {
  const marker = randomUUID()
  await saveRule(account, { check: { kind: "noError" }, live: true })
  const { records } = await ingestTrace(account, { error: marker })
  await finishAllJobs(server)
  expect(await tablesHolding(server, marker)).toContain("graderVerdicts")
  const closing = records.at(-1)
  await sendRecords(account, [{ ...closing, payload: { ...closing.payload, dropped: true } }])
  expect(await tablesHolding(server, marker)).toEqual([])
})
