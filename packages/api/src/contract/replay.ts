import { z } from "zod"
import { id, idList, tokenUsage, traceFunctionKey } from "./common"
import { againstBase, attempt, runSide } from "./confirmation"
import { itemErrorKind, itemOutcome } from "./item-outcome"
import {
  codeChangeFiles,
  dbBranchSettings,
  experimentName,
  experimentNotes,
  experimentStatus,
  gitState,
  graderName,
  metadataPairs,
  mockStrategy,
  replayShard,
  replayTurn,
} from "./replay-options"
import type { Contract } from "./route"

const unsupported = z.never("is not supported by this server").nullish()

/**
 * Named hashes of what makes a run the same run, such as its parameters, options and code. A resume
 * or a shard whose hashes differ from those that the experiment started with is refused.
 */
const runIdentity = z
  .record(z.string().regex(/^[a-z][\w -]{0,39}$/i), z.string().max(200))
  .refine((hashes) => Object.keys(hashes).length <= 50, "takes up to 50 names")

const startReplay = z.object({
  traceFunctionKey,
  limit: z.int().min(1).max(5000).default(5),
  traceIds: idList.optional(),
  datasetId: id.optional(),
  datasetIds: idList.optional(),
  graderIds: z.array(id).max(100).default([]),
  attempts: z.int().min(1).max(100).default(1),
  onlyWithAssertions: z.boolean().default(false),
  /** Widens the selection to the whole session of each trace in it. */
  conversations: z.boolean().default(false),
  judgeAssertions: z.boolean().default(false),
  dryRun: z.boolean().default(false),
  includeOriginalMetadata: z.boolean().default(false),
  name: experimentName.nullish(),
  notes: experimentNotes.nullish(),
  experimentGroupId: id.nullish(),
  experimentGroupName: experimentName.nullish(),
  baselineExperimentId: id.nullish(),
  metadata: metadataPairs(0, 50).nullish(),
  codeChangeDescription: z.string().max(100_000).nullish(),
  codeChangeFiles: codeChangeFiles.nullish(),
  git: gitState.nullish(),
  includeDbBranchLease: z.boolean().default(false),
  dbBranchSettings: dbBranchSettings.nullish(),
  mock: mockStrategy.optional(),
  mockMatch: z.enum(["arguments", "order"]).optional(),
  mockIgnore: z.array(z.string().max(500)).max(1000).optional(),
  /** TypeScript graders. Each becomes an external grader, attached to the experiment. */
  graderNames: z.array(graderName).max(100).default([]),
  /** Every start with one run id shares one experiment. Sent together with `shard`. */
  runId: z.string().trim().min(1).max(200).optional(),
  shard: replayShard.optional(),
  runIdentity: runIdentity.optional(),
  against: againstBase.optional(),
  // Later clients send these. Ignoring one would run something other than what was asked for.
  categoryIds: z.array(z.unknown()).max(0, "is not supported by this server").nullish(),
  onlyDrafts: z.literal(false, "is not supported by this server").nullish(),
  experimentalSelectiveReplay: unsupported,
})

const replaySource = z.object({
  originalTraceId: id,
  /** The original's root span. Null only with an `unreplayableReason`. */
  originalSpanId: id.nullable(),
  originalDurationMs: z.int().nullable(),
  originalTokens: tokenUsage.nullable(),
  originalModel: z.string().nullable(),
  ingestionType: z.string(),
  originalMetadata: z.record(z.string(), z.unknown()).optional(),
  dbSnapshotRef: z.looseObject({ sdkWallClockBeforeFn: z.string() }).optional(),
  unreplayableReason: z.string().nullable(),
  /** The trace is whole and has a root, so `adaptInputs` may make up for its recorded input. */
  adaptable: z.boolean(),
  /** The turns of one conversation have the same `firstTraceId`. A deleted turn leaves a gap. */
  turn: replayTurn.extend({ firstTraceId: id }).optional(),
})

const started = z.object({
  /** Null on a dry run. */
  experimentId: id.nullable(),
  /** A path on this server. */
  experimentUrl: z.string().nullable(),
  testRunId: id.nullable(),
  testRunUrl: z.string().nullable(),
  items: z.array(replaySource),
  attempts: z.int(),
  includeDbBranchLease: z.boolean(),
  dbBranchSettings: dbBranchSettings.optional(),
})

const remainingWork = z.object({
  /** The pairs still to run, in order. `itemIndex` points into `items`. */
  work: z.array(z.object({ itemIndex: z.int(), attempt })),
  finished: z.array(
    z.object({
      originalTraceId: id,
      attempt,
      traceId: id.nullable(),
      hasError: z.boolean(),
      error: z.string().nullable(),
      errorKind: itemErrorKind.nullable(),
    }),
  ),
  /** Deleted since the experiment started. */
  skippedOriginalTraceIds: z.array(id),
})

const resumed = started.extend({
  ...remainingWork.shape,
  experimentId: id,
  experimentUrl: z.string(),
})

/** Older clients name the experiment only as `testRunId`. */
const run = z.object({ experimentId: id.optional(), testRunId: id.optional() })
const shardOfRun = run.extend({ shard: replayShard.optional() })
const runStatus = z.object({ id, status: experimentStatus })
const traceIdMap = z.record(z.string(), id)

export const replayContract = {
  "POST /replay/start": {
    summary: "Select traces and create an experiment; a shard also learns what is left of its part",
    input: startReplay,
    output: started.extend({
      ...remainingWork.partial().shape,
      /** The other functions that have traces in the selected conversations. They are not replayed. */
      otherFunctionKeys: z.array(z.string()).optional(),
    }),
  },
  "POST /replay/resume": {
    summary: "Pick up a stopped experiment",
    input: z.object({
      experimentId: id,
      traceFunctionKey,
      codeChangeFiles: codeChangeFiles.nullish(),
      git: gitState.nullish(),
      mock: mockStrategy.optional(),
      runIdentity: runIdentity.optional(),
      /** Accepts a run that may be alive, and changed code: of `runIdentity`, the name "code". */
      force: z.boolean().default(false),
    }),
    output: resumed,
  },
  "POST /replay/status": {
    summary: "List which of the given replay traces have arrived whole",
    input: run.extend({ expectedSpanCounts: z.record(z.string(), z.int().min(0)).default({}) }),
    output: z.object({ traceIds: traceIdMap }),
  },
  "POST /replay/outcomes": {
    summary: "Finish items that never ran or whose trace did not arrive; a finished pair is kept",
    input: z.object({
      experimentId: id,
      outcomes: z
        .array(
          z.object({ originalTraceId: id, attempt, traceId: id.nullish(), outcome: itemOutcome }),
        )
        .max(1000),
    }),
    output: z.object({ stored: z.int() }),
  },
  "POST /replay/nextRuns": {
    summary: "List the further runs that an experiment against a base needs next",
    input: z.object({ experimentId: id, shard: replayShard.optional() }),
    output: z.object({
      runs: z.array(z.object({ originalTraceId: id, attempt, side: runSide })),
      /** The verdicts that decide this are on their way: ask again. */
      judging: z.boolean(),
    }),
  },
  "POST /replay/heartbeat": {
    summary: "Say that a replay is still running",
    input: shardOfRun,
    output: runStatus,
  },
  "POST /replay/interrupt": {
    summary: "Mark a pending experiment, or one shard of it, as interrupted",
    input: shardOfRun,
    output: runStatus,
  },
  "POST /replay/complete": {
    summary: "Finish a replay or one shard of it, freeze its graders and start grading",
    input: shardOfRun,
    output: runStatus.extend({
      /** The shards that have not completed. `status` stays "pending" until this is empty. */
      remainingShards: z.array(z.int()),
      traceIds: traceIdMap,
      tokens: z.record(id, tokenUsage.nullable()),
      traceCount: z.int(),
    }),
  },
} satisfies Contract

/** An original trace, as a replay receives it. */
export type ReplaySource = z.output<typeof replaySource>
export type RemainingWork = z.output<typeof remainingWork>
