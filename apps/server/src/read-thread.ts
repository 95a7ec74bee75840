// The entry point of a read thread, which answers slow routes on connections of its own.

import { Tinypool } from "tinypool"
import { createServices } from "./app/create-services"
import { handlers } from "./app/handlers"
import type { ReadAnswer, ReadTask, ThreadSettings } from "./app/read-threads/messages"
import type { Database } from "./base/db/database"
import { connect } from "./base/db/open-database"
import { inSnapshot } from "./base/db/snapshot"
import { toHttpError } from "./base/http/errors"
import type { Handler } from "./base/http/handlers"
import { stringifyExactly } from "./base/lib/exact-json"

const { env, ...database } = Tinypool.workerData as ThreadSettings
const services = createServices(env)
/** Each read in progress needs a connection to itself, to hold its snapshot. */
const idle: Database[] = []

export default async function read({ route, input, ...asker }: ReadTask): Promise<ReadAnswer> {
  const handle = handlers[route] as Handler
  let connection = idle.pop()
  try {
    connection ??= await connect(database, "reading")
    const output = await inSnapshot(connection, (db) =>
      handle({ ...services, ...asker, db }, input),
    )
    return { body: stringifyExactly(output) }
  } catch (error) {
    // An error that crosses threads loses its class and its fields.
    const { status, message, headers } = toHttpError(error, route)
    return { status, message, headers }
  } finally {
    if (connection) idle.push(connection)
  }
}
