import { errorMessage } from "@bitfab/core"
import { readEnv } from "@bitfab/core/integration"
import { isUnavailable } from "./db/failures"

const LEVELS = ["debug", "info", "warn", "error"] as const
type Level = (typeof LEVELS)[number]

const MAX_MESSAGE_CHARS = 300
const OUTAGE_LOG_INTERVAL_MS = 10_000
let outageLoggedAt = 0

/** The rank of the lowest level that is written. Throws if the setting is malformed. */
export function readLogLevel(): number {
  const setting = readEnv("BITFAB_LOG_LEVEL")?.toLowerCase() ?? "info"
  const rank = LEVELS.indexOf(setting as Level)
  if (rank === -1) throw new Error(`BITFAB_LOG_LEVEL must be one of ${LEVELS.join(", ")}.`)
  return rank
}

/** Writes one JSON line to stderr. Callers pass ids and counts, never payloads or keys. */
export function log(level: Level, message: string, fields: object = {}): void {
  if (LEVELS.indexOf(level) < readLogLevel()) return
  const line = JSON.stringify({ time: new Date().toISOString(), level, message, ...fields })
  process.stderr.write(`${line}\n`)
}

/** Databases and parsers quote the value that they refused, so whatever is quoted is left out. */
function withoutQuotations(message: string): string {
  return message.replace(/["'`](.*["'`]|.*)/s, '"…"').slice(0, MAX_MESSAGE_CHARS)
}

function describe(error: unknown): object {
  const message = withoutQuotations(errorMessage(error))
  if (!(error instanceof Error)) return { error: message }
  const { code, table, column, constraint } = error as Error & Record<string, unknown>
  // A stack opens with the message, which may itself have lines that look like frames.
  const frames = error.stack?.replace(error.message, "").match(/(?<=^ +at ).*/gm)
  return { error: `${error.name}: ${message}`, code, table, column, constraint, stack: frames }
}

export function logFailure(message: string, error: unknown, fields: object = {}): void {
  if (!isUnavailable(error)) {
    log("error", message, { ...fields, ...describe(error) })
  } else if (Date.now() - outageLoggedAt > OUTAGE_LOG_INTERVAL_MS) {
    // An outage fails every request and background task, so it is logged once for all of them.
    outageLoggedAt = Date.now()
    log("error", "the database is unavailable", { error: errorMessage(error) })
  }
}
