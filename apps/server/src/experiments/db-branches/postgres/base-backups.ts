import { existsSync } from "node:fs"
import { readdir, readFile, realpath, stat } from "node:fs/promises"
import { join, sep } from "node:path"
import type { Timestamp } from "../../../base/db/columns"
import { toInstant } from "../snapshot-instant"
import { execute, type Installation } from "./installation"

export interface BaseBackup {
  path: string
  /** By this time it had begun, so every later commit is in the WAL that follows `startLsn`. */
  begunBy: Timestamp
  startLsn: string
  startSegment: string
  /** The source's limits, which recovery and the app both rely on, as settings. */
  limits: Record<string, string>
}

function capture(text: string, pattern: RegExp): string {
  const value = text.match(pattern)?.[1]
  if (value === undefined) throw new Error(`A base backup is damaged: nothing matches ${pattern}.`)
  return value
}

/**
 * PostgreSQL notes the checkpoint that begins a backup only to the second, so two seconds later is
 * sure to be past it. The label is written after that checkpoint too, and its file's time is
 * sharper, unless a copy has rounded it.
 */
function begunBy(checkpointMs: number, labelMs: number): Timestamp {
  const isSharp = labelMs > checkpointMs && labelMs % 1000 !== 0
  const timeMs = Math.min(checkpointMs + 2000, isSharp ? Math.ceil(labelMs) : Infinity)
  return toInstant(new Date(timeMs).toISOString())
}

async function readBackup(path: string, { program, runAs }: Installation): Promise<BaseBackup> {
  const labelFile = join(path, "backup_label")
  const label = await readFile(labelFile, "utf8")
  // The label has a time too, but in the source's zone, under a name such as "IST" that is ambiguous.
  const { stdout: control } = await execute(program("pg_controldata"), ["-D", path], runAs)
  const field = (name: string): string => capture(control, new RegExp(`^${name}: +(.+)`, "m"))
  const checkpointMs = Date.parse(`${field("Time of latest checkpoint")} UTC`)
  return {
    path,
    begunBy: begunBy(checkpointMs, (await stat(labelFile)).mtimeMs),
    startLsn: capture(label, /^START WAL LOCATION: (\S+)/m),
    startSegment: capture(label, /^START WAL LOCATION: .*\(file (\w+)\)/m),
    limits: {
      max_connections: field("max_connections setting"),
      max_prepared_transactions: field("max_prepared_xacts setting"),
      max_locks_per_transaction: field("max_locks_per_xact setting"),
    },
  }
}

/** pg_basebackup writes the control file last, so one that is still running is passed over. */
async function isUsable(path: string, majorVersion: number): Promise<boolean> {
  const files = ["backup_label", "PG_VERSION", "global/pg_control"]
  if (!files.every((file) => existsSync(join(path, file)))) return false
  return Number(await readFile(join(path, "PG_VERSION"), "utf8")) === majorVersion
}

/** The backup that `folder` is, or those directly in it. The newest comes first. */
export async function listBaseBackups(
  folder: string,
  installation: Installation,
): Promise<BaseBackup[]> {
  const { majorVersion } = installation
  const backups: BaseBackup[] = []
  for (const name of [".", ...(await readdir(folder))]) {
    const path = join(folder, name)
    if (await isUsable(path, majorVersion)) backups.push(await readBackup(path, installation))
  }
  if (backups.length === 0) {
    throw new Error(
      `BITFAB_BRANCH_BACKUP_DIR holds no finished base backup of PostgreSQL ${majorVersion}. Take one with pg_basebackup --format=plain, or point BITFAB_BRANCH_BIN_DIR at the version that made yours.`,
    )
  }
  return backups.sort((a, b) => b.begunBy.localeCompare(a.begunBy))
}

/** A backup's link to a tablespace may lead to the source's live files, which are newer than it. */
export async function requireOwnTablespaces({ path }: BaseBackup, folder: string): Promise<void> {
  const links = join(path, "pg_tblspc")
  const targets = await Promise.all((await readdir(links)).map((id) => realpath(join(links, id))))
  const roots = [await realpath(folder), await realpath(path)]
  const isOwn = (target: string): boolean => roots.some((root) => target.startsWith(root + sep))
  const map = await stat(join(path, "tablespace_map")).catch(() => undefined)
  if (targets.every(isOwn) && !map?.size) return
  throw new Error(
    `The base backup ${path} has a tablespace outside BITFAB_BRANCH_BACKUP_DIR. Take it with pg_basebackup --format=plain and a --tablespace-mapping into that folder.`,
  )
}
