import type { Kysely } from "kysely"
import type { OrganizationTables } from "../../access/organizations/tables"
import type { StoredFunctionTables } from "../../edge/stored-functions/tables"
import type { DbBranchTables } from "../../experiments/db-branches/tables"
import type { ExperimentTables } from "../../experiments/tables"
import type { JobTables } from "../../jobs/tables"
import type { DatasetTables } from "../../scoring/datasets/tables"
import type { GraderTables } from "../../scoring/graders/tables"
import type { ScenarioTables } from "../../scoring/scenarios/tables"
import type { ScoringTables } from "../../scoring/verdicts/tables"
import type { TraceTables } from "../../traces/tables"

export type Tables = OrganizationTables &
  TraceTables &
  ScoringTables &
  ScenarioTables &
  DatasetTables &
  GraderTables &
  ExperimentTables &
  JobTables &
  DbBranchTables &
  StoredFunctionTables

export type Database = Kysely<Tables>
