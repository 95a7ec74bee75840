import { execFile } from "node:child_process"
import { access, constants } from "node:fs/promises"
import { join } from "node:path"
import { promisify } from "node:util"
import { badSetting, type PostgresSettings } from "../settings"

/** The first PostgreSQL version with the roles for reading and writing all data, which the warm-up may need. */
const OLDEST_VERSION = 14

export const execute = promisify(execFile)

/** The PostgreSQL programs on this machine, and how to run them. */
export interface Installation {
  majorVersion: number
  program(name: string): string
  /** Options for a child process. None of the server's own variables, and so no key, reaches it. */
  runAs: { uid?: number; gid?: number; cwd: string; env: NodeJS.ProcessEnv }
}

/** Resolves to a program's output, or refuses the setting that it was checking. */
function check(running: Promise<{ stdout: string }>, name: string, fault: string): Promise<string> {
  return running.then(
    ({ stdout }) => stdout.trim(),
    () => Promise.reject(badSetting(name, fault)),
  )
}

async function findUser(name: string | undefined): Promise<{ uid?: number; gid?: number }> {
  const ownId = process.getuid?.()
  if (ownId === undefined) throw badSetting("PROVIDER", "cannot be postgres on Windows")
  const id = async (flag: string, user: string): Promise<number> =>
    Number(await check(execute("id", [flag, "--", user]), "OS_USER", "names no user here"))
  const user = name ? { uid: await id("-u", name), gid: await id("-g", name) } : undefined
  const uid = user?.uid ?? ownId
  if (uid === 0) {
    throw badSetting("OS_USER", "must name an ordinary user, since PostgreSQL never runs as root")
  }
  if (uid === ownId) return {}
  if (ownId !== 0) throw badSetting("OS_USER", "can name another user only if the server is root")
  return { ...user }
}

async function checkFolders(settings: PostgresSettings, { runAs }: Installation): Promise<void> {
  const user = settings.OS_USER ?? "this user"
  for (const name of ["BACKUP_DIR", "ARCHIVE_DIR", "WORK_DIR"] as const) {
    const path = settings[name]
    const test = 'test -d "$0" && test -r "$0" && test -x "$0"'
    const fault = `must be a folder that ${user} can read, which ${path} is not`
    await check(execute("sh", ["-c", test, path], runAs), name, fault)
  }
  await access(settings.WORK_DIR, constants.W_OK).catch(() => {
    throw badSetting("WORK_DIR", `must be writable, which ${settings.WORK_DIR} is not`)
  })
}

/** Throws, naming the setting, when branches could not be made with it. */
export async function findInstallation(settings: PostgresSettings): Promise<Installation> {
  const needsPrograms = "must name the folder that holds postgres, pg_controldata and pg_waldump"
  const binDir =
    settings.BIN_DIR ?? (await check(execute("pg_config", ["--bindir"]), "BIN_DIR", needsPrograms))
  const program = (name: string): string => join(binDir, name)
  // The locale and the zone fix the wording and the times of the output that is read back.
  const env = { PATH: process.env.PATH, LC_ALL: "C", TZ: "UTC" }
  const runAs = { ...(await findUser(settings.OS_USER)), cwd: "/", env }
  const [version] = await Promise.all(
    ["postgres", "pg_controldata", "pg_waldump"].map((name) =>
      check(execute(program(name), ["--version"], runAs), "BIN_DIR", needsPrograms),
    ),
  )
  const majorVersion = Number(version?.match(/\d+/))
  if (!(majorVersion >= OLDEST_VERSION)) {
    throw badSetting("BIN_DIR", `must hold PostgreSQL ${OLDEST_VERSION} or later, not ${version}`)
  }
  const installation = { majorVersion, program, runAs }
  await checkFolders(settings, installation)
  return installation
}
