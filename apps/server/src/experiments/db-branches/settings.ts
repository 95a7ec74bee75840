import { tmpdir } from "node:os"
import { resolve } from "node:path"
import { z } from "zod"
import { readSettings, serviceUrl, wholeNumber } from "../../base/lib/read-settings"

const PREFIX = "BITFAB_BRANCH_"

const required = (what: string): z.ZodString =>
  z.string(`must name ${what}`).regex(/^.+$/, "must be one line")
const folder = (what: string): z.ZodType<string> =>
  required(what).transform((path) => resolve(path))
const NEON_ID = /^[a-z0-9-]{1,60}$/

const common = {
  PROVIDER: z.enum(["postgres", "neon"], "must be postgres or neon"),
  DATABASE: required("the app's database"),
  ROLE: required("the role that the app connects as"),
  ORG: z.string().optional(),
  ENV_KEY: z.string().default("DATABASE_URL"),
  LEASE_SECONDS: wholeNumber(1, 86_400, 1800),
  MAX_LEASES: wholeNumber(1, 200, 8),
}

const postgres = {
  ...common,
  BACKUP_DIR: folder("a base backup, or a folder of them"),
  ARCHIVE_DIR: folder("the folder of archived WAL"),
  WORK_DIR: folder("a folder").default(tmpdir),
  BIN_DIR: folder("a folder").optional(),
  OS_USER: z.string().optional(),
}

const neon = {
  ...common,
  NEON_API_KEY: z.string("is required").regex(/^[!-~]+$/, "holds characters that no key has"),
  NEON_PROJECT_ID: required("the Neon project").regex(NEON_ID, "must be a project's id"),
  NEON_PARENT_ID: z.string().regex(NEON_ID, "must be a branch's id").optional(),
  NEON_API_URL: serviceUrl(`${PREFIX}NEON_API_KEY`).default("https://console.neon.tech/api/v2"),
}

export type PostgresSettings = z.output<z.ZodObject<typeof postgres>>
export type NeonSettings = z.output<z.ZodObject<typeof neon>>
export type BranchSettings = PostgresSettings | NeonSettings

export function badSetting(name: string, fault: string): Error {
  return new Error(`Database branches cannot start: ${PREFIX}${name} ${fault}.`)
}

/** Undefined when no `BITFAB_BRANCH_*` variable is set. Throws when those that are set do not work. */
export function readBranchSettings(
  env: Record<string, string | undefined>,
): BranchSettings | undefined {
  const provider = env[`${PREFIX}PROVIDER`]?.trim()
  if (provider === "neon") return readSettings(env, PREFIX, neon, badSetting)
  if (provider === "postgres") return readSettings(env, PREFIX, postgres, badSetting)
  // Any other provider is refused here, unless nothing at all is set.
  return readSettings(env, PREFIX, { ...postgres, ...neon }, badSetting)
}
