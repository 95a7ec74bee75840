import type { Kysely } from "kysely"
import { z } from "zod"
import type { Database, PortableTable } from "../../base/db/database"
import * as portable from "../../base/db/tables/portable"

interface Exported<Column> {
  /** Sorts the rows of one parent; with a `version`, it is the primary key. Defaults to `id`. */
  key?: Column[]
  /** A time that says which of two copies of a row is the newer. */
  version?: Column
  /** Columns that no two rows share, so that a row may be here already under another id. */
  naturalKey?: Column[]
  /** The table whose row this one follows in a file, and the column that names that row. */
  parent?: [table: PortableTable, column: Column]
}

const version = "updatedAt"
const ofTrace: ["traces", "traceId"] = ["traces", "traceId"]
const ofDataset: ["datasets", "datasetId"] = ["datasets", "datasetId"]
const ofExperiment: ["experiments", "experimentId"] = ["experiments", "experimentId"]

/**
 * Every table, in the order of a file: whatever a row refers to comes before it. A table that is
 * missing here is a type error. The search index and results are rebuilt from what is imported.
 */
const TABLES: { [Name in PortableTable]: Exported<keyof (typeof portable)[Name]> } = {
  members: { naturalKey: ["email"] },
  traceFunctions: { naturalKey: ["key"] },
  storedFunctions: { naturalKey: ["name"] },
  storedFunctionVersions: { parent: ["storedFunctions", "functionId"] },
  categories: { version },
  graders: { version, naturalKey: ["name", "traceFunctionKey"] },
  graderWordings: { parent: ["graders", "graderId"], key: ["revision"] },

  traces: { version },
  spans: { parent: ofTrace, key: ["traceId", "startOrder", "rawId"] },
  assertions: { parent: ofTrace, version },
  assertionWordings: { parent: ofTrace, key: ["assertionId", "revision"] },
  assertionGenerations: { parent: ofTrace, key: ["traceId"], version: "startedAt" },
  verdicts: { parent: ofTrace, key: ["traceId", "assertionId", "revision", "source"], version },
  graderVerdicts: {
    parent: ofTrace,
    key: ["traceId", "graderId", "revision"],
    version: "evaluatedAt",
  },
  scenarios: { parent: ofTrace, version },

  datasets: { version, naturalKey: ["name", "traceFunctionKey"] },
  datasetTraces: { parent: ofDataset, key: ["traceId"] },
  datasetGraders: { parent: ofDataset, key: ["graderId"] },

  experimentGroups: { version },
  experiments: { version: "lastActivityAt", naturalKey: ["runId", "traceFunctionKey"] },
  experimentSelections: { parent: ofExperiment, key: ["position"] },
  experimentAssertions: { parent: ofExperiment, key: ["traceId", "assertionId"] },
  experimentDatasets: { parent: ofExperiment, key: ["position"] },
  experimentMetadata: { parent: ofExperiment, key: ["key"] },
  experimentCodeChanges: { parent: ofExperiment, key: [] },
  experimentGraders: { parent: ofExperiment, key: ["graderId"] },
  experimentShards: { parent: ofExperiment, key: ["shardIndex"] },
  experimentItems: { parent: ofExperiment, key: ["originalTraceId", "attempt"] },
  experimentBaselines: { parent: ofExperiment, key: ["traceId", "graderId"] },
  graderReruns: { version },
}

const COLUMNS = { ...portable }

export type Row = Record<string, string | number | null>

export interface ExportedTable {
  name: string
  columns: string[]
  schema: z.ZodType<Row>
  key: string[]
  version?: string
  naturalKey?: string[]
  parent?: [table: string, column: string]
}

export const EXPORTED_TABLES: ExportedTable[] = Object.entries(TABLES).map(([name, table]) => {
  const columns = COLUMNS[name as PortableTable]
  const schema = z.strictObject(columns) as z.ZodType<Row>
  return { key: ["id"], ...table, name, schema, columns: Object.keys(columns) }
})

/** The tables whose rows stand on their own in a file. */
export const PARENT_TABLES = EXPORTED_TABLES.filter(({ parent }) => !parent)

/** The tables whose rows follow this one's, each with the column that names their parent. */
export function childrenOf({ name }: ExportedTable): [table: ExportedTable, column: string][] {
  return EXPORTED_TABLES.flatMap((table) =>
    table.parent?.[0] === name ? [[table, table.parent[1]] as [ExportedTable, string]] : [],
  )
}

/** For queries whose table is known only at run time. */
export function anyTables(db: Database): Kysely<Record<string, Row>> {
  return db as unknown as Kysely<Record<string, Row>>
}
