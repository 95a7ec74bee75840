import { API_PREFIX } from "@bitfab/api"
import { SHARED_LIMITS } from "@bitfab/core/shared"
import type { App } from "../../base/http/handlers"
import { type BodyLimits, readJsonObject } from "../../base/http/read-body"
import type { Scope } from "../../base/scope"
import { createGroupCommit } from "../../traces/ingestion/group-commit"
import { bareRecordReaders } from "../official-clients/bare-records"
import { type Unpacked, unpackCarriers } from "./carriers"
import { SharedRequest } from "./shared-request"

const LIMITS: BodyLimits = { wireBytes: 3_000_000, plainBytes: 8_000_000 }
const SHARED_BODY_LIMITS: BodyLimits = {
  wireBytes: SHARED_LIMITS.requestBytes,
  plainBytes: SHARED_LIMITS.requestBytes,
}
/** Tells the SDK that it may use the shared form, and which version of it. */
const SHARED_FORM = 1

const unpackers: Record<string, (request: Request, scope: Scope) => Promise<Unpacked>> = {
  "/otel/v1/traces": async (request, scope) =>
    unpackCarriers(scope, await readJsonObject(request, LIMITS)),
  // On a path of its own, so that a server which lacks it refuses the request whole.
  "/otel/v1/traces/shared": async (request, scope) =>
    unpackCarriers(scope, await readJsonObject(request, SHARED_BODY_LIMITS), new SharedRequest()),
  ...bareRecordReaders(LIMITS),
}

export const INGESTION_PATHS = Object.keys(unpackers).map((path) => API_PREFIX + path)

export function mountIngestion(app: App): void {
  const store = createGroupCommit()

  for (const [path, unpack] of Object.entries(unpackers)) {
    app.post(API_PREFIX + path, async (context) => {
      const { caller } = context.var
      const { records, ...answer } = await unpack(context.req.raw, caller)
      await store(caller, records)
      const traceIds = new Map(records.map((record) => [record.sourceTraceId, record.traceId]))
      return context.json({
        traceIds: Object.fromEntries(traceIds),
        ...answer,
        sharedForm: SHARED_FORM,
      })
    })
  }
}
