import { type BodyLimits, readText } from "../../base/http/read-body"
import type { JsonObject } from "../../base/lib/json-values"
import { requireObject } from "../../traces/ingestion/record-fields"
import { parseDocument } from "../import/foreign"

/** One of OTLP's two encodings. Messages are in their JSON form either way. */
export interface Encoding {
  read(request: Request, limits: BodyLimits): Promise<JsonObject>
  /** Given when `read` leaves each span encoded, so that they are never all in memory at once. */
  decodeSpan?(span: JsonObject): JsonObject
  write(name: "Response" | "Status", message: object): string | Uint8Array<ArrayBuffer>
}

export const jsonEncoding: Encoding = {
  async read(request, limits) {
    const text = (await readText(request, limits)) || "{}"
    return requireObject(parseDocument(text, "The request body"), "The request body")
  },
  write: (_name, message) => JSON.stringify(message),
}
