import { execFile } from "node:child_process"
import { randomUUID } from "node:crypto"
import { closeSync, existsSync, fsyncSync, openSync, renameSync, rmSync, statSync } from "node:fs"
import { dirname, resolve } from "node:path"
import { promisify } from "node:util"
import { errorMessage } from "@bitfab/core"
import { parseDatabaseUrl } from "../base/db/database-url"
import { describeDatabase } from "../base/db/open-database"
import { type DatabaseFlags, databaseOptions, requireDatabaseFile } from "./administer"

/** Copies the database as it was at one instant. It is not migrated first, and writers never wait. */
async function copySqlite(dataDir: string, file: string): Promise<void> {
  requireDatabaseFile(dataDir)
  const sqlite = (await import("../base/db/sqlite")).openForReading(dataDir)
  try {
    sqlite.prepare("vacuum into ?").run(file)
  } finally {
    sqlite.close()
  }
}

async function dumpPostgres(databaseUrl: string, file: string): Promise<void> {
  // Any user can read a program's arguments, so the password goes in its environment.
  const url = parseDatabaseUrl(databaseUrl)
  const password = url.searchParams.get("password") ?? decodeURIComponent(url.password)
  url.password = ""
  url.search = url.search.replace(/(?<=[?&])password=[^&]*&?/, "")
  const args = ["--format=custom", "--no-password", `--file=${file}`, `--dbname=${url}`]
  const env = password ? { ...process.env, PGPASSWORD: password } : process.env
  await promisify(execFile)("pg_dump", args, { env }).catch((error) => {
    throw new Error(
      error.code === "ENOENT"
        ? "pg_dump is not on PATH. Install the PostgreSQL client programs, of the server's version or later."
        : error.stderr.trim() || "pg_dump was stopped.",
    )
  })
}

/** Writes under another name, so that `file` is whole if it exists at all. */
async function writeNewFile(file: string, write: (draft: string) => Promise<void>): Promise<void> {
  const draft = `${file}.${randomUUID().slice(0, 8)}.partial`
  const descriptor = openSync(draft, "wx", 0o600)
  try {
    await write(draft)
    fsyncSync(descriptor)
    // Claims the name, since a rename would replace a file that has appeared meanwhile.
    closeSync(openSync(file, "wx", 0o600))
    renameSync(draft, file)
  } finally {
    closeSync(descriptor)
    rmSync(draft, { force: true })
  }
}

export async function backup(given: string, flags: DatabaseFlags): Promise<void> {
  const file = resolve(given)
  const database = databaseOptions(flags)
  const source = describeDatabase(database)
  if (existsSync(file)) throw new Error(`${file} exists. Name a new file: none is overwritten.`)
  if (!existsSync(dirname(file))) throw new Error(`There is no folder ${dirname(file)}.`)
  const { dataDir, databaseUrl } = database
  await writeNewFile(file, (draft) =>
    databaseUrl === undefined ? copySqlite(dataDir, draft) : dumpPostgres(databaseUrl, draft),
  ).catch((error: unknown) => {
    throw new Error(`No backup was written. ${errorMessage(error)}`)
  })
  console.log(
    `Backed up ${source} to ${file} (${statSync(file).size.toLocaleString("en-US")} bytes).`,
  )
}
