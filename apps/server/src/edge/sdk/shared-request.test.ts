import { reference } from "@bitfab/core/shared"
import { buildTrace, sendRecords, startTestServer } from "@bitfab/test-support"
import { afterAll, expect, test } from "vitest"
import { postShared, prose, storedPieces, withField } from "../../../test/shared-form"

const server = await startTestServer()
afterAll(() => server.close())

const value = (name) => reference("value", name)
const items = (name) => reference("items", name)
const newTrace = (count = 2) => buildTrace({ children: Array(count).fill({ name: "step" }) })

async function send(pieces, records, account = server) {
  const response = await postShared(account, pieces, records)
  return { status: response.status, ...(await response.json()) }
}

async function storedSpans({ traceId }) {
  const request = { traceIds: [traceId] }
  const { recordings } = await server.api.http.request("POST /traces/recordings", request)
  return recordings[0]?.spans ?? []
}

/** Pieces of which each is twice the one before. */
function doubling(first, count) {
  const doubled = Array.from({ length: count }, (_, at) => `[${items(at)},${items(at)}]`)
  return [first, ...doubled]
}

test("every answer offers the shared form, an empty request's too", async () => {
  expect(await sendRecords(server, [])).toEqual({ traceIds: {}, sharedForm: 1 })
})

test("a later request may name a piece by its id, in a root span too", async () => {
  const trace = newTrace()
  const [root, step, ...rest] = trace.records
  const question = prose("question")
  const { pieceIds } = await send([JSON.stringify(question)], [withField(step, "output", value(0))])
  const closing = await send([], [withField(root, "input", `[${value(pieceIds[0])}]`), ...rest])
  expect(closing).toMatchObject({ status: 200, pieceIds: [] })
  expect(await storedSpans(trace)).toMatchObject([{ input: [question] }, { output: question }, {}])
  const { traces } = await server.api.http.request("POST /traces/list", { searchQuery: "question" })
  expect(traces).toMatchObject([
    { status: "completed", inputPreview: expect.stringMatching(/^question says/) },
  ])
})

test("an id means nothing to another trace or organization, and then nothing is stored", async () => {
  const trace = newTrace()
  const { pieceIds } = await send(['"private"'], [withField(trace.records[1], "output", value(0))])
  const naming = ({ records }) => [records[0], withField(records[2], "output", value(pieceIds[0]))]
  const other = newTrace()
  const refusal = { status: 409, error: expect.stringContaining("again with all its pieces") }
  expect(await send([], naming(other))).toEqual(refusal)
  expect(await storedSpans(other)).toEqual([])
  expect(await send([], naming(trace), await server.newAccount())).toEqual(refusal)
  expect(await send([], naming(trace))).toMatchObject({ status: 200 })
})

test.each([
  ["is not a list", "text", "must be an array"],
  ["holds a number", [1], "Piece 0 must be"],
  ["holds a bare reference", ['"a"', value(0)], "Piece 1 must be"],
  ["holds an empty array", ["[ ]"], "Piece 0 must be"],
  ["holds broken JSON", ['{"a":'], "Piece 0 is not valid JSON"],
  ["refers to itself", [`[${value(0)}]`], "no earlier piece"],
  ["spreads a string", ['"a"', `[${items(0)}]`], "out of place"],
])("a request is refused if its list of pieces %s", async (_, pieces, message) => {
  expect(await send(pieces, [])).toEqual({ status: 400, error: expect.stringContaining(message) })
})

test.each([
  ["outside the input and output", "name", value(0)],
  ["inside a string", "output", `"a${value(0)}"`],
  ["inside an escape", "output", `"\\${reference("text", 0)}"`],
  ["in a key", "output", `{"${reference("text", 0)}":1}`],
  ["to items outside a list", "output", items(1)],
  ["to fields in a list", "output", `[${reference("fields", 2)}]`],
  ["to fields that runs on", "output", `{${reference("fields", 2)}.5}`],
  ["that is cut short", "output", "\x010"],
  ["to no piece", "output", value(3)],
])("a span with a reference %s is rejected alone", async (_, field, text) => {
  const trace = newTrace()
  const records = [trace.records[0], withField(trace.records[1], field, text)]
  const { partialSuccess } = await send(['"n"', "[1]", '{"a":1}'], records)
  expect(partialSuccess).toEqual({
    rejectedSpans: 1,
    errorMessage: expect.stringMatching(/^Record 2: /),
  })
  expect(await storedSpans(trace)).toHaveLength(1)
})

test.each([
  ["bytes", doubling(`["${"x".repeat(1000)}"]`, 100)],
  ["keys and values", doubling("[0]", 22)],
  ["levels deep", ["[0]", ...Array.from({ length: 300 }, (_, at) => `[[${items(at)}]]`)]],
])("a small span that would expand to too many %s is rejected alone", async (limit, pieces) => {
  const account = await server.newAccount()
  const record = withField(newTrace().records[1], "output", value(pieces.length - 1))
  const { partialSuccess } = await send(pieces, [record], account)
  expect(partialSuccess.errorMessage).toMatch(new RegExp(`Once expanded.* ${limit}`))
  expect(await storedPieces(server, account)).toEqual([])
})

test("a small request that would expand or be stored without limit is refused", async () => {
  const large = doubling(`["${"x".repeat(1000)}"]`, 15)
  const using = (name) => (record) => withField(record, "output", value(name))
  const ofManyTraces = (at) => Array.from({ length: 70 }, () => newTrace().records[at])
  for (const [pieces, records] of [
    [large, newTrace(130).records.slice(1, -1).map(using(15))],
    [large, ofManyTraces(0).map(using(15))],
    [[`"${"x".repeat(2_000_000)}"`], ofManyTraces(1).map(using(0))],
  ]) {
    expect(await send(pieces, records)).toEqual({
      status: 413,
      error: expect.stringContaining("too many bytes"),
    })
  }
})

test("a recording that is too long to send whole comes only in the shared form", async () => {
  const account = await server.newAccount()
  const { traceId, records } = newTrace(16)
  const steps = records.slice(1, -1).map((record) => withField(record, "output", value(15)))
  await send(doubling(`["${"x".repeat(1000)}"]`, 15), steps, account)
  const read = (shared) =>
    account.api.http.request("POST /traces/recordings", { traceIds: [traceId], shared })
  await expect(read(false)).rejects.toMatchObject({ status: 413 })
  expect(JSON.stringify(await read(true)).length).toBeLessThan(20_000)
})

test("a value of 20 MB is stored once, and read whole", async () => {
  const account = await server.newAccount()
  const { traceId, records } = newTrace(10)
  const image = "iVBORw0K".repeat(2_500_000)
  const steps = records.slice(1, -1).map((record) => withField(record, "input", `[${value(0)}]`))
  await send([`"${image}"`], steps, account)
  expect((await storedPieces(server, account)).map(({ chars }) => chars)).toEqual([20_000_002])
  const last = { traceId, name: "step", occurrence: "last" }
  const { span } = await account.api.http.request("GET /traces/:traceId/span", last)
  expect(span.input[0] === image).toBe(true)
}, 60_000)
