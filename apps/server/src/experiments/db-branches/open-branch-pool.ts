import { FIRST_ORGANIZATION, listOrganizations } from "../../access/organizations/organizations"
import type { Database } from "../../base/db/database"
import { BranchPool } from "./branch-pool"
import type { BranchProvider } from "./provider"
import { type BranchSettings, badSetting, readBranchSettings } from "./settings"

declare module "../../base/scope" {
  interface Services {
    /** Absent when no provider of database branches is configured. */
    branches?: BranchPool | undefined
  }
}

async function openProvider(settings: BranchSettings): Promise<BranchProvider> {
  if ("NEON_PROJECT_ID" in settings) {
    return (await import("./neon/neon-provider")).neonProvider(settings)
  }
  return (await import("./postgres/postgres-provider")).openPostgresProvider(settings)
}

/** Undefined when no provider is configured. Throws when its settings cannot work. */
export async function openBranchPool(
  db: Database,
  env: Record<string, string | undefined>,
): Promise<BranchPool | undefined> {
  const settings = readBranchSettings(env)
  if (!settings) return undefined
  const existing = (await listOrganizations(db)).map(({ name }) => name)
  const names = existing.length > 0 ? existing : [FIRST_ORGANIZATION]
  if (settings.ORG && !names.includes(settings.ORG)) {
    throw badSetting("ORG", `must name an organization: ${names.join(", ")}`)
  }
  return new BranchPool(db, await openProvider(settings), settings)
}
