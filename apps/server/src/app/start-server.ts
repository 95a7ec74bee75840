import { once } from "node:events"
import { createServer } from "node:http"
import type { AddressInfo } from "node:net"
import { getRequestListener } from "@hono/node-server"
import { bootstrap, listOrganizations } from "../access/organizations/organizations"
import { signInFragment } from "../access/sessions/sign-in-links"
import { type BackgroundTask, repeat } from "../base/background"
import { readReserveBytes, watchDisk } from "../base/db/disk"
import { type DatabaseOptions, openDatabase } from "../base/db/open-database"
import { readLogLevel } from "../base/log"
import type { Services } from "../base/scope"
import { startEmptyingLog } from "../edge/deletion/finish-deletion"
import { readRetentionMs, startRetention } from "../edge/deletion/retention"
import { closeQuietTraces, QUIET_CHECK_INTERVAL_MS } from "../edge/otlp/close-quiet-traces"
import { openBranchPool } from "../experiments/db-branches/open-branch-pool"
import { interruptIdleExperiments } from "../experiments/replay/interrupt-idle-experiments"
import { buildMissingResults } from "../experiments/results/build-results"
import { readDailyCap } from "../scoring/live/daily-cap"
import { startWebhook } from "../scoring/webhook/deliver-failures"
import { readWebhookSettings } from "../scoring/webhook/settings"
import { failQuietTraces } from "../traces/fail-quiet-traces"
import { startIndexer } from "../traces/search-index/index-traces"
import { readPriceOverrides } from "../traces/usage/prices"
import { createApp } from "./app"
import { createServices } from "./create-services"
import { startJobLanes } from "./job-lanes"
import { createReadPool } from "./read-threads/read-pool"

const SWEEP_INTERVAL_MS = 5 * 60_000
const SHUTDOWN_GRACE_MS = 10_000

export interface ServerOptions extends DatabaseOptions {
  /** 0 takes any free port. */
  port: number
  host?: string
  /** The `BITFAB_*` settings. Defaults to the process's environment. */
  env?: Services["env"]
}

export interface RunningServer {
  url: string
  /** The first API key, on the start that created it. */
  firstApiKey: string | undefined
  services: Services
  /** A link that signs a browser in, once, as the first organization's owner. */
  signInLink(path?: string): Promise<string>
  /** Finishes the requests in flight, then stops. */
  close(): Promise<void>
}

function startBackgroundTasks(services: Services): BackgroundTask[] {
  return [
    ...startJobLanes(services),
    ...startWebhook(services),
    startIndexer(services),
    startRetention(services),
    ...startEmptyingLog(services),
    repeat("closing OpenTelemetry traces", QUIET_CHECK_INTERVAL_MS, () =>
      closeQuietTraces(services),
    ),
    ...(services.branches ? [services.branches.start()] : []),
    repeat("the sweep of quiet traces", SWEEP_INTERVAL_MS, () => failQuietTraces(services)),
    repeat("the sweep of idle replays", SWEEP_INTERVAL_MS, () =>
      interruptIdleExperiments(services),
    ),
  ]
}

function publicUrl({ address, family, port }: AddressInfo): string {
  if (address === "0.0.0.0" || address === "::") return `http://127.0.0.1:${port}`
  return `http://${family === "IPv6" ? `[${address}]` : address}:${port}`
}

export async function startServer(options: ServerOptions): Promise<RunningServer> {
  const { port, host = "127.0.0.1", env = process.env } = options
  const shared = createServices(env)
  // A malformed setting stops the start, rather than the first request that needs a price.
  readPriceOverrides(env)
  readLogLevel()
  readRetentionMs(env)
  readDailyCap(env)
  readWebhookSettings(env)
  const reserveBytes = readReserveBytes(env)
  const readPool = createReadPool(options, env)
  const db = await openDatabase(options)
  const services: Services = { ...shared, db }
  const app = createApp(services, readPool, watchDisk(db, options, reserveBytes))
  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }))
  // Longer than the idle limit of common load balancers, so they never reuse a closed socket.
  server.keepAliveTimeout = 65_000

  let firstApiKey: string | undefined
  try {
    await buildMissingResults(services)
    services.branches = await openBranchPool(db, env)
    // Listening comes first: a start that fails on its port must not use up the one showing of the key.
    await once(server.listen(port, host), "listening")
    firstApiKey = await bootstrap(db, env.BITFAB_BOOTSTRAP_API_KEY?.trim() || undefined)
  } catch (error) {
    server.close()
    await db.destroy()
    throw error
  }
  const tasks = startBackgroundTasks(services)
  const url = publicUrl(server.address() as AddressInfo)

  return {
    url,
    firstApiKey,
    services,
    async signInLink(path = "/"): Promise<string> {
      const [first] = await listOrganizations(db)
      if (!first) throw new Error("The database holds no organization to sign in to.")
      return url + path + (await signInFragment({ db, organizationId: first.id }, first.ownerId))
    },
    async close(): Promise<void> {
      const closeIdle = setInterval(() => server.closeIdleConnections(), 20)
      const cutOff = setTimeout(() => server.closeAllConnections(), SHUTDOWN_GRACE_MS)
      await Promise.all([
        new Promise((resolve) => server.close(resolve)),
        ...tasks.map((task) => task.stop()),
      ])
      clearInterval(closeIdle)
      clearTimeout(cutOff)
      await readPool.close()
      await db.destroy()
    },
  }
}
