import type { Tracer } from "@bitfab/core"
import { failItem } from "../../item/blank-item"
import type { EndedItem, ItemJob } from "../../item/item-runner"
import { readRecording } from "../../read-recording"
import { recordedArguments } from "../../recorded-values"

/**
 * An item whose process died took its spans with it. It gets a trace of just the error, so that it
 * reads as the crash that it was, and not as a function that was never called.
 */
export function lostItem(client: Tracer, job: ItemJob, error: Error): EndedItem {
  const { item, recording, experimentId } = job
  failItem(item, "replay", error)
  const root = readRecording(recording).spans.find(({ id }) => id === recording.rootSpanId)
  if (!root?.traceFunctionKey) return { item }
  const source = { traceId: item.originalTraceId, spanId: root.id, attempt: item.attempt }
  const trace = client.createRun({ experimentId, source })
  const span = { name: root.name ?? undefined, input: recordedArguments(client.codec, root) }
  trace.enter(() => client.startSpan(root.traceFunctionKey as string, span).end({ error }))
  return { item, trace }
}
