import { randomBytes } from "node:crypto"
import { escapeIdentifier, escapeLiteral } from "pg"
import { freePort } from "../../../base/lib/free-port"
import type { Branch } from "../provider"
import type { PostgresSettings } from "../settings"
import type { BaseBackup } from "./base-backups"
import type { Installation } from "./installation"
import { ARCHIVE_VARIABLE, instanceFiles } from "./instance-config"
import { ProgramError, type Workspace } from "./workspace"

const DATA = "data"
const PORT_TRIES = 3

interface Login {
  role: string
  password: string
}

function newLogin(role: string): Login {
  return { role, password: randomBytes(24).toString("hex") }
}

/** One statement a line, which is how single-user mode reads them. */
function accessSql(app: Login, warmup: Login): string {
  const name = escapeLiteral(app.role)
  return `update pg_authid set rolpassword = null
alter role ${escapeIdentifier(app.role)} login password '${app.password}' valid until 'infinity'
create role ${warmup.role} login bypassrls password '${warmup.password}' in role pg_read_all_data, pg_write_all_data
select count(*) = 0 as confined from pg_roles where pg_has_role(${name}, oid, 'member') and (rolsuper or rolcreaterole or rolname ~ '^pg_.*_server_(files|program)$')
`
}

async function listen(workspace: Workspace, postgres: string, tries: number): Promise<number> {
  const port = await freePort()
  try {
    const until = "ready to accept connections"
    await workspace.run(postgres, ["-D", DATA, "-p", String(port)], { until })
    return port
  } catch (error) {
    const portWasTaken = error instanceof ProgramError && error.output.includes("could not bind")
    if (portWasTaken && tries > 1) return listen(workspace, postgres, tries - 1)
    throw error
  }
}

/** Fills the workspace with a copy of the backup that is set to recover up to the instant. */
export async function copyBackup(
  workspace: Workspace,
  backup: BaseBackup,
  instant: string,
): Promise<void> {
  await workspace.create()
  // Links are followed, so that nothing in the copy leads back to the backup.
  await workspace.run("cp", ["-RL", backup.path, DATA])
  await workspace.run("chmod", ["-R", "u+rwX,go-rwx", DATA])
  for (const [name, text] of Object.entries(await instanceFiles(backup, instant))) {
    await workspace.write(`${DATA}/${name}`, text)
  }
}

/**
 * Recovers the copy and serves it. Recovery runs in single-user mode, which needs no login and
 * opens no port, so nobody can connect before the source's passwords are gone.
 */
export async function startInstance(
  workspace: Workspace,
  { program }: Installation,
  { ROLE, DATABASE, ARCHIVE_DIR }: PostgresSettings,
): Promise<Omit<Branch, "neonBranchId">> {
  const postgres = program("postgres")
  const app = newLogin(ROLE)
  const warmup = newLogin(`bitfab_warmup_${randomBytes(4).toString("hex")}`)
  const args = ["--single", "-D", DATA, "-c", "exit_on_error=on", "-c", "search_path=pg_catalog"]
  const output = await workspace.run(postgres, [...args, "--", DATABASE], {
    input: accessSql(app, warmup),
    env: { [ARCHIVE_VARIABLE]: ARCHIVE_DIR },
  })
  const port = await listen(workspace, postgres, PORT_TRIES)
  const url = ({ role, password }: Login): string =>
    `postgresql://${encodeURIComponent(role)}:${password}@127.0.0.1:${port}/${encodeURIComponent(DATABASE)}?sslmode=disable`
  // Warm-up SQL comes from any holder of a key. A superuser's could run programs on this machine.
  const isConfined = output.includes('confined = "t"')
  return { databaseUrl: url(app), warmupUrl: url(isConfined ? app : warmup) }
}
