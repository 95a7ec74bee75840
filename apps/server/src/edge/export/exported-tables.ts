import type { Kysely } from "kysely"
import { z } from "zod"
import type { Database, Tables } from "../../base/db/database"
import * as columns from "./columns"

/** Columns that mean something only in the database that holds them. */
type LocalColumn = "organizationId" | "searchId" | "needsIndexing"

interface Exported<Row, Column = Exclude<keyof Row, LocalColumn>> {
  columns: { [Name in Exclude<keyof Row, LocalColumn>]: z.ZodType<Row[Name]> }
  /** Sorts the rows of one parent; with a `version`, it is the primary key. Defaults to `id`. */
  key?: Column[]
  /** A time that says which of two copies of a row is the newer. */
  version?: Column
  /** Columns that no two rows share, so that a row may be here already under another id. */
  naturalKey?: Column[]
  /** The table whose row this one follows in a file, and the column that names that row. */
  parent?: [table: keyof Tables, column: Column]
}

const version = "updatedAt"
const ofTrace: ["traces", "traceId"] = ["traces", "traceId"]
const ofDataset: ["datasets", "datasetId"] = ["datasets", "datasetId"]
const ofExperiment: ["experiments", "experimentId"] = ["experiments", "experimentId"]

/**
 * Every table, in the order of a file: whatever a row refers to comes before it. A table or a
 * column that is missing here is a type error. The search index is rebuilt from what is imported.
 */
const TABLES: { [Name in keyof Tables]: Exported<Tables[Name]> | "operational" } = {
  organizations: "operational",
  apiKeys: "operational",
  sessions: "operational",
  jobs: "operational",
  dbBranchLeases: "operational",

  members: { columns: columns.members, naturalKey: ["email"] },
  traceFunctions: { columns: columns.traceFunctions, naturalKey: ["key"] },
  storedFunctions: { columns: columns.storedFunctions, naturalKey: ["name"] },
  storedFunctionVersions: {
    columns: columns.storedFunctionVersions,
    parent: ["storedFunctions", "functionId"],
  },
  categories: { columns: columns.categories, version },
  graders: { columns: columns.graders, version, naturalKey: ["name", "traceFunctionKey"] },

  traces: { columns: columns.traces, version },
  spans: { columns: columns.spans, parent: ofTrace, key: ["traceId", "startOrder", "rawId"] },
  assertions: { columns: columns.assertions, parent: ofTrace, version },
  assertionGenerations: {
    columns: columns.assertionGenerations,
    parent: ofTrace,
    key: ["traceId"],
    version: "startedAt",
  },
  verdicts: {
    columns: columns.verdicts,
    parent: ofTrace,
    key: ["traceId", "assertionId", "revision", "source"],
    version,
  },
  graderVerdicts: {
    columns: columns.graderVerdicts,
    parent: ofTrace,
    key: ["traceId", "graderId"],
    version: "evaluatedAt",
  },
  scenarios: { columns: columns.scenarios, parent: ofTrace, version },

  datasets: { columns: columns.datasets, version, naturalKey: ["name", "traceFunctionKey"] },
  datasetTraces: { columns: columns.datasetTraces, parent: ofDataset, key: ["traceId"] },
  datasetGraders: { columns: columns.datasetGraders, parent: ofDataset, key: ["graderId"] },

  experimentGroups: { columns: columns.experimentGroups, version },
  experiments: {
    columns: columns.experiments,
    version: "lastActivityAt",
    naturalKey: ["runId", "traceFunctionKey"],
  },
  experimentSelections: {
    columns: columns.experimentSelections,
    parent: ofExperiment,
    key: ["position"],
  },
  experimentDatasets: {
    columns: columns.experimentDatasets,
    parent: ofExperiment,
    key: ["position"],
  },
  experimentMetadata: { columns: columns.experimentMetadata, parent: ofExperiment, key: ["key"] },
  experimentCodeChanges: { columns: columns.experimentCodeChanges, parent: ofExperiment, key: [] },
  experimentGraders: {
    columns: columns.experimentGraders,
    parent: ofExperiment,
    key: ["graderId"],
  },
  experimentShards: {
    columns: columns.experimentShards,
    parent: ofExperiment,
    key: ["shardIndex"],
  },
  experimentItems: {
    columns: columns.experimentItems,
    parent: ofExperiment,
    key: ["originalTraceId", "attempt"],
  },
  experimentBaselines: {
    columns: columns.experimentBaselines,
    parent: ofExperiment,
    key: ["traceId", "graderId"],
  },
  graderReruns: { columns: columns.graderReruns, version },
}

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

export const EXPORTED_TABLES: ExportedTable[] = Object.entries(TABLES).flatMap(([name, table]) => {
  if (table === "operational") return []
  const schema = z.strictObject(table.columns) as z.ZodType<Row>
  return { key: ["id"], ...table, name, schema, columns: Object.keys(table.columns) }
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
