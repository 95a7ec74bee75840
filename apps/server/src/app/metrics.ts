import type { Handler, MiddlewareHandler } from "hono"
import { routePath } from "hono/route"
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client"
import { log } from "../base/log"
import type { Services } from "../base/scope"
import { SPANS_STORED } from "../traces/ingestion/store-records"

const DURATION_BUCKETS_S = [0.005, 0.025, 0.1, 0.25, 1, 2.5, 10]

let processRegistry: Registry | undefined

/** Collecting these cannot be stopped, so it starts once, at the first scrape. */
function processMetrics(): Registry {
  if (processRegistry) return processRegistry
  processRegistry = new Registry()
  collectDefaultMetrics({ register: processRegistry })
  return processRegistry
}

function countJobs({ db }: Services): Promise<{ kind: string; count: number }[]> {
  return db
    .selectFrom("jobs")
    .select(({ fn }) => ["kind", fn.countAll<number>().as("count")])
    .groupBy("kind")
    .execute()
}

interface Metrics {
  /** Times and logs each request. Labels hold the route's pattern, never anything a caller chose. */
  observe: MiddlewareHandler
  scrape: Handler
}

export function createMetrics(services: Services, bytesInFlight: () => number): Metrics {
  const registry = new Registry()
  const registers = [registry]
  const durations = new Histogram({
    name: "bitfab_http_request_duration_seconds",
    help: "Time taken to answer a request.",
    labelNames: ["method", "route", "status"],
    buckets: DURATION_BUCKETS_S,
    registers,
  })
  const spans = new Counter({
    name: "bitfab_spans_stored_total",
    help: "Spans that this server stored, repeats left out.",
    registers,
  })
  const bytes = new Gauge({
    name: "bitfab_request_bytes_in_flight",
    help: "Bytes of request bodies that this server holds.",
    registers,
  })
  const jobs = new Gauge({
    name: "bitfab_jobs",
    help: "Jobs that are waiting or running, on all servers.",
    labelNames: ["kind"],
    registers,
  })
  services.events.addEventListener(SPANS_STORED, (event) => {
    spans.inc((event as CustomEvent<number>).detail)
  })

  return {
    async observe(context, next) {
      const stop = durations.startTimer()
      await next()
      const { req, res } = context
      const labels = { method: req.method, route: routePath(context), status: res.status }
      log("debug", "request", { ...labels, durationMs: Math.round(stop(labels) * 1000) })
    },
    async scrape(context) {
      const counts = await countJobs(services)
      jobs.reset()
      for (const { kind, count } of counts) jobs.set({ kind }, count)
      bytes.set(bytesInFlight())
      const all = Registry.merge([registry, processMetrics()])
      return context.body(await all.metrics(), 200, { "content-type": all.contentType })
    },
  }
}
