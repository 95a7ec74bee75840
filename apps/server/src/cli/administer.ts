import { existsSync } from "node:fs"
import { resolve } from "node:path"
import { listOrganizations } from "../access/organizations/organizations"
import { databaseFile } from "../base/db/data-folder"
import type { Database } from "../base/db/database"
import { type DatabaseOptions, openDatabase } from "../base/db/open-database"
import type { OrganizationScope } from "../base/db/own-rows"
import type { Organization } from "../base/db/tables/access"

export interface DatabaseFlags {
  data: string
  databaseUrl?: string
}

export interface OrganizationFlags extends DatabaseFlags {
  org?: string
}

export function databaseOptions(flags: DatabaseFlags): DatabaseOptions {
  return { dataDir: resolve(flags.data), databaseUrl: flags.databaseUrl }
}

export function requireDatabaseFile(dataDir: string): void {
  if (existsSync(databaseFile(dataDir))) return
  throw new Error(
    `There is no Bitfab database in ${dataDir}. Pass the server's folder as --data or its --database-url, or run \`bitfab serve\` once to create one.`,
  )
}

/** Without `create`, a mistyped folder or URL is an error, and not a new, empty database. */
export async function withDatabase<T>(
  flags: DatabaseFlags & { create?: boolean },
  work: (db: Database) => Promise<T>,
): Promise<T> {
  const options = databaseOptions(flags)
  if (!flags.create && options.databaseUrl === undefined) requireDatabaseFile(options.dataDir)
  const db = await openDatabase({ ...options, mustExist: !flags.create })
  try {
    return await work(db)
  } finally {
    await db.destroy()
  }
}

function chooseOrganization(all: Organization[], name: string | undefined): Organization {
  const [chosen, another] = all.filter((organization) => !name || organization.name === name)
  if (chosen && !another) return chosen
  const names = all.map((organization) => JSON.stringify(organization.name)).join(", ") || "none"
  throw new Error(
    name
      ? `There is no organization "${name}" (there are: ${names}). To create it, use \`keys create --new-org\`.`
      : `Choose an organization with --org (there are: ${names}).`,
  )
}

export function withOrganization<T>(
  flags: OrganizationFlags,
  work: (scope: OrganizationScope, organization: Organization) => Promise<T>,
): Promise<T> {
  return withDatabase(flags, async (db) => {
    const organization = chooseOrganization(await listOrganizations(db), flags.org)
    return work({ db, organizationId: organization.id }, organization)
  })
}

/** Prints tab-separated rows, which read well and suit `cut` and `awk`. */
export function printRows(header: string[], rows: (string | null)[][]): void {
  for (const row of [header, ...rows]) {
    console.log(row.map((cell) => cell?.replace(/\p{Cc}/gu, " ") ?? "-").join("\t"))
  }
}
