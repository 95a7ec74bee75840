import { Hono } from "hono"
import { routePath } from "hono/route"
import { authenticate } from "../access/authenticate"
import { mountSessions } from "../access/sessions/routes"
import { backPressure } from "../base/http/back-pressure"
import { toHttpError } from "../base/http/errors"
import { type App, mountContract } from "../base/http/mount-contract"
import type { Services } from "../base/scope"
import { mountExport } from "../edge/export/routes"
import { mountImport } from "../edge/import/routes"
import { mountMcp } from "../edge/mcp/routes"
import { mountOtlp, OTLP_PATH, otlpFailures } from "../edge/otlp/routes"
import { mountIngestion } from "../edge/sdk/routes"
import { handlers } from "./handlers"
import { mountHealth } from "./health"
import { createMetrics } from "./metrics"
import { openApiDocument } from "./openapi"
import type { ReadPool } from "./read-threads/read-pool"
import { mountWebApp } from "./web-app"

export function createApp(services: Services, readPool: ReadPool): App {
  const app: App = new Hono()
  app.onError((error, context) => {
    const route = `${context.req.method} ${routePath(context)}`
    const { message, status, headers } = toHttpError(error, route)
    return context.json({ error: message }, status, headers)
  })
  app.notFound((context) =>
    context.json({ error: `There is no route ${context.req.method} ${context.req.path}.` }, 404),
  )

  const { middleware, bytesInFlight } = backPressure()
  const metrics = createMetrics(services, bytesInFlight)
  app.use(metrics.observe, middleware)
  mountHealth(app, services.db)
  mountSessions(app, services.db)
  mountWebApp(app)

  app.use(OTLP_PATH, otlpFailures)

  // Everything below needs a key or a signed-in browser.
  app.use(authenticate(services))
  app.get("/metrics", metrics.scrape)
  app.get("/api/openapi.json", (context) => context.json(openApiDocument()))
  mountIngestion(app)
  mountOtlp(app)
  mountImport(app)
  mountExport(app)
  mountMcp(app)
  mountContract(app, handlers, readPool)
  return app
}
