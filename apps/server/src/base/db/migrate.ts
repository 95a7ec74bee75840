import { type Migration, Migrator, sql } from "kysely"
import type { Database } from "./database"
import { isPostgres } from "./dialect"
import { up as organizations } from "./migrations/001-organizations"
import { up as traces } from "./migrations/002-traces"
import { up as scoring } from "./migrations/003-scoring"
import { up as experiments } from "./migrations/004-experiments"
import { up as scenarios } from "./migrations/005-scenarios"
import { up as storedFunctions } from "./migrations/006-stored-functions"
import { up as dbBranches } from "./migrations/007-db-branches"
import { up as eraseDeletedMisses } from "./migrations/008-erase-deleted-misses"
import { up as teams } from "./migrations/009-teams"
import { up as exactSearch } from "./migrations/010-exact-search"
import { up as experimentResults } from "./migrations/011-experiment-results"
import { up as rulings } from "./migrations/012-rulings"
import { up as againstBase } from "./migrations/013-against-base"
import { up as judgeModels } from "./migrations/014-judge-models"
import { up as sharedPieces } from "./migrations/015-shared-pieces"
import { up as rules } from "./migrations/016-rules"
import { up as conversations } from "./migrations/017-conversations"
import { up as deletedRuns } from "./migrations/018-deleted-runs"

const migrations: Record<string, Migration> = {
  "001-organizations": { up: organizations },
  "002-traces": { up: traces },
  "003-scoring": { up: scoring },
  "004-experiments": { up: experiments },
  "005-scenarios": { up: scenarios },
  "006-stored-functions": { up: storedFunctions },
  "007-db-branches": { up: dbBranches },
  "008-erase-deleted-misses": { up: eraseDeletedMisses },
  "009-teams": { up: teams },
  "010-exact-search": { up: exactSearch },
  "011-experiment-results": { up: experimentResults },
  "012-rulings": { up: rulings },
  "013-against-base": { up: againstBase },
  "014-judge-models": { up: judgeModels },
  "015-shared-pieces": { up: sharedPieces },
  "016-rules": { up: rules },
  "017-conversations": { up: conversations },
  "018-deleted-runs": { up: deletedRuns },
}

/** Unless it is told the schema, the migrator takes any other schema's table for its own. */
async function currentSchema(db: Database): Promise<string | undefined> {
  if (!isPostgres(db)) return undefined
  const { rows } = await sql<{ name: string | null }>`select current_schema() as name`.execute(db)
  return rows[0]?.name ?? undefined
}

/** All or nothing, and safe when several servers start at once. */
export async function migrate(db: Database): Promise<void> {
  const migrator = new Migrator({
    db,
    provider: { getMigrations: async () => migrations },
    migrationTableSchema: await currentSchema(db),
  })
  const { error } = await migrator.migrateToLatest()
  if (!error) return
  const unknown = String(error).match(/previously executed migration (\S+) is missing/)?.[1]
  if (!unknown) throw error
  throw new Error(
    `a newer release of Bitfab, or another program, has migrated it ("${unknown}"). Run that release, or restore a backup from before the upgrade.`,
  )
}
