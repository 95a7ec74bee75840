import { type Snapshot, toEncodedValue } from "../codec/snapshot"
import type { TraceRecord } from "../delivery/records"
import { withLateSecretsMasked } from "../masking/late-secrets"
import type { ImportedRun } from "../types/tracer"
import type { Recorder } from "./recorder"

const CLOSE_TIMEOUT_MS = 30_000

function toPlainSnapshot(snapshot: Snapshot): Snapshot {
  const encoded = snapshot.encode?.() ?? toEncodedValue(snapshot)
  return { ...encoded, weight: snapshot.weight, stub: snapshot.stub }
}

function toPlainRecord(record: TraceRecord): TraceRecord {
  if (record.operation === "external_trace") return record
  const { input, output } = record
  return { ...record, input: toPlainSnapshot(input), output: output && toPlainSnapshot(output) }
}

/** Records as plain data, masked, which can be sent to another process. */
export function toPlainRecords(records: readonly TraceRecord[]): TraceRecord[] {
  return withLateSecretsMasked(records).map(toPlainRecord)
}

/** The keys that a run's owner adds to its closing record, copied since that is written later. */
export function copyFields(fields: object = {}): Record<string, unknown> {
  return JSON.parse(JSON.stringify(fields))
}

/** Resolves to whether the server has stored every record of a trace that is already queued. */
export async function isStored(
  recorder: Recorder,
  header: TraceRecord["trace"],
  timeoutMs = CLOSE_TIMEOUT_MS,
): Promise<boolean> {
  const sent = await recorder.delivery.drain(timeoutMs)
  return sent && !header.lost && !header.dropped && !recorder.closed
}

/** The records of a closed run that another process exported. They are sent when it is closed here. */
export function importRun(recorder: Recorder, records: readonly TraceRecord[]): ImportedRun {
  const header = (records[0] as TraceRecord).trace
  return {
    traceId: header.id,
    close({ fields, timeoutMs } = {}) {
      for (const record of records) {
        const isClosing = record.operation === "external_trace"
        const more = isClosing && { data: { ...record.data, ...copyFields(fields) } }
        recorder.delivery.add({ ...record, ...more, trace: header })
      }
      return isStored(recorder, header, timeoutMs)
    },
  }
}
