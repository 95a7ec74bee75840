import type { Timestamp } from "../base/db/columns"

const RFC_3339 = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d{1,3}(\d*))?(Z|[+-]\d\d:?\d\d)?$/i

/** Null for anything but a time from 1970 on. One without a zone is read as UTC. */
export function parseMicroseconds(value: unknown): number | null {
  const match = typeof value === "string" && RFC_3339.exec(value)
  if (!match) return null
  const [text, belowMs = "", zone] = match
  const us =
    Date.parse(zone ? text : `${text}Z`) * 1000 + Number(belowMs.padEnd(3, "0").slice(0, 3))
  return Number.isSafeInteger(us) && us >= 0 ? us : null
}

export function formatMicroseconds(us: number): Timestamp {
  const toMs = new Date(Math.floor(us / 1000)).toISOString().slice(0, -1)
  return `${toMs}${String(us % 1000).padStart(3, "0")}Z`
}

export function formatOptionalTime(us: number | null): Timestamp | null {
  return us === null ? null : formatMicroseconds(us)
}

let lastTick = 0

/** The current time. Each call returns a later time than the one before. */
export function tick(): Timestamp {
  lastTick = Math.max(lastTick + 1, Date.now() * 1000)
  return formatMicroseconds(lastTick)
}
