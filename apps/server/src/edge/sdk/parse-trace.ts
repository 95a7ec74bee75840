import { parseExactly, stringifyExactly } from "../../base/lib/exact-json"
import { asCount, asObject, asObjects, asText, type JsonObject } from "../../base/lib/json-values"
import {
  asUuid,
  experimentIdOf,
  functionKey,
  MAX_NAME_CHARS,
  publicId,
  readPayload,
  requireObject,
  requireRawId,
  shortText,
} from "../../traces/ingestion/record-fields"
import { KEY_RANK, type TraceRecord } from "../../traces/ingestion/records"
import { parseMicroseconds } from "../../traces/microseconds"
import { rawTraceOf } from "../../traces/raw-trace"

const MAX_ATTEMPT = 1_000_000

function traceKey(
  payload: JsonObject,
  raw: JsonObject,
): Pick<TraceRecord, "traceFunctionKey" | "keyRank"> {
  const key = functionKey(payload.traceFunctionKey)
  if (key) return { traceFunctionKey: key, keyRank: KEY_RANK.traceRecord }
  // An OpenAI Agents trace that no traced function encloses is known only by its workflow.
  const workflow = shortText(raw.workflow_name)
  return { traceFunctionKey: workflow, keyRank: workflow ? KEY_RANK.title : KEY_RANK.none }
}

function factsOf(payload: JsonObject, raw: JsonObject): TraceRecord["facts"] {
  const contexts = asObjects(raw.contexts)
  const snapshot = asObject(raw.db_snapshot_ref)
  const originalTraceId = asUuid(raw.input_source_trace_id)
  return {
    name: shortText(raw.name ?? raw.workflow_name, MAX_NAME_CHARS),
    sessionId: shortText(payload.sessionId ?? raw.group_id),
    expectedSpanCount: payload.completed === true ? asCount(payload.expectedSpanCount) : null,
    contexts: contexts.length > 0 ? stringifyExactly(contexts) : null,
    dbSnapshotRef: asText(snapshot.sdkWallClockBeforeFn) && stringifyExactly(snapshot),
    originalTraceId,
    attempt: originalTraceId ? Math.min(asCount(raw.replay_attempt) ?? 0, MAX_ATTEMPT) : null,
  }
}

/** Reads the JSON text of an `external_trace` record. Throws a 400 that names its fault. */
export function parseTraceRecord(received: string): TraceRecord {
  const { text, payload: rounded } = readPayload(received)
  const payload = asObject(parseExactly(text, rounded))
  const raw = requireObject(rawTraceOf(payload), "externalTrace")
  const sourceTraceId = requireRawId(raw.id ?? payload.id, "externalTrace.id")
  const origin = raw.ingestion_type
  const { traceFunctionKey, keyRank } = traceKey(payload, raw)
  return {
    kind: "trace",
    traceId: publicId(payload.id, "id", sourceTraceId),
    sourceTraceId,
    traceFunctionKey,
    keyRank,
    experimentId: experimentIdOf(payload),
    startedAtUs: parseMicroseconds(raw.started_at),
    endedAtUs: parseMicroseconds(raw.ended_at),
    closes: payload.completed === true,
    dropped: payload.dropped === true,
    metadata: asObject(raw.metadata),
    facts: factsOf(payload, raw),
    ingestionType: origin === "seeded" || origin === "imported" ? origin : null,
    replayOutcome: asObject(rawTraceOf(rounded)).replay_outcome,
    payload: text,
  }
}
