import { execFile, execFileSync } from "node:child_process"
import { chownSync, existsSync, readdirSync, realpathSync, writeFileSync } from "node:fs"
import { dirname, join } from "node:path"
import { promisify } from "node:util"
import which from "which"
import { freePort } from "../../server/src/base/lib/free-port"
import { temporaryFolder } from "./temporary-folder"

const DEBIAN_VERSIONS = "/usr/lib/postgresql"
const PASSWORD = "a-password-for-tests-only"

export interface PostgresCluster {
  /** The superuser's URL for the database `postgres`, with its password. */
  url: string
  port: number
  /** A folder that the cluster may write to. It holds `dataDir`, and is removed with the cluster. */
  folder: string
  dataDir: string
  /** Where `initdb`, `pg_ctl` and the other programs are. */
  binDir: string
  /** Runs one of those programs as the cluster's own user, and returns its stdout. */
  run(program: string, args: string[]): Promise<string>
  /** "immediate" is a crash: the next start recovers from the write-ahead log. */
  stop(mode?: "fast" | "immediate"): Promise<void>
  /** Starts it again after `stop`, on the same port. */
  start(): Promise<void>
  /** Stops it and deletes its folder. */
  remove(): Promise<void>
}

type Settings = Record<string, string | number>

function findBinDir(): string {
  const versions = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS) : []
  const installed = versions
    .sort((a, b) => Number(b) - Number(a))
    .map((version) => join(DEBIAN_VERSIONS, version, "bin", "initdb"))
  const initdb = which.sync("initdb", { nothrow: true }) ?? installed.find(existsSync)
  if (initdb) return dirname(realpathSync(initdb))
  throw new Error("PostgreSQL was not found. Install its server, or put its initdb on PATH.")
}

/** PostgreSQL refuses to run as root. */
function unprivilegedUser(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined
  const id = (flag: string): number => Number(execFileSync("id", [flag, "nobody"]))
  return { uid: id("-u"), gid: id("-g") }
}

/**
 * A new cluster in a temporary folder, on a free loopback port. `settings` go into its
 * configuration. As a function it gets the cluster's folder, for settings that name a path.
 */
export async function startPostgres(
  settings: Settings | ((folder: string) => Settings) = {},
): Promise<PostgresCluster> {
  const binDir = findBinDir()
  const user = unprivilegedUser()
  const { path: folder, remove } = temporaryFolder()
  if (user) chownSync(folder, user.uid, user.gid)
  const dataDir = join(folder, "data")
  const run = async (program: string, args: string[]): Promise<string> => {
    const options = { ...user, cwd: folder, env: { PATH: process.env.PATH } }
    return (await promisify(execFile)(join(binDir, program), args, options)).stdout
  }

  const passwordFile = join(folder, "password")
  writeFileSync(passwordFile, PASSWORD)
  const access = ["--username=postgres", "--auth=scram-sha-256", `--pwfile=${passwordFile}`]
  await run("initdb", [dataDir, ...access, "--encoding=UTF8", "--no-locale", "--no-sync"])
  const port = await freePort()
  const lines = Object.entries({
    port,
    listen_addresses: "127.0.0.1",
    unix_socket_directories: "",
    ...(typeof settings === "function" ? settings(folder) : settings),
  }).map(([name, value]) => `${name} = '${String(value).replaceAll("'", "''")}'\n`)
  writeFileSync(join(dataDir, "postgresql.conf"), lines.join(""), { flag: "a" })

  const cluster: PostgresCluster = {
    url: `postgres://postgres:${PASSWORD}@127.0.0.1:${port}/postgres`,
    port,
    folder,
    dataDir,
    binDir,
    run,
    async start() {
      await run("pg_ctl", ["start", "-D", dataDir, "--log", join(folder, "log")])
    },
    async stop(mode = "fast") {
      await run("pg_ctl", ["stop", "-D", dataDir, "--mode", mode])
    },
    async remove() {
      if (existsSync(join(dataDir, "postmaster.pid"))) await cluster.stop("immediate")
      remove()
    },
  }
  await cluster.start()
  return cluster
}

/** Runs SQL on a connection of its own, and returns the rows. */
export async function queryPostgres(
  url: string,
  text: string,
  values?: unknown[],
): Promise<Record<string, unknown>[]> {
  const { Client } = await import("pg")
  const client = new Client(url)
  await client.connect()
  try {
    return (await client.query(text, values)).rows
  } finally {
    await client.end()
  }
}
