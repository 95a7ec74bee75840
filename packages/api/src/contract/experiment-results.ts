import { z } from "zod"
import { cursor, id, idList, pageFields, pageLimit } from "./common"
import { confirmation, finding } from "./confirmation"
import { comparisonResult, experimentAccount, notComparedReason } from "./experiment-account"
import {
  experimentComparison,
  experimentRollupResult,
  experimentTally,
  experimentTotals,
} from "./experiment-rollup"
import {
  attemptRun,
  criterionResult,
  experimentTrace,
  experimentTraceDetail,
  firstDifference,
  missSummary,
  pairClass,
  traceLabel,
} from "./experiment-traces"
import { experimentSummary } from "./experiments"
import { experimentStatus } from "./replay-options"
import type { Contract } from "./route"

/** Without one, the baseline is the one given at start, else the original traces. */
const withBaseline = z.object({ experimentId: id, baselineExperimentId: id.optional() })
const classCounts = z.record(pairClass, z.int())

const listTraces = z.object({
  finding: finding.optional(),
  results: z.array(comparisonResult).min(1).max(20).optional(),
  reason: notComparedReason.optional(),
  /** Only traces with a new or a dropped action. */
  actsDifferently: z.boolean().optional(),
  /** Only traces that pass less often than in the baseline, or more often. */
  againstBaseline: z.enum(["lost", "gained"]).optional(),
  /** The baseline for `againstBaseline`. A trace's `result` is always against its original. */
  baselineExperimentId: withBaseline.shape.baselineExperimentId,
  classes: z.array(pairClass).min(1).max(20).optional(),
  limit: pageLimit(500, 50),
  cursor,
})

const tracePage = z.object({ traces: z.array(experimentTrace), classCounts, ...pageFields })

const overview = experimentSummary.extend({
  comparison: experimentComparison,
  classCounts,
  graders: z.array(
    z.object({
      id,
      name: z.string(),
      external: z.boolean(),
      // As this experiment had it worded.
      evaluationFocus: z.string().nullable(),
      passCriteria: z.string().nullable(),
      failCriteria: z.string().nullable(),
      editedSince: z.boolean(),
      pairs: experimentAccount.shape.pairs,
      verdicts: experimentTally,
    }),
  ),
  /** Why verdicts are missing, with how many each reason covers. */
  awaitingReasons: z.array(z.object({ reason: z.string(), count: z.int() })),
  /** With `traceLimit`: the first page of traces, which saves reading the run twice. */
  firstPage: tracePage.optional(),
})

/** `count` is of them all, and `items` holds the first `limit`. */
function sampleOf<Item extends z.ZodType>(
  item: Item,
): z.ZodObject<{ count: z.ZodInt; items: z.ZodArray<Item> }> {
  return z.object({ count: z.int(), items: z.array(item) })
}

const gateCriterion = z.object({ trace: traceLabel, criterion: criterionResult })
const gateAttempt = z.object({ trace: traceLabel, attempt: attemptRun })

const gateSummary = z.object({
  experimentId: id,
  status: experimentStatus,
  account: experimentAccount,
  totals: experimentTotals,
  verdicts: experimentTally,
  /** Verdicts are on their way: ask again. Never true for work that needs an absent judge. */
  judging: z.boolean(),
  /** Selected pairs of a trace and an attempt that have no result. */
  unfinishedAttempts: z.int(),
  comparison: experimentComparison,
  /** Up to three traces for each reason in `account.notCompared`. */
  notCompared: z.array(
    z.object({
      reason: notComparedReason,
      trace: traceLabel,
      criterion: criterionResult.nullable(),
      /** The error, or what the check or the judge said. */
      detail: z.string().nullable(),
    }),
  ),
  /** Against a base, the first `limit` traces that have a finding, the gravest first. */
  findings: z.array(z.object({ trace: traceLabel, confirmation, firstDifference })),
  /** Compared with the originals, whatever the baseline. */
  regressed: sampleOf(gateCriterion),
  /** Scored on the replay, never on the original. */
  withoutBaseline: sampleOf(gateCriterion),
  /** Due on some attempt and not given: still to come, or the judge failed. */
  awaiting: sampleOf(gateCriterion.extend({ reason: z.string() })),
  /** Threw, could not be run, or did not finish capturing. */
  errored: sampleOf(gateAttempt),
  missed: sampleOf(gateAttempt.extend({ misses: z.array(missSummary) })),
})

export const experimentResultContract = {
  "GET /experiments/:experimentId/rollup": {
    summary: "Read an experiment's totals and its pass and fail tallies",
    input: z.object({ experimentId: id }),
    output: experimentRollupResult,
  },
  "GET /experiments/rollups": {
    summary: "Read several rollups, in the order asked; one unknown id fails the call",
    input: z.object({ experimentIds: idList }),
    output: z.object({ rollups: z.array(experimentRollupResult) }),
  },
  "GET /experiments/:experimentId/comparison": {
    summary: "Tell whether an experiment differs from its baseline by more than noise",
    input: withBaseline,
    output: experimentComparison,
  },
  "GET /experiments/:experimentId/overview": {
    summary: "Read an experiment with its rollup, comparison and per-grader tallies",
    input: withBaseline.extend({
      traceLimit: z.int().min(1).max(500).optional(),
      ...listTraces.omit({ limit: true, cursor: true }).shape,
    }),
    output: overview,
  },
  "GET /experiments/:experimentId/traces": {
    summary: "List an experiment's traces beside their originals, regressed first",
    input: listTraces.extend({ experimentId: id }),
    output: tracePage,
  },
  "GET /experiments/:experimentId/traces/:traceId": {
    summary: "Read one trace of an experiment in full, by its original's id or a replay's",
    input: z.object({ experimentId: id, traceId: id }),
    output: z.object({ trace: experimentTraceDetail }),
  },
  "GET /experiments/:experimentId/gate": {
    summary: "Read the gates' decisions, with what they rest on",
    input: withBaseline.extend({ limit: pageLimit(1000, 200) }),
    output: gateSummary,
  },
} satisfies Contract

export type CompareExperimentOptions = { baselineExperimentId?: string }
export type ExperimentOverview = z.output<typeof overview>
export type ListExperimentTracesParams = z.input<typeof listTraces>
export type ExperimentTracePage = z.output<typeof tracePage>
export type GateSummary = z.output<typeof gateSummary>
