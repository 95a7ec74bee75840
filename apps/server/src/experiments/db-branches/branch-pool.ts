import { setTimeout as sleep } from "node:timers/promises"
import type { DbBranchLease } from "@bitfab/api/contract"
import pLimit from "p-limit"
import { type BackgroundTask, repeat } from "../../base/background"
import { newId, now } from "../../base/db/columns"
import type { Database } from "../../base/db/database"
import type { LeaseRow } from "../../base/db/tables/work"
import { logFailure } from "../../base/log"
import {
  allLeases,
  deleteLease,
  endAbandonedLeases,
  endLeases,
  grantLease,
  type LeaseKey,
  reserveLease,
} from "./leases"
import { type BranchProvider, type BranchRequest, LeaseError } from "./provider"
import type { BranchSettings } from "./settings"
import { warmUp } from "./warm-up"

/** Just under the five minutes that clients wait, so that they get the reason and not a timeout. */
const LEASE_DEADLINE_MS = 290_000
const SWEEP_INTERVAL_MS = 1000
const SLOT_POLL_MS = 200
const RETRY_DESTROY_MS = 30_000

type LeaseRequest = Pick<LeaseRow, "organizationId" | "experimentId" | "traceId"> &
  Pick<BranchRequest, "instant" | "settings" | "stopwatch">

interface OwnedBranch extends LeaseKey {
  controller: AbortController
  creation: Promise<unknown>
}

function failure(message: string): LeaseError {
  return new LeaseError("branch_create_failed", message)
}

/**
 * Keeps branches in step with the table of leases, which all servers share: a branch is made only
 * for a row, and is destroyed once its row has expired or gone.
 */
export class BranchPool {
  /** The branches that this process made or is making. */
  readonly #held = new Map<string, OwnedBranch>()
  readonly #destroying = new Map<string, Promise<void>>()
  /** Leases that the sweep is destroying, or has just failed to. */
  readonly #swept = new Map<string, Promise<unknown>>()
  readonly #requests = new Set<AbortController>()
  /** First come, first served: otherwise each freed slot goes to the newest request. */
  readonly #queue = pLimit(1)
  #stopped = false

  constructor(
    private readonly db: Database,
    private readonly provider: BranchProvider,
    readonly settings: BranchSettings,
  ) {}

  /** Waits for a free slot, and makes a branch. If that fails, nothing of it is left. */
  async lease(request: LeaseRequest): Promise<DbBranchLease> {
    if (this.#stopped) throw failure("The server is stopping.")
    const controller = new AbortController()
    const late = failure(`The branch was not ready within ${LEASE_DEADLINE_MS / 1000} seconds.`)
    const deadline = setTimeout(() => controller.abort(late), LEASE_DEADLINE_MS)
    this.#requests.add(controller)
    try {
      const row = await this.#queue(() => this.#reserve(request, controller.signal))
      const creation = this.#create(row, request, controller.signal)
      this.#held.set(row.id, { ...row, controller, creation })
      return await creation.catch(async (error: unknown) => {
        const cause = controller.signal.reason ?? error
        await this.#discard(row)
        throw cause
      })
    } finally {
      clearTimeout(deadline)
      this.#requests.delete(controller)
    }
  }

  /** Destroys the branch of a lease that has ended, then frees its slot. */
  destroy(lease: LeaseKey): Promise<void> {
    const destroying =
      this.#destroying.get(lease.id) ??
      this.#destroy(lease).finally(() => this.#destroying.delete(lease.id))
    this.#destroying.set(lease.id, destroying)
    return destroying
  }

  start(): BackgroundTask {
    const sweep = repeat("the sweep of database branches", SWEEP_INTERVAL_MS, () => this.#sweep())
    return {
      stop: async (): Promise<void> => {
        this.#stopped = true
        for (const request of this.#requests) request.abort(failure("The server is stopping."))
        await sweep.stop()
        const local = this.provider.isLocal ? [...this.#held.values()] : []
        await Promise.all(local.map((lease) => this.#discard(lease)))
        await Promise.allSettled([...this.#swept.values(), ...this.#destroying.values()])
      },
    }
  }

  async #reserve(request: LeaseRequest, signal: AbortSignal): Promise<LeaseRow> {
    const { organizationId, experimentId, traceId } = request
    const { MAX_LEASES, LEASE_SECONDS } = this.settings
    while (!signal.aborted) {
      const expiresAt = now(LEASE_DEADLINE_MS + LEASE_SECONDS * 1000)
      const row = { organizationId, id: newId(), experimentId, traceId, branchId: null, expiresAt }
      if (await reserveLease(this.db, row, MAX_LEASES)) return row
      await endAbandonedLeases(this.db)
      await sleep(SLOT_POLL_MS)
    }
    if (this.#stopped) throw signal.reason
    throw new LeaseError(
      "branch_limit_reached",
      `All ${MAX_LEASES} branches stayed in use. Lower the replay's concurrency, or raise BITFAB_BRANCH_MAX_LEASES on the server.`,
    )
  }

  async #create(row: LeaseRow, request: LeaseRequest, signal: AbortSignal): Promise<DbBranchLease> {
    const branchRequest = { ...request, leaseId: row.id, expiresAt: row.expiresAt, signal }
    const branch = await this.provider.create(branchRequest)
    await warmUp(branch, branchRequest)
    const { neonBranchId, databaseUrl, providerConsoleUrl, region } = branch
    const expiresAt = now(this.settings.LEASE_SECONDS * 1000)
    const granted = await grantLease(this.db, row, { branchId: neonBranchId, expiresAt })
    if (!granted) throw failure("The replay stopped before its branch was ready.")
    return {
      neonBranchId,
      envKey: this.settings.ENV_KEY,
      databaseUrl,
      expiresAt,
      snapshotTimestamp: request.instant,
      providerConsoleUrl,
      readOnly: false,
      region,
    }
  }

  async #destroy(lease: LeaseKey): Promise<void> {
    const held = this.#held.get(lease.id)
    held?.controller.abort(failure("The replay stopped before its branch was ready."))
    await Promise.allSettled([held?.creation])
    await this.provider.destroy(lease.id)
    this.#held.delete(lease.id)
    await deleteLease(this.db, lease)
  }

  /** Never rejects. What it cannot destroy is left, as expired, for the sweep. */
  async #discard(lease: LeaseKey): Promise<void> {
    const { organizationId, id } = lease
    await Promise.allSettled([endLeases({ db: this.db, organizationId }, { id })])
    await this.destroy(lease).catch((error: unknown) =>
      logFailure("a database branch could not be destroyed", error, { leaseId: id }),
    )
  }

  async #sweep(): Promise<void> {
    // Read before the rows, so that a lease reserved meanwhile is not taken for one that is gone.
    const held = [...this.#held.values()]
    const rows = await allLeases(this.db)
    const live = new Set(rows.filter((row) => row.expiresAt > now()).map((row) => row.id))
    for (const lease of [...rows, ...held]) {
      if (live.has(lease.id) || this.#swept.has(lease.id)) continue
      // Not awaited: one slow branch must not keep the others alive.
      const discarded = this.#discard(lease).then(() =>
        setTimeout(() => this.#swept.delete(lease.id), RETRY_DESTROY_MS).unref(),
      )
      this.#swept.set(lease.id, discarded)
    }
  }
}
