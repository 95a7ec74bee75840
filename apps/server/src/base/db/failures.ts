/** The database could not be reached, or stopped answering. The same work may succeed later. */
export class ConnectionError extends Error {
  override readonly name = "ConnectionError"
}

/** The disk has too little room for the work, which may succeed once room has been made. */
export class DiskFullError extends Error {
  override readonly name = "DiskFullError"
}

/** PostgreSQL's SQLSTATE, SQLite's name for the result, or Node's code. */
export function codeOf(error: unknown): string {
  return error instanceof Error && "code" in error ? String(error.code) : ""
}

export function isDiskFull(error: unknown): boolean {
  return error instanceof DiskFullError || codeOf(error) === "SQLITE_FULL"
}

/** Whether the fault lies with the database's state, and not with the work: lost, locked or full. */
export function isUnavailable(error: unknown): boolean {
  if (error instanceof ConnectionError || isDiskFull(error)) return true
  return /^SQLITE_(BUSY|IOERR)/.test(codeOf(error))
}

/** Whether PostgreSQL undid a transaction for a deadlock or a serialization failure. */
export function isConflict(error: unknown): boolean {
  return ["40P01", "40001"].includes(codeOf(error))
}

/** Whether a value passed one of PostgreSQL's own limits, such as 2,704 bytes for an index entry. */
export function isOverLimit(error: unknown): boolean {
  return codeOf(error) === "54000"
}
