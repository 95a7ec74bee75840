import { id } from "@bitfab/api/contract"
import { z } from "zod"
import { badRequest } from "../../base/http/errors"
import { validate } from "../../base/http/validate"
import { asObject, type JsonObject } from "../../base/lib/json-values"
import { shareThread } from "../../base/lib/share-thread"
import { cutText } from "../../base/lib/text-window"
import { isJaegerTrace, readJaegerTrace } from "../jaeger/read-jaeger"
import { langfuseKindOf, readLangfuseRow } from "../langfuse/read-langfuse"
import { observationIdentity } from "../langfuse/read-rows"
import { isLangSmithRun, readLangSmithRun } from "../langsmith/read-langsmith"
import { isTraceRequest, readTraceRequest } from "../otlp/read-request"
import { LIST_KEYS, WRAPPER_KEYS } from "./envelopes"
import { parseDocument } from "./foreign"
import type { Reading } from "./reading"
import type { ImportedRecord } from "./to-records"

/** The formats in which a bad span costs only itself. A Langfuse trace is taken whole or not at all. */
const SPAN_BY_SPAN = [
  { matches: isTraceRequest, read: readTraceRequest },
  { matches: isJaegerTrace, read: readJaegerTrace },
  { matches: isLangSmithRun, read: readLangSmithRun },
]

const refusedSpan = z.object({ kind: z.literal("refused"), traceId: id, key: z.string().max(1000) })

function unknownFormat(value: unknown): Error {
  const keys = Object.keys(asObject(value))
  if (keys.includes("table") && keys.includes("row")) {
    return badRequest("This is a row of a Bitfab export, but the file's header line is missing.")
  }
  const found = keys.length > 0 ? ` Its keys are ${cutText(JSON.stringify(keys), 160)}.` : ""
  return badRequest(
    `This is not OTLP JSON, a Jaeger trace, a LangSmith run, a Langfuse trace or observation, or a Bitfab export.${found}`,
  )
}

function* itemsOf(list: unknown[], path: string): Generator<[string, unknown]> {
  for (const [index, item] of list.entries()) yield [`${path}[${index}]`, item]
}

/** The values that an envelope holds, each with its path. Undefined if it is no envelope. */
function contentsOf(value: unknown, path: string): Iterable<[string, unknown]> | undefined {
  if (Array.isArray(value)) return itemsOf(value, path)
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

async function readRecord(value: unknown, reading: Reading): Promise<Iterable<ImportedRecord>> {
  const fields: JsonObject = asObject(value)
  const format = SPAN_BY_SPAN.find(({ matches }) => matches(fields))
  if (format) {
    await format.read(fields, reading)
    return []
  }
  if (fields.kind === "refused") {
    reading.addRefused(validate(refusedSpan, fields))
    return []
  }
  const kind = langfuseKindOf(fields)
  if (!kind) throw unknownFormat(value)
  if (kind !== "score") return readLangfuseRow(fields, kind)
  reading.scores++
  return []
}

async function readValue(value: unknown, path: string, reading: Reading): Promise<void> {
  const kind = langfuseKindOf(asObject(value))
  // A download has `observations` too, but they belong to the trace beside them.
  const contents = kind === "download" ? undefined : contentsOf(value, path)
  const span = kind === "observation" ? observationIdentity(asObject(value)) : undefined
  if (!contents) return reading.add(path, () => readRecord(value, reading), span)
  for (const [innerPath, inner] of contents) {
    if (reading.hasGivenUp) return
    await shareThread()
    await readValue(inner, innerPath, reading)
  }
}

/** Apart from the reading, so that the text is freed as soon as it has been parsed. */
function parseLine(line: Buffer): unknown {
  return parseDocument(line.toString().trim() || "[]", "This")
}

/** Reads one line of JSON in any format of another tool's that is known here. */
export function readDocument(line: Buffer, reading: Reading): Promise<void> {
  return reading.add("", async () => {
    await readValue(parseLine(line), "", reading)
    return []
  })
}
