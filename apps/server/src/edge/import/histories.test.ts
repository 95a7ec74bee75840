import { randomUUID } from "node:crypto"
import { expect, test } from "vitest"
import { serveFreshAccounts } from "../../../test/fresh-account"
import {
  exportText,
  jsonLines,
  otlpRequest,
  runImport,
  scratchFiles,
} from "../../../test/interchange"
import { prose, storedPieces } from "../../../test/shared-form"

const { server, account } = await serveFreshAccounts()
const file = scratchFiles()

const STEPS = 60
const whole = Array.from({ length: STEPS }, (_, at) => ({
  role: "User",
  content: prose(`Topic${at}`, 1500),
}))
const histories = whole.map((_, at) => whole.slice(0, at + 1))

const flat = (history, name) =>
  Object.fromEntries(
    history.flatMap((message, at) =>
      Object.entries(message).map(([key, value]) => [name(at, key), value]),
    ),
  )
const openInference = (history) => ({
  "openinference.span.kind": "LLM",
  "input.value": JSON.stringify(history),
  ...flat(history, (at, key) => `llm.input_messages.${at}.message.${key}`),
})
const openLlmetry = (history) => flat(history, (at, key) => `gen_ai.prompt.${at}.${key}`)
const aiSdk = (history) => ({ "ai.prompt.messages": JSON.stringify(history) })

const overOtlp = (attributesOf) => () => [
  otlpRequest([
    { id: 1 },
    ...histories.map((history, at) => ({
      id: at + 2,
      parent: 1,
      name: "chat",
      attributes: attributesOf(history),
    })),
  ]),
]
const time = (at) => new Date(Date.UTC(2026, 0, 1, 0, at)).toISOString()
const fromLangfuse = (metadataOf) => () =>
  histories.map((input, at) => ({
    id: `o${at}`,
    traceId: "t",
    parentObservationId: at ? "o0" : null,
    type: "GENERATION",
    name: "chat",
    startTime: time(at),
    endTime: time(at + 1),
    input,
    metadata: metadataOf(input),
  }))
function fromLangSmith() {
  const traceId = randomUUID()
  return histories.map((messages, at) => ({
    id: at ? randomUUID() : traceId,
    trace_id: traceId,
    parent_run_id: at ? traceId : null,
    run_type: "llm",
    name: "chat",
    start_time: time(at),
    end_time: time(at + 1),
    inputs: { messages },
    extra: { metadata: openInference(messages) },
  }))
}

const SOURCES = {
  OpenInference: overOtlp(openInference),
  OpenLLMetry: overOtlp(openLlmetry),
  "OpenLLMetry with both its conventions": overOtlp((history) => ({
    "gen_ai.input.messages": JSON.stringify(history),
    ...openLlmetry(history),
  })),
  "the AI SDK": overOtlp(aiSdk),
  "the AI SDK through OpenInference": overOtlp((history) => ({
    ...aiSdk(history),
    ...openInference(history),
  })),
  Langfuse: fromLangfuse((history) => ({ attributes: openInference(history) })),
  "Langfuse with its attributes as text": fromLangfuse((history) => ({
    attributes: JSON.stringify(aiSdk(history)),
  })),
  LangSmith: fromLangSmith,
}

async function imported(source) {
  const { traceIds, messages } = await runImport(account, [file(jsonLines(SOURCES[source]()))])
  expect(traceIds, messages.join()).toHaveLength(1)
  return traceIds[0]
}

function storedSpans({ organizationId }) {
  const spans = server.services.db
    .selectFrom("spans")
    .select(["payload", "skeleton", "tags", "payloadChars"])
  return spans.where("organizationId", "=", organizationId).execute()
}

async function storedShare(owner) {
  const spans = await storedSpans(owner)
  const texts = [
    ...spans.flatMap(({ payload, skeleton, tags }) => [payload, skeleton ?? "", tags ?? ""]),
    ...(await storedPieces(server, owner)).map(({ text }) => text),
  ]
  const sum = (sizes) => sizes.reduce((total, size) => total + size)
  return sum(texts.map(({ length }) => length)) / sum(spans.map(({ payloadChars }) => payloadChars))
}

test.each(Object.keys(SOURCES))(
  "a history from %s is not stored again at each step",
  async (source) => {
    await imported(source)
    expect(await storedShare(account)).toBeLessThan(0.15)
  },
)

test("a flattened history is listed, filtered and exported as other metadata is", async () => {
  const traceId = await imported("OpenInference")
  const list = (input) => account.api.http.request("POST /spans/list", { traceId, ...input })
  const tags = histories.map((history) => {
    const { "input.value": _, ...rest } = openInference(history)
    return Object.fromEntries(Object.entries(rest).map(([key, text]) => [key, text.toLowerCase()]))
  })
  const { spans } = await list({ spanName: "chat", limit: STEPS })
  expect(spans.map(({ metadata }) => metadata)).toEqual(tags)

  const metadata = { "llm.input_messages.55.message.content": whole[55].content }
  const first = await list({ metadata, limit: 3 })
  const second = await list({ metadata, limit: 3, cursor: first.nextCursor })
  expect([first.spans, second.spans, second.hasMore]).toEqual([
    spans.slice(55, 58),
    spans.slice(58),
    false,
  ])
  expect((await list({ metadata: { ...metadata, other: "1" } })).spans).toEqual([])

  const text = await exportText(account)
  const rows = text
    .trim()
    .split("\n")
    .map(JSON.parse)
    .filter(({ row }) => row?.name === "chat")
  const byStart = rows.toSorted((a, b) => a.row.startedAtUs - b.row.startedAtUs)
  expect(byStart.map(({ row }) => JSON.parse(row.tags))).toEqual(tags)
  const other = await server.newAccount()
  await runImport(other, [file(text)])
  expect(await storedShare(other)).toBeLessThan(0.15)
  expect((await exportText(other)) === text).toBe(true)
})
