import type { Kysely } from "kysely"
import type { ApiKeyRow, Organization, SessionRow } from "./tables/access"
import type { RowOf } from "./tables/column-types"
import type { PieceRow, StoredSpanRow, TracePoolRow } from "./tables/pieces"
import type * as portable from "./tables/portable"
import type { ExperimentResultRow, ExperimentTotalsRow } from "./tables/results"
import type { DeletedRunRow, TraceRow } from "./tables/traces"
import type { JobRow, LeaseRow, LiveUsageRow, OutboxRow } from "./tables/work"

export type PortableTable = keyof typeof portable

export type Tables = {
  [Name in Exclude<PortableTable, "traces" | "spans">]: RowOf<(typeof portable)[Name]>
} & {
  traces: TraceRow
  spans: StoredSpanRow
  pieces: PieceRow
  tracePools: TracePoolRow
  deletedRuns: DeletedRunRow
  organizations: Organization
  apiKeys: ApiKeyRow
  sessions: SessionRow
  jobs: JobRow
  liveUsage: LiveUsageRow
  webhookOutbox: OutboxRow
  dbBranchLeases: LeaseRow
  experimentResults: ExperimentResultRow
  experimentTotals: ExperimentTotalsRow
}

export type Database = Kysely<Tables>
