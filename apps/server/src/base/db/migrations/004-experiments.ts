import type { Kysely } from "kysely"
import { defineTable } from "./define-table"

const record = { organizationId: "text", id: "text" } as const
const times = { createdAt: "text", updatedAt: "text" } as const
const ofExperiment = { organizationId: "text", experimentId: "text" } as const

async function createDatasets(db: Kysely<unknown>): Promise<void> {
  await defineTable(db, "datasets", {
    columns: {
      ...record,
      traceFunctionKey: "text",
      name: "text",
      description: "text?",
      golden: "integer",
      ...times,
    },
    primaryKey: ["organizationId", "id"],
    unique: [["organizationId", "traceFunctionKey", "name"]],
  })
  await defineTable(db, "datasetTraces", {
    columns: { organizationId: "text", datasetId: "text", traceId: "text" },
    primaryKey: ["organizationId", "datasetId", "traceId"],
    indexes: [["organizationId", "traceId", "datasetId"]],
  })
  await defineTable(db, "datasetGraders", {
    columns: { organizationId: "text", datasetId: "text", graderId: "text" },
    primaryKey: ["organizationId", "datasetId", "graderId"],
  })
}

async function createGraders(db: Kysely<unknown>): Promise<void> {
  await defineTable(db, "graders", {
    columns: {
      ...record,
      traceFunctionKey: "text",
      name: "text",
      evaluationFocus: "text?",
      passCriteria: "text?",
      failCriteria: "text?",
      model: "text?",
      external: "integer",
      status: "text",
      ...times,
    },
    primaryKey: ["organizationId", "id"],
    unique: [["organizationId", "traceFunctionKey", "name"]],
  })
  await defineTable(db, "graderVerdicts", {
    columns: {
      organizationId: "text",
      traceId: "text",
      graderId: "text",
      verdict: "text?",
      confidence: "text?",
      evaluatedAt: "text",
      reason: "text?",
      failureDiagnostic: "text?",
    },
    primaryKey: ["organizationId", "traceId", "graderId"],
    indexes: [["organizationId", "graderId", "evaluatedAt"]],
  })
  await defineTable(db, "graderReruns", {
    columns: {
      ...record,
      subjectId: "text",
      graderIds: "text",
      graderCount: "integer",
      totalTraces: "integer",
      error: "text?",
      ...times,
    },
    primaryKey: ["organizationId", "id"],
    indexes: [["organizationId", "subjectId", "id"]],
  })
}

async function createExperiments(db: Kysely<unknown>): Promise<void> {
  await defineTable(db, "experiments", {
    columns: {
      ...record,
      traceFunctionKey: "text",
      status: "text",
      failureReason: "text?",
      name: "text?",
      notes: "text?",
      experimentGroupId: "text?",
      baselineExperimentId: "text?",
      attempts: "integer",
      plannedTraceCount: "integer",
      judgeAssertions: "integer",
      mock: "text?",
      includeDbBranchLease: "integer",
      dbBranchSettings: "text?",
      runById: "text",
      githubEmail: "text?",
      gitBranch: "text?",
      commitSha: "text?",
      baseSha: "text?",
      experimentSha: "text?",
      codeChangeDescription: "text?",
      codeChangeTotals: "text?",
      codeChangeHash: "text?",
      runId: "text?",
      shardOptions: "text?",
      createdAt: "text",
      completedAt: "text?",
      lastActivityAt: "text",
    },
    primaryKey: ["organizationId", "id"],
    unique: [["organizationId", "traceFunctionKey", "runId"]],
    indexes: [
      ["organizationId", "createdAt", "id"],
      ["organizationId", "experimentGroupId", "createdAt"],
      ["status", "lastActivityAt"],
    ],
  })
  await defineTable(db, "experimentGroups", {
    columns: { ...record, name: "text?", notes: "text?", ...times },
    primaryKey: ["organizationId", "id"],
  })
}

async function createExperimentSettings(db: Kysely<unknown>): Promise<void> {
  await defineTable(db, "experimentSelections", {
    columns: { ...ofExperiment, position: "integer", traceId: "text" },
    primaryKey: ["organizationId", "experimentId", "traceId"],
  })
  await defineTable(db, "experimentDatasets", {
    columns: { ...ofExperiment, datasetId: "text", position: "integer" },
    primaryKey: ["organizationId", "experimentId", "datasetId"],
  })
  await defineTable(db, "experimentMetadata", {
    columns: { ...ofExperiment, key: "text", value: "text" },
    primaryKey: ["organizationId", "experimentId", "key"],
  })
  await defineTable(db, "experimentCodeChanges", {
    columns: { ...ofExperiment, files: "text" },
    primaryKey: ["organizationId", "experimentId"],
  })
  await defineTable(db, "experimentGraders", {
    columns: { ...ofExperiment, graderId: "text", expected: "integer", ownBaseline: "integer" },
    primaryKey: ["organizationId", "experimentId", "graderId"],
  })
}

async function createExperimentProgress(db: Kysely<unknown>): Promise<void> {
  await defineTable(db, "experimentShards", {
    columns: { ...ofExperiment, shardIndex: "integer", status: "text" },
    primaryKey: ["organizationId", "experimentId", "shardIndex"],
  })
  await defineTable(db, "experimentItems", {
    columns: {
      ...ofExperiment,
      originalTraceId: "text",
      attempt: "integer",
      traceId: "text?",
      errorKind: "text?",
      durationMs: "bigint?",
      finishedAt: "text",
      error: "text?",
      fidelityCounts: "text?",
      fidelity: "text?",
    },
    primaryKey: ["organizationId", "experimentId", "originalTraceId", "attempt"],
    indexes: [["organizationId", "traceId"]],
  })
  await defineTable(db, "experimentBaselines", {
    columns: {
      ...ofExperiment,
      traceId: "text",
      graderId: "text",
      verdict: "text?",
      reason: "text?",
    },
    primaryKey: ["organizationId", "experimentId", "traceId", "graderId"],
  })
}

export async function up(db: Kysely<unknown>): Promise<void> {
  await createDatasets(db)
  await createGraders(db)
  await createExperiments(db)
  await createExperimentSettings(db)
  await createExperimentProgress(db)
}
