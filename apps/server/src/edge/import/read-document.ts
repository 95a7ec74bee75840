import { badRequest } from "../../base/http/errors"
import { asObject, type JsonObject } from "../../base/lib/json-values"
import { cutText } from "../../base/lib/text-window"
import { langfuseKindOf, readLangfuseRow } from "../langfuse/read-langfuse"
import { isTraceRequest, readTraceRequest } from "../otlp/read-request"
import { LIST_KEYS, WRAPPER_KEYS } from "./envelopes"
import { parseDocument } from "./foreign"
import { type ImportedRecord, Reading } from "./to-records"

function unknownFormat(value: unknown): Error {
  const keys = Object.keys(asObject(value))
  if (keys.includes("table") && keys.includes("row")) {
    return badRequest("This is a row of a Bitfab export, but the file's header line is missing.")
  }
  const found = keys.length > 0 ? ` Its keys are ${cutText(JSON.stringify(keys), 160)}.` : ""
  return badRequest(
    `This is not OTLP JSON, a Langfuse trace or observation, or a Bitfab export.${found}`,
  )
}

/** The values that an envelope holds, each with its path. Undefined if it is no envelope. */
function contentsOf(value: unknown, path: string): [string, unknown][] | undefined {
  if (Array.isArray(value)) return value.map((item, index) => [`${path}[${index}]`, item])
  const fields = asObject(value)
  const keys = [
    ...LIST_KEYS.filter((key) => Array.isArray(fields[key])),
    // With an id, it is the trace that they belong to.
    ...(Array.isArray(fields.observations) && !("id" in fields) ? ["observations"] : []),
    ...WRAPPER_KEYS.filter((key) => isTraceRequest(asObject(fields[key]))),
  ]
  if (keys.length === 0) return undefined
  return keys.map((key) => [path ? `${path}.${key}` : key, fields[key]])
}

function readRecord(value: unknown, reading: Reading): ImportedRecord[] {
  const fields: JsonObject = asObject(value)
  if (isTraceRequest(fields)) {
    readTraceRequest(fields, reading)
    return []
  }
  const kind = langfuseKindOf(fields)
  if (!kind) throw unknownFormat(value)
  if (kind !== "score") return readLangfuseRow(fields, kind)
  reading.scores++
  return []
}

function readValue(value: unknown, path: string, reading: Reading): void {
  // A download has `observations` too, but they belong to the trace beside them.
  const isDownload = langfuseKindOf(asObject(value)) === "download"
  const contents = isDownload ? undefined : contentsOf(value, path)
  if (!contents) reading.add(path, () => readRecord(value, reading))
  else for (const [innerPath, inner] of contents) readValue(inner, innerPath, reading)
}

/** Reads one JSON document in any format of another tool's that is known here. */
export function readDocument(text: string): Reading {
  const reading = new Reading()
  reading.add("", () => {
    readValue(parseDocument(text, "This"), "", reading)
    return []
  })
  return reading
}
