import { Hono } from "hono"
import { routePath } from "hono/route"
import { authenticate, requireOperator } from "../access/authenticate"
import { mountSessions } from "../access/sessions/routes"
import type { Disk } from "../base/db/disk"
import { DiskFullError, isDiskFull } from "../base/db/failures"
import { backPressure } from "../base/http/back-pressure"
import { toHttpError } from "../base/http/errors"
import type { App } from "../base/http/handlers"
import type { Services } from "../base/scope"
import { mountExport } from "../edge/export/routes"
import { DOCUMENTS_PATH, ROWS_PATH } from "../edge/import/protocol"
import { mountImport } from "../edge/import/routes"
import { mountMcp } from "../edge/mcp/routes"
import { mountCapturePlan } from "../edge/official-clients/routes"
import { mountOtlp, OTLP_PATH, otlpFailures } from "../edge/otlp/routes"
import { INGESTION_PATHS, mountIngestion } from "../edge/sdk/routes"
import { handlers } from "./handlers"
import { mountHealth } from "./health"
import { createMetrics } from "./metrics"
import { mountContract } from "./mount-contract"
import { openApiDocument } from "./openapi"
import type { ReadPool } from "./read-threads/read-pool"
import { mountWebApp } from "./web-app"

export function createApp(services: Services, readPool: ReadPool, disk: Disk): App {
  const app: App = new Hono()
  app.onError((error, context) => {
    if (isDiskFull(error) && !(error instanceof DiskFullError)) disk.noteFull()
    const route = `${context.req.method} ${routePath(context)}`
    const { message, fields, status, headers } = toHttpError(error, route)
    return context.json({ error: message, fields }, status, headers)
  })
  app.notFound((context) =>
    context.json({ error: `There is no route ${context.req.method} ${context.req.path}.` }, 404),
  )

  const { middleware, bytesInFlight } = backPressure()
  const metrics = createMetrics(services, bytesInFlight)
  app.use(metrics.observe, middleware)
  mountHealth(app, services.db, disk)
  app.get("/metrics", requireOperator(services.env), metrics.scrape)
  mountSessions(app, services.db)
  mountWebApp(app)

  app.use(OTLP_PATH, otlpFailures)

  // Everything below needs a key or a signed-in browser.
  app.use(authenticate(services))
  app.get("/api/openapi.json", (context) => context.json(openApiDocument()))
  app.on("POST", [...INGESTION_PATHS, OTLP_PATH, DOCUMENTS_PATH, ROWS_PATH], async (_, next) => {
    await disk.requireRoom()
    await next()
  })
  mountIngestion(app)
  mountCapturePlan(app)
  mountOtlp(app)
  mountImport(app)
  mountExport(app)
  mountMcp(app)
  mountContract(app, handlers, readPool)
  return app
}
