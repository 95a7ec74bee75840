import { addAbortListener } from "node:events"
import { errorMessage } from "@bitfab/core"
import type { Client } from "pg"
import { type Branch, type BranchRequest, LeaseError } from "./provider"

async function withClient(
  url: string,
  signal: AbortSignal,
  work: (client: Client) => Promise<unknown>,
): Promise<void> {
  const pg = await import("pg")
  signal.throwIfAborted()
  const client = new pg.Client(url)
  // The running query rejects with the same error; with no listener it would also end the process.
  client.on("error", () => {})
  const onAbort = addAbortListener(signal, () => client.connection.stream.destroy())
  try {
    await work(client)
  } finally {
    await client.end()
    onAbort[Symbol.dispose]()
  }
}

/** Proves that the branch answers, then runs the caller's SQL, so that no item is timed on a cold one. */
export async function warmUp(
  { databaseUrl, warmupUrl = databaseUrl }: Branch,
  { settings: { warmupSql }, stopwatch, signal }: BranchRequest,
): Promise<void> {
  await withClient(databaseUrl, signal, async (client) => {
    await stopwatch.time("computeConnectMs", () => client.connect())
    await stopwatch.time("baseProbeMs", () => client.query("select 1"))
  })
  if (!warmupSql?.trim()) return
  await withClient(warmupUrl, signal, async (client) => {
    await client.connect()
    const { Query } = await import("pg")
    const run = (): Promise<unknown> =>
      new Promise((resolve, reject) => {
        // With a listener for rows and no callback, pg keeps none: a warm-up may read whole tables.
        const query = client.query(new Query(warmupSql))
        query
          .on("row", () => {})
          .on("end", resolve)
          .on("error", reject)
      })
    await stopwatch.time("warmupMs", run).catch((error: unknown) => {
      throw new LeaseError("warmup_failed", `warmupSql failed: ${errorMessage(error)}`)
    })
  })
}
