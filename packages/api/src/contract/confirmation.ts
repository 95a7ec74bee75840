import { z } from "zod"
import { id } from "./common"

/** What further runs on both sides showed of a trace that changed. The gravest first. */
export const finding = z.enum(["regressed", "undecided", "fixed", "same-on-base", "flaky"])

/** From 0. The further runs against a base are numbered on from the planned attempts. */
export const attempt = z.int().min(0).max(299)

export const runSide = z.enum(["head", "base"])

/** The code that an experiment is confirmed against. */
export const againstBase = z.object({
  /** A git ref or a folder, as the user named it. */
  ref: z.string().min(1).max(500),
  sha: z.string().max(64).nullable(),
  /** Further pairs of runs for one trace. The default grows with the number of traces. */
  maxAttempts: z.int().min(1).max(40).optional(),
})

/** One side's runs that had a verdict, and the first run that shows the difference. */
const sideTally = z.object({ passed: z.int(), total: z.int(), traceId: id.nullable() })

export const confirmation = z.object({
  finding,
  /** How the first run differed from the original. */
  suspected: z.enum(["regressed", "fixed"]),
  /** What the finding and the tallies are about. Null when it is that the run ends without a crash. */
  criterion: z.string().nullable(),
  /** Every answer on both sides came from the recording, so one run of each decided it. */
  isExact: z.boolean(),
  head: sideTally,
  base: sideTally,
})

export const baseAccount = againstBase.pick({ ref: true, sha: true }).extend({
  /** Such as "1 regressed and 4 fixed, confirmed; 9 flaky". */
  headline: z.string(),
  findings: z.record(finding, z.int()),
  /** Runs beyond the planned attempts, on both sides. */
  furtherRuns: z.int(),
  /** The base ran on every trace, so the pass rates and the conclusion are against it. */
  isBaseline: z.boolean(),
})

export type Finding = z.output<typeof finding>
export type RunSide = z.output<typeof runSide>
export type AgainstBase = z.output<typeof againstBase>
export type Confirmation = z.output<typeof confirmation>
export type BaseAccount = z.output<typeof baseAccount>
