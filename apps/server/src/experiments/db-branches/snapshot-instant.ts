import { z } from "zod"
import { now, type Timestamp } from "../../base/db/columns"
import type { TraceRow } from "../../base/db/tables/traces"
import { LeaseError } from "./provider"

const MAX_CLOCK_SKEW_MS = 60_000
const isoTime = z.iso.datetime({ offset: true })

/** In UTC with six decimals. A `Date` alone would drop a commit made in the same millisecond. */
export function toInstant(time: string): Timestamp {
  const fraction = time.match(/\.(\d+)/)?.[1] ?? ""
  return new Date(time).toISOString().replace(/\d{3}Z$/, `${fraction.padEnd(6, "0").slice(0, 6)}Z`)
}

/** The moment at which a trace saw the app's database. Throws when it has none. */
export function snapshotInstant(
  { ingestionType }: Pick<TraceRow, "ingestionType">,
  time: string | undefined,
): Timestamp {
  if (ingestionType === "seeded" || ingestionType === "imported") {
    throw new LeaseError(
      `${ingestionType}_trace`,
      `The trace was ${ingestionType}, so it has no moment to restore. Replay it without dbBranch.`,
    )
  }
  const { data } = isoTime.safeParse(time)
  if (!data) {
    throw new LeaseError(
      "no_snapshot_ref",
      "The trace names no moment to restore. Record it again, or replay it without dbBranch.",
    )
  }
  const instant = toInstant(data)
  if (instant > now(MAX_CLOCK_SKEW_MS)) {
    throw new LeaseError(
      "snapshot_too_new",
      `The trace is dated ${instant}, which is in the future. Set the clock of the machine that recorded it.`,
    )
  }
  return instant
}
