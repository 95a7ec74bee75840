import { equal, ok } from "node:assert/strict"
import { reference } from "@bitfab/core/shared"
import { buildTrace, envelope, INGEST_PATH } from "@bitfab/test-support"

const SHARED_PATH = `${INGEST_PATH}/shared`

export function prose(topic, chars = 600) {
  let text = ""
  for (let line = 0; text.length < chars; line++) text += `${topic} says "é😀" on line ${line}.\n`
  return text
}

/** An agent's run that sends its whole history to the model at each step. */
export function agentRun(
  steps,
  { topic = "order", asInput = (history) => history, ...sketch } = {},
) {
  const history = []
  const children = []
  for (let step = 0; step < steps; step++) {
    const content = prose(`${topic}${step}`, 2000)
    children.push({ name: "tool", input: [step], output: content })
    history.push({ role: "tool", content })
    children.push({ name: "chat", type: "llm", input: [asInput([...history], step)], output: step })
  }
  return buildTrace({ children, ...sketch })
}

/** Makes its spans name the original's root, as those of a real replay do. */
export function asReplayOf(original, replay) {
  for (const { payload } of replay.records) {
    if (payload.rawSpan) payload.rawSpan.input_source_span_id = original.rootSpanId
  }
  return replay
}

export function postShared({ config }, pieces, records) {
  return fetch(config.serviceUrl + SHARED_PATH, {
    method: "POST",
    headers: { authorization: `Bearer ${config.apiKey}` },
    body: JSON.stringify({ pieces, ...JSON.parse(envelope(records)) }),
  })
}

/** The record as text, with this text in place of a field of its `span_data`. */
export function withField({ operation, payload }, field, text) {
  const span_data = { ...payload.rawSpan.span_data, [field]: "@field@" }
  const marked = JSON.stringify({ ...payload, rawSpan: { ...payload.rawSpan, span_data } })
  return { operation, payload: marked.replace('"@field@"', () => text) }
}

/** Sends one trace's records in the shared form, cut in another way than the server would. */
export class SharingSender {
  refusals = 0
  #ids = new Map()

  async send(account, records) {
    const pieces = []
    const keys = []
    const name = (value, write) => {
      const key = JSON.stringify(value)
      if (this.#ids.has(key)) return this.#ids.get(key)
      if (keys.includes(key)) return keys.indexOf(key)
      pieces.push(write())
      return keys.push(key) - 1
    }
    const writeList = (items) => {
      if (items.length < 2) return `[${items.map(write)}]`
      const start = items.slice(0, -1)
      const before = name(start, () => writeList(start))
      return `[${reference("items", before)},${write(items.at(-1))}]`
    }
    const writeObject = (fields) => {
      const [first, ...rest] = Object.entries(fields)
      if (!first) return "{}"
      const text = `${JSON.stringify(first[0])}:${write(first[1])}`
      if (rest.length === 0) return `{${text}}`
      const after = Object.fromEntries(rest)
      return `{${text},${reference(
        "fields",
        name(after, () => writeObject(after)),
      )}}`
    }
    const write = (value) => {
      if (Array.isArray(value)) return writeList(value)
      if (value && typeof value === "object") return writeObject(value)
      const text = JSON.stringify(value)
      if (text.length < 100) return text
      const piece = name(value, () => text)
      return reference(
        "value",
        name([value, "whole"], () => `"${reference("text", piece)}"`),
      )
    }
    const compact = records.map((record) => {
      const input = record.payload.rawSpan?.span_data.input
      return input ? withField(record, "input", write(input)) : record
    })
    const response = await postShared(account, pieces, compact)
    const reply = await response.json()
    if (response.status === 409 && this.#ids.size > 0) {
      this.refusals++
      this.#ids.clear()
      return this.send(account, records)
    }
    if (!response.ok || reply.partialSuccess) throw new Error(JSON.stringify(reply))
    for (const [at, key] of keys.entries()) this.#ids.set(key, reply.pieceIds[at])
  }
}

/** Expects an export to hold each of these spans as the text that was sent. Gives all that it holds. */
export async function expectRecorded({ api }, records) {
  const text = await (await api.http.send("/api/sdk/export", { method: "GET" })).text()
  const lines = text.trim().split("\n").map(JSON.parse)
  const spans = lines.filter(({ table }) => table === "spans").map(({ row }) => row)
  const byId = new Map(spans.map((row) => [row.id, row]))
  for (const { payload } of records) {
    const sent = JSON.stringify(payload)
    ok(byId.get(payload.id)?.payload === sent, `Span ${payload.id} is missing or changed.`)
    equal(byId.get(payload.id).payloadChars, sent.length)
  }
  return spans
}

export function storedPieces({ services }, { organizationId }) {
  return services.db
    .selectFrom("pieces")
    .selectAll()
    .where("organizationId", "=", organizationId)
    .execute()
}
