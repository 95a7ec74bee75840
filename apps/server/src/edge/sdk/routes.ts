import { API_PREFIX } from "@bitfab/api"
import type { App } from "../../base/http/handlers"
import { type BodyLimits, readJsonObject } from "../../base/http/read-body"
import type { Scope } from "../../base/scope"
import { createGroupCommit } from "../../traces/ingestion/group-commit"
import { bareRecordReaders } from "../official-clients/bare-records"
import { type Unpacked, unpackCarriers } from "./carriers"

const LIMITS: BodyLimits = { wireBytes: 3_000_000, plainBytes: 8_000_000 }

const unpackers: Record<string, (request: Request, scope: Scope) => Promise<Unpacked>> = {
  "/otel/v1/traces": async (request, scope) =>
    unpackCarriers(scope, await readJsonObject(request, LIMITS)),
  ...bareRecordReaders(LIMITS),
}

export const INGESTION_PATHS = Object.keys(unpackers).map((path) => API_PREFIX + path)

export function mountIngestion(app: App): void {
  const store = createGroupCommit()

  for (const [path, unpack] of Object.entries(unpackers)) {
    app.post(API_PREFIX + path, async (context) => {
      const { caller } = context.var
      const { records, partialSuccess } = await unpack(context.req.raw, caller)
      await store(caller, records)
      const traceIds = new Map(records.map((record) => [record.sourceTraceId, record.traceId]))
      return context.json({ traceIds: Object.fromEntries(traceIds), partialSuccess })
    })
  }
}
