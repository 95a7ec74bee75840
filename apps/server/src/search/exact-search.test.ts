import {
  buildTrace,
  ingestTrace,
  ingestTraces,
  sendRecords,
  startTestServer,
} from "@bitfab/test-support"
import { afterAll, expect, test } from "vitest"

const server = await startTestServer()
afterAll(() => server.close())

const found = async ({ api }, filters) =>
  (await api.traces.list(filters)).traces.map(({ name }) => name).sort()

async function accountWith(sketches) {
  const account = await server.newAccount()
  return { ...account, traces: await ingestTraces(account, sketches) }
}

test("an address, an id and a phrase find only the traces that hold exactly them", async () => {
  const account = await accountWith([
    { name: "first", input: ["Ann@example.com asks about A-1042: the parcel is late."] },
    { name: "second", input: ["mary.ann@example.com has a late parcel, B-1042"] },
    { name: "third", input: ["ann@example.com.au, o'neil@example.org and A-1042-B"] },
  ])
  const expectations = {
    "ann@example.com": ["first"],
    "@example.com": ["first", "second"],
    "o'neil@example.org": ["third"],
    "neil@example.org": [],
    "a-1042": ["first"],
    1042: [],
    '"-1042"': ["first", "second"],
    "late parcel": ["first", "second"],
    '"late parcel"': ["second"],
    '"late parcel" A-1042': [],
  }
  for (const [searchQuery, names] of Object.entries(expectations)) {
    expect(await found(account, { searchQuery }), searchQuery).toEqual(names)
    const count = await account.api.traces.count({ searchQuery })
    expect(count, searchQuery).toEqual({ total: names.length, isExact: true })
  }
})

test("symbols bind an address, except where they separate the parts of a URL", async () => {
  const account = await accountWith([
    { name: "plain", input: ["ann@example.com writes C++"] },
    { name: "curly", input: ["o’ann@example.com: I don’t live in İstanbul"] },
    { name: "couple", input: ["tom&ann@example.com, C-77", "/?to=tom%26ann%40example.com"] },
    { name: "query", input: ["https://shop.test/find?page=1&email=ann%40example.com"] },
    { name: "path", input: ["GET /orders/A-7/ann@example.com"] },
  ])
  const expectations = {
    "ann@example.com": ["path", "plain", "query"],
    "ann@": ["path", "plain", "query"],
    "tom&ann@example.com": ["couple"],
    "o'ann@example.com": ["curly"],
    "don't istanbul": ["curly"],
    "C++": ["plain"],
    "A-7": ["path"],
  }
  for (const [searchQuery, names] of Object.entries(expectations)) {
    expect(await found(account, { searchQuery }), searchQuery).toEqual(names)
  }
})

test("each row says where each keyword matched", async () => {
  const children = [{ name: "lookUp", output: { note: "Sent to Ann@Example.com\non Monday" } }]
  const account = await accountWith([{ metadata: { order: "A-7" }, children }])
  const { traces } = await account.api.traces.list({ searchQuery: "ann@example.com a-7" })
  expect(traces[0].matches).toEqual([
    {
      spanId: account.traces[0].spanIds.lookUp,
      spanName: "lookUp",
      field: "output",
      before: "Sent to ",
      text: "Ann@Example.com",
      after: " on Monday",
    },
    { spanId: null, spanName: null, field: "metadata", before: "", text: "A-7", after: "" },
  ])
})

const ID = "ZX-90417"
const words = (from, count) => Array.from({ length: count }, (_, at) => `w${from + at}`).join(" ")
const longChat = Array.from({ length: 30 }, (_, turn) => ({
  name: "chat",
  input: [words(turn * 10_000, 10_000) + (turn === 29 ? ` ${ID}` : "")],
}))
const cause = { name: "Error", message: "Failed", cause: { message: `No order ${ID}` } }
const manyPairs = Object.fromEntries(Array.from({ length: 1500 }, (_, at) => [`k${at}`, at]))

test.each([
  ["late in a long chat", { children: longChat }],
  ["in a trace with more words than are indexed", { output: `${words(0, 520_000)} ${ID}` }],
  ["in a span's context", { data: { contexts: [{ order: ID }] } }],
  ["in a trace's context", { raw: { contexts: [{ order: ID }] } }],
  ["in a span's metadata", { data: { metadata: { "app.order": ID } } }],
  ["late in a trace's metadata", { metadata: { ...manyPairs, order: ID } }],
  ["in an error's cause", { error: "Failed", data: { error_detail: { json: cause } } }],
  ["in a model's reasoning", { data: { reasoning: `It must be ${ID}.` } }],
  ["in a key", { output: { [ID]: true } }],
  ["after a line break in a string of JSON", { output: JSON.stringify({ text: `Order\n${ID}` }) }],
  ["in JSON that was cut short", { output: `400 {"text":"Order\\n${ID}\\u002c and` }],
  ["in a URL", { input: [`https://shop.test/?q=order%20${ID}`] }],
])("an id %s is found, and is gone once its trace is deleted", async (_where, sketch) => {
  const account = await accountWith([{ ...sketch, name: "holds it" }, { name: "other" }])
  const { api, traces } = account
  expect(await found(account, { searchQuery: ID })).toEqual(["holds it"])
  expect((await api.traces.list({ searchQuery: ID })).traces[0].matches[0].text).toBe(ID)
  expect(await api.traces.count({ searchQuery: "ZX-1" })).toEqual({ total: 0, isExact: true })
  await api.traces.delete([traces[0].traceId])
  expect(await found(account, { searchQuery: ID })).toEqual([])
})

test("an escape in a string of JSON is not read as the start of an address", async () => {
  const account = await accountWith([{ output: JSON.stringify(["To:\nann@example.com"]) }])
  expect(await found(account, { searchQuery: "nann@example.com" })).toEqual([])
})

test("a context that was added later is found", async () => {
  const account = await accountWith([{ name: "patched" }])
  const patch = { traceId: account.traces[0].traceId, appendContexts: [{ order: ID }] }
  await account.api.http.request("PATCH /traces/:traceId", patch)
  expect(await found(account, { searchQuery: ID })).toEqual(["patched"])
})

test("an OpenTelemetry trace is found by an attribute, and by its ids as they were sent", async () => {
  const account = await accountWith([{ name: "other" }])
  const [traceId, spanId] = ["4bf92f3577b34da6a3ce929d0e0e4736", "00f067aa0ba902b7"]
  const attributes = [{ key: "app.order", value: { stringValue: ID } }]
  const spans = [{ traceId, spanId, name: "checkout", attributes }]
  await account.api.http.send("/v1/traces", {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ resourceSpans: [{ scopeSpans: [{ spans }] }] }),
  })
  const { trace } = await account.api.http.request("GET /traces/:traceId", { traceId })
  expect(trace.id).toBe("4bf92f35-77b3-4da6-a3ce-929d0e0e4736")
  for (const searchQuery of [ID, traceId, spanId, trace.id, "4BF92F35"]) {
    expect(await found(account, { searchQuery }), searchQuery).toEqual(["checkout"])
  }
})

test("the list filters by a tool that was called, a run that threw, and missing spans", async () => {
  const account = await accountWith([
    { name: "refunded", children: [{ name: "step", children: [{ name: "issueRefund" }] }] },
    { name: "mentions it", rootName: "issueRefund", output: "issueRefund" },
    { name: "threw", error: "Timed out" },
    { name: "recovered", children: [{ name: "issueRefund", error: "Refused" }] },
  ])
  expect(await found(account, { calledTool: "issueRefund" })).toEqual(["recovered", "refunded"])
  expect(await found(account, { calledTool: "issue" })).toEqual([])
  expect(await found(account, { threw: true })).toEqual(["threw"])
  expect(await found(account, { threw: false, errorsOnly: true })).toEqual(["recovered"])

  const { records } = buildTrace({ name: "lost a span", children: [{ name: "step" }] })
  await sendRecords(account, records.toSpliced(1, 1))
  expect(await found(account, { incomplete: true })).toEqual(["lost a span"])
  expect((await account.api.traces.count({ incomplete: false })).total).toBe(4)
})

test("a word in most traces pages newest first, however far back they start", async () => {
  const account = await server.newAccount()
  const count = 2300
  for (const [word, length] of [
    ["early", 1150],
    ["late", 1150],
  ] as const) {
    const sketches = Array.from({ length }, (_, at) => ({
      input: [`a parcel, ${word}`],
      sessionId: at % 100 === 0 ? "few" : undefined,
    }))
    await ingestTraces(account, sketches)
  }
  async function everyPage(filters) {
    const ids: string[] = []
    for (let cursor: string | null | undefined; cursor !== null; ) {
      const page = await account.api.traces.list({ ...filters, limit: 100, cursor })
      ids.push(...page.traces.map(({ id }) => id))
      cursor = page.nextCursor
    }
    return ids
  }
  const all = await everyPage({})
  expect(all).toHaveLength(count)
  expect(await everyPage({ searchQuery: "parcel" })).toEqual(all)
  expect(await everyPage({ searchQuery: "early" })).toEqual(all.slice(count / 2))
  const few = { sessionId: "few" }
  expect(await everyPage({ ...few, searchQuery: "parcel" })).toEqual(await everyPage(few))
})

test("the total covers every page, and no other organization's traces", async () => {
  const sketches = Array.from({ length: 600 }, (_, at) => ({
    output: at % 2 ? "late parcel" : "parcel, late",
  }))
  const { api } = await accountWith(sketches)
  await ingestTrace(server, { output: "late parcel" })
  expect(await api.traces.count()).toEqual({ total: 600, isExact: true })
  expect((await api.traces.count({ searchQuery: "late parcel" })).total).toBe(600)
  expect((await api.traces.count({ searchQuery: '"late parcel"' })).total).toBe(300)
})
