import { z } from "zod"
import { id } from "./common"
import type { Contract } from "./route"

const deleteTracesParams = z
  .object({
    traceIds: z.array(id).min(1).max(1000).optional(),
    sessionId: z.string().min(1).max(500).optional(),
  })
  .refine(({ traceIds, sessionId }) => (traceIds === undefined) !== (sessionId === undefined), {
    error: "Give either traceIds or sessionId.",
  })

const deleteTracesResult = z.object({
  /** How many traces were deleted, their replays included. */
  deletedTraces: z.int(),
  /** How many of those were replays. */
  deletedReplays: z.int(),
  /** The given ids that name no trace, perhaps because an earlier request deleted them. */
  missingTraceIds: z.array(id),
})

/** What deleting some traces would take with them. */
const deletionPreview = z.object({
  /** Their replays, other than those that were named. */
  replays: z.int(),
  assertions: z.int(),
  scenarios: z.int(),
  /** The datasets that would lose members, by name. */
  datasets: z.array(z.object({ id, name: z.string(), golden: z.boolean(), traceCount: z.int() })),
})

export type DeletionPreview = z.output<typeof deletionPreview>
export type DeleteTracesParams = z.input<typeof deleteTracesParams>
export type DeleteTracesResult = z.output<typeof deleteTracesResult>

export const deletionContract = {
  "POST /traces/previewDeletion": {
    summary: "Say what else would go if these traces were deleted",
    input: z.object({ traceIds: z.array(id).min(1).max(10_000) }),
    output: deletionPreview,
  },
  "POST /traces/delete": {
    summary:
      "Delete traces for good, by id or session, with their replays and all that quotes them",
    input: deleteTracesParams,
    output: deleteTracesResult,
  },
} satisfies Contract
