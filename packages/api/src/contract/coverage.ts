import { z } from "zod"
import { id } from "./common"
import { dayOrTime } from "./traces"

export const coverageOptions = z.object({
  /** How many of the newest production traces are looked at. */
  limit: z.int().min(1).max(10_000).default(1000),
  /** Leaves out older ones. */
  createdAfter: dayOrTime.optional(),
})

/** Production traces that called the same tools, in any order and number, and ended the same way. */
const coverageGroup = z.object({
  /** Sorted. */
  tools: z.array(z.string()),
  /** "recovered" means that the root returned, though a span beneath it threw. */
  ending: z.enum(["returned", "recovered", "threw"]),
  traceCount: z.int(),
  /** The dataset's replayable traces of this kind, whatever their age. With none, it is missing. */
  datasetTraceCount: z.int(),
  newestTraceId: id,
  /** For a missing group, its newest trace that can be replayed, if it has one. */
  suggestedTraceId: id.nullable(),
})

export const datasetCoverage = z.object({
  traceFunctionKey: z.string(),
  /** The production traces that were looked at: whole, and neither seeded nor replays. */
  traceCount: z.int(),
  /** Those in a group that the dataset has a trace of. */
  coveredTraceCount: z.int(),
  /** The one over the other. Null when there is no production trace. */
  share: z.number().nullable(),
  /** The dataset's traces that stand for no group, since they cannot be replayed or never ran. */
  uncountedTraceCount: z.int(),
  /** Missing groups first, then the largest first. */
  groups: z.array(coverageGroup),
  /** The groups' suggestions, in the same order. */
  suggestedTraceIds: z.array(id),
})

export type CoverageOptions = z.input<typeof coverageOptions>
export type CoverageGroup = z.output<typeof coverageGroup>
export type DatasetCoverage = z.output<typeof datasetCoverage>
