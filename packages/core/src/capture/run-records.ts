import type { Snapshot } from "../codec/snapshot"
import { isClosing, type TraceRecord } from "../delivery/records"
import { withLateSecretsMasked } from "../masking/late-secrets"
import { packSnapshot, unpackSnapshot } from "../pieces/packing"
import type { ImportedRun } from "../types/tracer"
import type { Recorder } from "./recorder"

const CLOSE_TIMEOUT_MS = 30_000

function mapSnapshots(record: TraceRecord, change: (value: Snapshot) => Snapshot): TraceRecord {
  if (record.operation === "external_trace") return record
  return { ...record, input: change(record.input), output: record.output && change(record.output) }
}

/** Records as plain data, masked, which can be sent to another process. */
export function toPlainRecords(records: readonly TraceRecord[]): TraceRecord[] {
  return withLateSecretsMasked(records).map((record) => mapSnapshots(record, packSnapshot))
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
        const more = isClosing(record) && { data: { ...record.data, ...copyFields(fields) } }
        recorder.delivery.add({ ...mapSnapshots(record, unpackSnapshot), ...more, trace: header })
      }
      return isStored(recorder, header, timeoutMs)
    },
  }
}
