import { spawn } from "node:child_process"
import { once } from "node:events"
import { readdir } from "node:fs/promises"
import { createInterface } from "node:readline"
import { text } from "node:stream/consumers"
import { type BranchRequest, LeaseError } from "../provider"
import type { BaseBackup } from "./base-backups"
import type { Installation } from "./installation"

const SEGMENT = /^[0-9A-F]{24}$/
const TIMELINE_DIGITS = 8
const RECORD_HEADER_BYTES = 24n
const TRANSACTION_END = /desc: (?:COMMIT|ABORT)\S* (?:\d+: )?(\d{4}-\d\d-\d\d) ([\d:.]+)/
/** A tablespace inside the data folder has an empty path. */
const TABLESPACE_CREATED = /desc: CREATE \d+ "(?!"$)/

interface Dump {
  /** The first record that matched. */
  found: string | undefined
  /** Why pg_waldump could not read on, if it could not. */
  fault: string
}

async function findRecord(
  { program, runAs }: Installation,
  args: string[],
  matches: (record: string) => boolean,
  signal: AbortSignal,
): Promise<Dump> {
  const dump = spawn(program("pg_waldump"), args, { ...runAs, signal })
  const firstMatch = async (): Promise<string | undefined> => {
    for await (const record of createInterface(dump.stdout)) {
      if (!matches(record)) continue
      dump.kill()
      dump.stdout.destroy()
      return record
    }
    return undefined
  }
  const [found, errors, [code]] = await Promise.all([
    firstMatch(),
    text(dump.stderr),
    once(dump, "close"),
  ])
  return { found, fault: code === 0 ? "" : errors.trim() || "pg_waldump was stopped." }
}

/** Those of the backup's own timeline: a later one is another history, which the trace may not have seen. */
async function segmentsSince(archive: string, { startSegment }: BaseBackup): Promise<string[]> {
  const timeline = startSegment.slice(0, TIMELINE_DIGITS)
  const names = await readdir(archive)
  return names
    .filter((name) => SEGMENT.test(name) && name.startsWith(timeline) && name >= startSegment)
    .sort()
}

/** A position just past a record's header. pg_waldump misreads an end at the start of a page's first. */
function insideRecord(record: string): string {
  const [, high, low = ""] = record.match(/lsn: (\w+)\/(\w+)/) ?? []
  const position = BigInt(`0x${high}${low.padStart(8, "0")}`) + RECORD_HEADER_BYTES
  return `${(position >> 32n).toString(16)}/${BigInt.asUintN(32, position).toString(16)}`
}

function notArchived(instant: string, fault: string): LeaseError {
  return new LeaseError(
    "snapshot_too_new",
    `The WAL archive shows no commit after ${instant}, so it may lack changes that the trace saw. On the source, run: psql -c "select pg_current_xact_id()" -c "select pg_switch_wal()". After a failover, or a gap in the archive, take a new base backup. ${fault}`.trim(),
  )
}

/**
 * Reads the WAL that recovery would replay, before anything is copied. Only a transaction that
 * ended after the instant proves that the archive holds all that came before it.
 */
export async function checkArchive(
  installation: Installation,
  archive: string,
  backup: BaseBackup,
  { instant, signal }: BranchRequest,
): Promise<void> {
  const segments = await segmentsSince(archive, backup)
  const [first] = segments
  if (first !== backup.startSegment) {
    throw new Error(
      `BITFAB_BRANCH_ARCHIVE_DIR lacks ${backup.startSegment}, with which the base backup ${backup.path} begins. It must hold every WAL file from there on, uncompressed.`,
    )
  }
  const range = [`--path=${archive}`, `--start=${backup.startLsn}`]
  const files = [first, ...segments.slice(-1)]
  const endsLater = (record: string): boolean => {
    const [, day, time] = record.match(TRANSACTION_END) ?? []
    return day !== undefined && `${day}T${time}Z` > instant
  }
  const stopArgs = ["--rmgr=Transaction", ...range, ...files]
  const stop = await findRecord(installation, stopArgs, endsLater, signal)
  if (!stop.found) throw notArchived(instant, stop.fault)

  // Recovery would repeat a CREATE TABLESPACE at its own path, and so write into the source's files.
  const end = `--end=${insideRecord(stop.found)}`
  const timeline = `--timeline=${Number.parseInt(first.slice(0, TIMELINE_DIGITS), 16)}`
  const { found, fault } = await findRecord(
    installation,
    ["--rmgr=Tablespace", ...range, end, timeline],
    (record) => TABLESPACE_CREATED.test(record),
    signal,
  )
  if (found) {
    throw new Error(
      `A tablespace was created after the base backup ${backup.path}, and a branch would share its files with the source. Take a new base backup, and replay traces recorded after it.`,
    )
  }
  if (fault) throw new Error(fault)
}
