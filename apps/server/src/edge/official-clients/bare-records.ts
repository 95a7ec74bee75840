import { type BodyLimits, readText } from "../../base/http/read-body"
import type { Unpacked } from "../sdk/carriers"
import { parseSpanRecord } from "../sdk/parse-span"
import { parseTraceRecord } from "../sdk/parse-trace"

/** The earliest clients post each record alone, with no OTLP envelope. These read them, by path. */
export function bareRecordReaders(
  limits: BodyLimits,
): Record<string, (request: Request) => Promise<Unpacked>> {
  return {
    "/externalSpans": async (request) => ({
      records: [parseSpanRecord(await readText(request, limits))],
    }),
    "/externalTraces": async (request) => ({
      records: [parseTraceRecord(await readText(request, limits))],
    }),
  }
}
