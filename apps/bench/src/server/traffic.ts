import { randomUUID } from "node:crypto"
import type { BitfabApi } from "@bitfab/api"
import { latinText } from "../tracing/text"

export const RECORDS_PER_REQUEST = 256
const PARALLEL_REQUESTS = 8

export interface Shape {
  spansPerTrace: number
  /** Of input and output together, per span. */
  textBytes: number
}

export function carrier(operation: string, payload: object): object {
  const attribute = (key: string, stringValue: string): object => ({ key, value: { stringValue } })
  return {
    attributes: [
      attribute("bitfab.operation", operation),
      attribute("bitfab.payload", JSON.stringify(payload)),
    ],
  }
}

/**
 * Trace `n` is named "Ticket n", says "topicN" and has one of ten tiers. Its last span names order
 * "A-n" and an address. Half its spans call a model.
 */
function* traceCarriers(n: number, { spansPerTrace, textBytes }: Shape): Generator<object> {
  const [traceId, rootId] = [randomUUID(), randomUUID()]
  const shared = { type: "sdk-function", traceFunctionKey: "support" }
  const at = (ms: number): string => new Date(Date.UTC(2027, 0, 1) + n * 1000 + ms).toISOString()
  for (let index = spansPerTrace - 1; index >= 0; index--) {
    const id = index === 0 ? rootId : randomUUID()
    const isCall = index % 2 === 1
    const order = index === spansPerTrace - 1 ? ` order A-${n} for user${n}@example.com` : ""
    const span_data = {
      name: isCall ? "chat" : `step-${index % 10}`,
      type: isCall ? "llm" : "function",
      input: [latinText(textBytes / 2)],
      output: `resolved topic${n} ${latinText(textBytes / 2)}${order}`,
      contexts: isCall ? [{ model: "gpt-4o", inputTokens: 900 + index, outputTokens: 40 }] : [],
    }
    const parent_id = index === 0 ? undefined : rootId
    const times = { started_at: at(index), ended_at: at(spansPerTrace) }
    const rawSpan = { id, trace_id: traceId, parent_id, ...times, span_data }
    yield carrier("external_span", { ...shared, id, traceId, sourceTraceId: traceId, rawSpan })
  }
  const metadata = { ticket: `T-${n}`, tier: `tier-${n % 10}` }
  const externalTrace = { id: traceId, name: `Ticket ${n}`, metadata }
  const closing = { completed: true, expectedSpanCount: spansPerTrace, externalTrace }
  yield carrier("external_trace", { ...shared, id: traceId, ...closing })
}

export function toBody(spans: object[]): BodyInit {
  return Buffer.from(JSON.stringify({ resourceSpans: [{ scopeSpans: [{ spans }] }] }))
}

/** The request bodies that deliver traces `from` to `to`, the latter left out. */
export function* requestBodies(from: number, to: number, shape: Shape): Generator<BodyInit> {
  const spans: object[] = []
  const take = (): BodyInit => toBody(spans.splice(0))
  for (let n = from; n < to; n++) {
    for (const each of traceCarriers(n, shape)) {
      if (spans.push(each) === RECORDS_PER_REQUEST) yield take()
    }
  }
  if (spans.length > 0) yield take()
}

export async function deliver(api: BitfabApi, bodies: IterableIterator<BodyInit>): Promise<void> {
  const sender = async (): Promise<void> => {
    for (const body of bodies) {
      const response = await api.http.send("/api/sdk/otel/v1/traces", { method: "POST", body })
      const { partialSuccess } = await response.json()
      if (partialSuccess) throw new Error(partialSuccess.errorMessage)
    }
  }
  await Promise.all(Array.from({ length: PARALLEL_REQUESTS }, sender))
}

/** A search waits until the index has caught up with ingestion. */
export async function awaitIndex(api: BitfabApi): Promise<void> {
  await api.traces.search({ name: "Ticket", limit: 1 })
}
