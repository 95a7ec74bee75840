import { DEFAULT_SERVICE_URL, errorMessage } from "@bitfab/core"
import { readEnv } from "@bitfab/core/integration"
import { type RunningServer, startServer } from "../app/start-server"
import { type DatabaseOptions, describeDatabase } from "../base/db/open-database"
import { limitHeapGrowth } from "../base/lib/limit-heap-growth"
import { log } from "../base/log"
import { type DatabaseFlags, databaseOptions } from "./administer"

const SHUTDOWN_LIMIT_MS = 25_000

interface ServeFlags extends DatabaseFlags {
  port: number
  host: string
}

async function greeting(server: RunningServer, database: DatabaseOptions): Promise<string> {
  const lines = [
    `Bitfab is running at ${server.url}`,
    `${database.databaseUrl ? "Database" : "Data folder"}: ${describeDatabase(database)}`,
    `Sign in (works once, for an hour): ${await server.signInLink()}`,
  ]
  // The operator already has a key that they supplied, so it is not printed.
  if (server.firstApiKey && !readEnv("BITFAB_BOOTSTRAP_API_KEY")) {
    lines.push("", "Your API key, shown only now:", `export BITFAB_API_KEY=${server.firstApiKey}`)
    if (server.url !== DEFAULT_SERVICE_URL) lines.push(`export BITFAB_SERVICE_URL=${server.url}`)
  }
  return lines.join("\n")
}

async function shutDown(server: RunningServer, signal: NodeJS.Signals): Promise<void> {
  log("info", "stopping", { signal })
  // Only a database that has stopped answering takes this long. Its transactions are undone whole.
  setTimeout(() => {
    log("error", "gave up waiting for work in progress")
    process.exit(1)
  }, SHUTDOWN_LIMIT_MS).unref()
  await server.close()
  log("info", "stopped")
}

export async function serve(flags: ServeFlags): Promise<void> {
  limitHeapGrowth()
  const { port, host } = flags
  const database = databaseOptions(flags)
  const server = await startServer({ ...database, port, host }).catch((error) => {
    if (error?.code !== "EADDRINUSE") throw error
    throw new Error(
      `Port ${port} on ${host} is in use. Stop what holds it, or pass another --port.`,
    )
  })

  // The sign-in link is the first write to a database that is already set up.
  const text = await greeting(server, database).catch(async (error: unknown) => {
    await server.close()
    const place = describeDatabase(database)
    throw new Error(`Cannot write to the database at ${place}: ${errorMessage(error)}`)
  })

  const stop = (signal: NodeJS.Signals): void => {
    // With the listeners gone, a second signal ends the process without waiting.
    process.off("SIGINT", stop).off("SIGTERM", stop)
    void shutDown(server, signal)
  }
  process.on("SIGINT", stop).on("SIGTERM", stop)
  console.log(text)
}
