import { randomUUID } from "node:crypto"
import { ingestTrace, sendRecords, startTestServer } from "@bitfab/test-support"
import { afterAll, expect, test } from "vitest"
import { approved, settledVerdicts } from "../../../test/scoring"

const server = await startTestServer()
afterAll(() => server.close())
const { api } = server

const source = (traceId) => api.http.request("GET /traces/:traceId/reseedSource", { traceId })
const reseed = (traceId, runTraceId) =>
  api.http.request("POST /traces/:traceId/reseed", { traceId, runTraceId })
const outputs = async (traceId) =>
  (await api.spans.list(traceId, { fields: ["output"] })).spans.map((span) => span.output)

test("the source holds what a fresh run needs", async () => {
  const described = { name: "T-1", sessionId: "s", metadata: { a: 1 }, input: ["2027"] }
  const { traceId } = await ingestTrace(server, { ...described, data: { input_meta: { v: 1 } } })
  expect(await source(traceId)).toMatchObject({
    ...described,
    traceFunctionKey: "agent",
    inputMeta: { v: 1 },
  })
  const stubbed = await ingestTrace(server, { input: ["<unserializable: Request>"] })
  await expect(source(stubbed.traceId)).rejects.toThrow("cannot be reseeded")
})

test("the new run takes the id, assertions and datasets, and the old one keeps its verdicts", async () => {
  const old = await ingestTrace(server, { output: "stale" })
  const { traceId } = old
  const { dataset } = await api.datasets.save({ traceFunctionKey: "agent", name: "cases" })
  await api.datasets.addTraces(dataset.id, [traceId])
  const [{ id }] = await api.traces.saveAssertions({
    traceId,
    assertions: [{ assertion: "Kind." }],
  })
  await api.traces.reviewAssertions({ traceId, assertionIds: [id], approvalState: "approved" })
  await api.verdicts.saveHuman({ traceId, assertionId: id, verdict: "pass", annotation: "Yes." })
  const run = await ingestTrace(server, { output: "fresh", seeded: true })
  await api.http.request("POST /traces/list", { searchQuery: "fresh" })

  const { previousRunTraceId } = await reseed(traceId, run.traceId)
  // Neither a repeated request nor a repeated batch undoes or mixes the two.
  expect(await reseed(traceId, run.traceId)).toEqual({ traceId, previousRunTraceId })
  await sendRecords(server, [...old.records, ...run.records])

  expect(await outputs(traceId)).toEqual(["fresh"])
  expect(await outputs(previousRunTraceId)).toEqual(["stale"])
  const { traces } = await api.http.request("POST /traces/list", {
    searchQuery: "fresh",
    datasetId: dataset.id,
  })
  expect(traces).toMatchObject([{ id: traceId, ingestionType: "seeded", verdict: null }])
  expect(await api.verdicts.get(previousRunTraceId)).toMatchObject({ verdict: "pass" })
})

test("an assertion that a case which never ran could not settle is judged on the new run", async () => {
  const { traceId } = await ingestTrace(server, { seeded: true })
  await approved(server, traceId, { assertion: "Adds", check: { kind: "called", span: "add" } })
  expect((await settledVerdicts(server, traceId)).verdictStatus).toBe("skipped")
  const run = await ingestTrace(server, { seeded: true, children: [{ name: "add" }] })
  await reseed(traceId, run.traceId)
  await expect.poll(async () => (await api.verdicts.get(traceId)).verdict).toBe("pass")
})

test("a run of another function, a failed or unknown run, and a replay are refused", async () => {
  const { traceId } = await ingestTrace(server, { output: "kept" })
  const attempt = async (sketch) => reseed(traceId, (await ingestTrace(server, sketch)).traceId)
  await expect(attempt({ key: "other" })).rejects.toThrow('belongs to "other"')
  await expect(attempt({ error: "boom" })).rejects.toThrow("threw")
  await expect(reseed(traceId, randomUUID())).rejects.toMatchObject({ status: 404 })
  await expect(reseed(traceId, traceId)).rejects.toMatchObject({ status: 400 })
  const replay = { experimentId: randomUUID(), originalTraceId: traceId }
  await expect(source((await ingestTrace(server, { replay })).traceId)).rejects.toThrow(traceId)
  expect(await outputs(traceId)).toEqual(["kept"])
})
