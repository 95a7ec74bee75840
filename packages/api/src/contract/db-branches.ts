import { z } from "zod"
import { id, timestamp } from "./common"
import { attempt } from "./confirmation"
import { dbBranchSettings } from "./replay-options"
import type { Contract } from "./route"

const lease = z.object({
  /** The branch's id, under the protocol's name for it, whichever provider made it. */
  neonBranchId: z.string(),
  envKey: z.string(),
  databaseUrl: z.string(),
  expiresAt: timestamp,
  snapshotTimestamp: timestamp.optional(),
  providerConsoleUrl: z.string().optional(),
  readOnly: z.boolean().optional(),
  region: z.string().optional(),
})

const timings = z.object({
  startedAt: timestamp,
  totalMs: z.int(),
  projectResolveMs: z.int().optional(),
  branchCreateMs: z.int().optional(),
  connectionUriMs: z.int().optional(),
  computeConnectMs: z.int().optional(),
  baseProbeMs: z.int().optional(),
  warmupMs: z.int().optional(),
})

export const dbBranchContract = {
  "POST /replay/resolveDbBranchLease": {
    summary: "Lease a copy of the app's database as it was when the original trace ran",
    input: z.object({
      experimentId: id,
      traceId: id,
      attempt: attempt.default(0),
      dbBranchSettings: dbBranchSettings.nullish(),
    }),
    output: z.object({
      lease: lease.nullable(),
      leaseError: z.object({ code: z.string(), message: z.string() }).nullable(),
      dbSnapshotRef: z.looseObject({ sdkWallClockBeforeFn: z.string() }).nullable(),
      timings: timings.nullable(),
    }),
  },
  "POST /replay/releaseDbBranchLease": {
    summary: "Throw a leased copy away; succeeds too when it is already gone",
    input: z.object({ neonBranchId: z.string().min(1).max(200) }),
    output: z.object({ released: z.literal(true) }),
  },
} satisfies Contract

export type DbBranchLease = z.output<typeof lease>
export type DbBranchTimings = z.output<typeof timings>
