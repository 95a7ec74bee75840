import type { DbBranchSettings, ParsedInput, RouteOutput } from "@bitfab/api/contract"
import { errorMessage } from "@bitfab/core"
import { listOrganizations } from "../../access/organizations/organizations"
import { fromJson, now } from "../../base/db/columns"
import { logFailure } from "../../base/log"
import type { Scope } from "../../base/scope"
import { getTrace } from "../../traces/queries"
import { getExperimentRow, updateExperimentRows } from "../queries"
import type { BranchPool } from "./branch-pool"
import { LeaseError } from "./provider"
import { snapshotInstant } from "./snapshot-instant"
import { Stopwatch } from "./stopwatch"

type Resolved = RouteOutput<"POST /replay/resolveDbBranchLease">

/** The source database belongs to one organization. To the others, there is no provider. */
async function poolOf({ db, branches, organizationId }: Scope): Promise<BranchPool> {
  const name = branches?.settings.ORG
  const owner = (await listOrganizations(db)).find((each) => !name || each.name === name)
  if (branches && owner?.id === organizationId) return branches
  throw new LeaseError(
    "provider_not_configured",
    "This server has no database branch provider for your organization. Set BITFAB_BRANCH_PROVIDER on the server, or replay without dbBranch.",
  )
}

function describeFailure(error: unknown, traceId: string): Resolved["leaseError"] {
  if (error instanceof LeaseError) return { code: error.code, message: error.message }
  logFailure("a database branch could not be made", error, { traceId })
  return { code: "branch_create_failed", message: errorMessage(error) }
}

/** Answers with a lease or with an error, never neither: to some clients that means "run live". */
export async function resolveLease(
  scope: Scope,
  { experimentId, traceId, dbBranchSettings }: ParsedInput<"POST /replay/resolveDbBranchLease">,
): Promise<Resolved> {
  const stopwatch = new Stopwatch()
  const experiment = await getExperimentRow(scope, experimentId)
  const trace = await getTrace(scope, traceId)
  await updateExperimentRows(scope, [experimentId], { lastActivityAt: now() })
  const dbSnapshotRef = fromJson<Resolved["dbSnapshotRef"]>(trace.dbSnapshotRef)
  const settings = dbBranchSettings ?? fromJson<DbBranchSettings>(experiment.dbBranchSettings) ?? {}
  try {
    const pool = await poolOf(scope)
    const instant = snapshotInstant(trace, dbSnapshotRef?.sdkWallClockBeforeFn)
    const holder = { organizationId: scope.organizationId, experimentId, traceId }
    const lease = await pool.lease({ ...holder, instant, settings, stopwatch })
    return { lease, leaseError: null, dbSnapshotRef, timings: stopwatch.read() }
  } catch (error) {
    const leaseError = describeFailure(error, traceId)
    return { lease: null, leaseError, dbSnapshotRef, timings: stopwatch.read() }
  }
}
