import { errorMessage } from "@bitfab/core"
import { type Dialect, PostgresDialect, type PostgresPoolClient } from "kysely"
import pg from "pg"
import { storableParameter } from "./columns"
import { parseDatabaseUrl } from "./database-url"
import { ConnectionError, DiskFullError } from "./failures"

const MAX_CONNECTIONS = 10
const CONNECT_TIMEOUT_MS = 10_000
/** A host that vanishes closes nothing, so silence is the only sign of it. */
const QUERY_TIMEOUT_MS = 120_000
/**
 * By SQLSTATE: a broken connection (08), no room (53), a shutdown (57P), a session ended for
 * idling (25P03), and a primary that has become a standby (25006).
 */
const LOST_CONNECTION = /^(08|53|57P|25P03|25006)/
const DISK_FULL = "53100"
const SESSION_SETTINGS = [
  // Compiling a query takes longer than any of ours runs.
  "set jit = off",
  // Frees the locks of a server whose host has gone.
  "set idle_in_transaction_session_timeout = '60s'",
].join(";")

const types = new pg.TypeOverrides()
// Counts, sums and microseconds are all far below 2^53.
types.setTypeParser(pg.types.builtins.INT8, Number)
types.setTypeParser(pg.types.builtins.NUMERIC, Number)

function lost(error: unknown): never {
  if (error instanceof pg.DatabaseError && error.code === DISK_FULL) {
    throw new DiskFullError(error.message)
  }
  // When every address of a name refuses, Node gathers the causes under an empty message.
  const cause = error instanceof AggregateError ? error.errors[0] : error
  throw new ConnectionError(errorMessage(cause), { cause })
}

/** Sends storable parameters, and keeps a client that has failed from going back to the pool. */
function guard(client: pg.PoolClient): PostgresPoolClient {
  let failure: unknown
  async function query(text: string, parameters: unknown[]): Promise<pg.QueryResult> {
    if (failure) lost(failure)
    return client.query(text, parameters.map(storableParameter)).catch((error: unknown) => {
      if (error instanceof pg.DatabaseError && !LOST_CONNECTION.test(error.code ?? "")) throw error
      failure = error
      return lost(error)
    })
  }
  return {
    // Its other form takes a cursor, which Kysely only uses when given one.
    query: query as unknown as PostgresPoolClient["query"],
    release: () => client.release(failure !== undefined),
  }
}

export function postgresDialect(databaseUrl: string, { noQueryTimeout = false } = {}): Dialect {
  const pool = new pg.Pool({
    connectionString: parseDatabaseUrl(databaseUrl).href,
    fallback_application_name: "bitfab",
    max: MAX_CONNECTIONS,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    query_timeout: noQueryTimeout ? undefined : QUERY_TIMEOUT_MS,
    keepAlive: true,
    types,
    async onConnect(client) {
      // An unheard error event would end the process. The client's next query reports it instead.
      client.on("error", () => {})
      await client.query(SESSION_SETTINGS)
    },
  })
  // The pool has already dropped the idle client that this is about.
  pool.on("error", () => {})
  // It throws at once, and does not reject, if it cannot read a certificate's file.
  const connect = async (): Promise<pg.PoolClient> => pool.connect()
  return new PostgresDialect({
    pool: { connect: () => connect().then(guard, lost), end: () => pool.end() },
  })
}
