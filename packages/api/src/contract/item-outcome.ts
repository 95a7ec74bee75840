import { z } from "zod"
import { passFailVerdict } from "./common"
import { graderName } from "./replay-options"

const call = z.object({ name: z.string(), input: z.unknown().optional() })

/** Why a call was blocked. docs/replay.md describes each code. */
const missReason = z.enum([
  "new-call",
  "other-key",
  "other-arguments",
  "used-up",
  "unusable-recording",
  "read-too-far",
  "unanswerable",
  "missing-state",
  "unexecuted-case",
])

export const fidelityMiss = call.extend({
  /** Absent, as `cause` is, on a miss that an earlier release stored. */
  reason: missReason.optional(),
  /** The reason in words. */
  cause: z.string().optional(),
  /** The cause, followed by advice. */
  message: z.string().optional(),
  /** The option that would let the call through, ready to paste. */
  option: z.string().optional(),
  /** The replay's span for the call. */
  spanId: z.string().optional(),
})

/** Where a replay followed its recording, and where it left it. */
export const fidelity = z.object({
  mocked: z.int().min(0),
  live: z.int().min(0),
  misses: z.array(fidelityMiss),
  unused: z.array(call),
  masked: z.array(z.string()),
})

/** "trace": the function threw. "replay": it could not be run. "miss": a call had no recording. */
export const itemErrorKind = z.enum(["trace", "replay", "miss"])

/** `verdict` is null when the grader threw, with the cause in `reason`. */
const graderResult = z.object({
  verdict: passFailVerdict.nullable(),
  reason: z.string().nullish(),
})

/** How one attempt at one trace ended. */
export const itemOutcome = z.object({
  error: z.string().nullable(),
  errorKind: itemErrorKind.nullable(),
  durationMs: z.int().min(0).nullable(),
  fidelity: fidelity.nullable(),
  /** One entry for each TypeScript grader. A side that it did not run on is null. */
  graderResults: z
    .array(
      z.object({
        name: graderName,
        original: graderResult.nullable(),
        replay: graderResult.nullable(),
      }),
    )
    .max(100)
    .optional(),
})

export type Fidelity = z.output<typeof fidelity>
export type MissReason = z.output<typeof missReason>
export type ItemErrorKind = z.output<typeof itemErrorKind>
export type ItemOutcome = z.output<typeof itemOutcome>
