import { readFile } from "node:fs/promises"
import { join } from "node:path"
import type { BaseBackup } from "./base-backups"

/** The archive's path reaches the shell in this variable, so no character in it needs quoting. */
export const ARCHIVE_VARIABLE = "WAL_ARCHIVE"

/** Of the source's settings, only these are kept: they change what queries answer, and nothing else. */
const KEPT_SETTING =
  /^[ \t]*(timezone|datestyle|intervalstyle|search_path|default_text_search_config|default_transaction_isolation|standard_conforming_strings|extra_float_digits|bytea_output)[ \t=].*/gim

const SETTINGS = {
  listen_addresses: "127.0.0.1",
  unix_socket_directories: "",
  restore_command: `test -f "$${ARCHIVE_VARIABLE}/%f" && cat "$${ARCHIVE_VARIABLE}/%f" > "%p"`,
  recovery_target_timeline: "current",
  recovery_target_action: "promote",
  hot_standby: "off",
  // It neither feeds nor follows anything: the source's subscriptions are in the copied catalog.
  archive_mode: "off",
  max_wal_senders: "0",
  max_logical_replication_workers: "0",
  // The copy holds each tablespace as a folder, where the backup has a link.
  allow_in_place_tablespaces: "on",
  // All that it writes is thrown away, and stays in its folder until then.
  fsync: "off",
  full_page_writes: "off",
  autovacuum: "off",
  dynamic_shared_memory_type: "mmap",
  // A statement that fails may hold the password.
  log_min_error_statement: "panic",
  lc_messages: "C",
}

async function keptSettings({ path }: BaseBackup): Promise<string[]> {
  // Debian keeps postgresql.conf outside the data folder, so a backup may have none.
  const read = (name: string): Promise<string> => readFile(join(path, name), "utf8").catch(() => "")
  const texts = await Promise.all(["postgresql.conf", "postgresql.auto.conf"].map(read))
  return texts.join("\n").match(KEPT_SETTING) ?? []
}

/** The files that replace the source's own in the copy. One with no text is removed. */
export async function instanceFiles(
  backup: BaseBackup,
  instant: string,
): Promise<Record<string, string | undefined>> {
  const target = instant.replace("T", " ").replace("Z", "+00")
  const own = Object.entries({ ...backup.limits, ...SETTINGS, recovery_target_time: target })
  const lines = [
    ...(await keptSettings(backup)),
    ...own.map(([key, value]) => `${key} = '${value}'`),
  ]
  return {
    "postgresql.conf": `${lines.join("\n")}\n`,
    "postgresql.auto.conf": "",
    "pg_hba.conf": "host all all 127.0.0.1/32 scram-sha-256\n",
    "pg_ident.conf": "",
    "recovery.signal": "",
    "standby.signal": undefined,
    "postmaster.pid": undefined,
  }
}
