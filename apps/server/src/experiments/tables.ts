import type { Experiment, ExperimentStatus, ItemErrorKind } from "@bitfab/api/contract"
import type { Flag, JsonText, Timestamp } from "../base/db/columns"

export interface ExperimentRow {
  organizationId: string
  id: string
  traceFunctionKey: string
  status: ExperimentStatus
  failureReason: string | null
  name: string | null
  notes: string | null
  experimentGroupId: string | null
  baselineExperimentId: string | null
  attempts: number
  plannedTraceCount: number
  judgeAssertions: Flag
  mock: Experiment["mock"]
  includeDbBranchLease: Flag
  dbBranchSettings: JsonText | null
  runById: string
  githubEmail: string | null
  gitBranch: string | null
  commitSha: string | null
  baseSha: string | null
  experimentSha: string | null
  codeChangeDescription: string | null
  codeChangeTotals: JsonText | null
  codeChangeHash: string | null
  /** Set on a sharded run, with the options that each of its shards must repeat. */
  runId: string | null
  shardOptions: JsonText | null
  createdAt: Timestamp
  completedAt: Timestamp | null
  lastActivityAt: Timestamp
}

interface OfExperiment {
  organizationId: string
  experimentId: string
}

/** One finished pair of an original trace and an attempt. */
export interface ExperimentItemRow extends OfExperiment {
  originalTraceId: string
  attempt: number
  /** The replay's trace; null when the item never ran. */
  traceId: string | null
  errorKind: ItemErrorKind | null
  durationMs: number | null
  finishedAt: Timestamp
  error: string | null
  /** Kept apart from `fidelity`, which holds whole inputs, so that lists need not read that. */
  fidelityCounts: JsonText | null
  fidelity: JsonText | null
}

export interface ExperimentGraderRow extends OfExperiment {
  graderId: string
  /** Every replay is due a verdict from it. Otherwise its verdicts count only where they exist. */
  expected: Flag
  /** A TypeScript grader, compared with `experimentBaselines` alone. */
  ownBaseline: Flag
}

/** What one grader said of one trace. `verdict` is null when it failed, with the cause in `reason`. */
export interface Grade {
  traceId: string
  graderId: string
  verdict: "pass" | "fail" | null
  reason: string | null
}

interface ExperimentGroupRow {
  organizationId: string
  id: string
  name: string | null
  notes: string | null
  createdAt: Timestamp
  updatedAt: Timestamp
}

export type ShardStatus = "waiting" | "running" | "interrupted" | "completed"

export interface ExperimentTables {
  experiments: ExperimentRow
  experimentItems: ExperimentItemRow
  experimentGraders: ExperimentGraderRow
  /** What TypeScript graders said of the originals, in the code that this experiment ran. */
  experimentBaselines: OfExperiment & Grade
  experimentGroups: ExperimentGroupRow
  /** The originals that were selected at start. */
  experimentSelections: OfExperiment & { position: number; traceId: string }
  experimentDatasets: OfExperiment & { datasetId: string; position: number }
  experimentMetadata: OfExperiment & { key: string; value: string }
  experimentCodeChanges: OfExperiment & { files: JsonText }
  experimentShards: OfExperiment & { shardIndex: number; status: ShardStatus }
}
