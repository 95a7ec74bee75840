import { z } from "zod"
import { passFailVerdict } from "./common"
import { graderName } from "./replay-options"

const call = z.object({ name: z.string(), input: z.unknown().optional() })

/** Why a call was blocked. docs/replay.md describes each code. */
const missReason = z.enum([
  "new-call",
  "other-key",
  "renamed",
  "other-arguments",
  "used-up",
  "unusable-recording",
  "read-too-far",
  "unanswerable",
  "missing-state",
  "unexecuted-case",
  "async-answer",
  "outside-item",
  "network",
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
  /** For a framework's tool, its entry in `mockToolsOnReplay`, so that several can be merged. */
  toolEntry: z.string().optional(),
  /** The replay's span for the call. */
  spanId: z.string().optional(),
})

/** What a result rests on, from the most to the least. docs/replay.md describes each level. */
export const fidelityLevel = z.enum(["exact", "live", "assumed", "diverged"])

/** Where a replay followed its recording, and where it left it. Earlier releases stored no level. */
export const fidelity = z.object({
  level: fidelityLevel.optional(),
  mocked: z.int().min(0),
  live: z.int().min(0),
  misses: z.array(fidelityMiss),
  /** Recorded calls that the replay did not make. `isAction` marks a dropped action. */
  unused: z.array(call.extend({ isAction: z.literal(true).optional() })),
  /** Marked calls, reads and model calls aside, that the original did not make. */
  newActions: z.array(call).optional(),
  /** Requests and reads that went out for real. `afterWrite` could not see a mocked write. */
  unrecorded: z
    .array(call.extend({ at: z.string().optional(), afterWrite: z.literal(true).optional() }))
    .optional(),
  /** Live model calls whose request equalled a recorded one, which `reuseModels` would answer. */
  repeatedModelCalls: z.int().min(0).optional(),
  masked: z.array(z.string()),
  /** The app's own code drew a random number, so even an exact run may not repeat. */
  usedRandom: z.literal(true).optional(),
})

/**
 * "trace": the function threw. "replay": it could not be run. "miss": a call had no recording.
 * "earlier-turn": it was not run, because its conversation had already stopped.
 */
export const itemErrorKind = z.enum(["trace", "replay", "miss", "earlier-turn"])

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
export type FidelityLevel = z.output<typeof fidelityLevel>
export type MissReason = z.output<typeof missReason>
export type ItemErrorKind = z.output<typeof itemErrorKind>
export type ItemOutcome = z.output<typeof itemOutcome>
