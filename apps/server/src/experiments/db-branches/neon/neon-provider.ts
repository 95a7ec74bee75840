import { setTimeout as sleep } from "node:timers/promises"
import { now } from "../../../base/db/columns"
import { type Branch, type BranchProvider, type BranchRequest, LeaseError } from "../provider"
import type { NeonSettings } from "../settings"
import { type NeonApi, NeonError, neonApi } from "./neon-api"

const FIRST_POLL_MS = 200
/** Neon allows about 11 requests a second, for all leases together. */
const SLOWEST_POLL_MS = 2000
const DESTROY_TIMEOUT_MS = 20_000
const REFUSALS = [400, 403, 409, 412, 422]

interface Project {
  region_id: string
  history_retention_seconds: number
}

interface Operation {
  id: string
  action: string
  status: string
  error?: string
}

function branchName(leaseId: string): string {
  return `bitfab-${leaseId}`
}

/** A failed operation is not over: Neon retries it, until it finishes or is cancelled. */
async function waitFor(api: NeonApi, started: Operation, signal: AbortSignal): Promise<void> {
  let operation = started
  let delayMs = FIRST_POLL_MS
  while (operation.status !== "finished" && operation.status !== "skipped") {
    if (operation.status === "cancelled") {
      throw new Error(`Neon cancelled ${operation.action}: ${operation.error ?? "no reason given"}`)
    }
    await sleep(delayMs, undefined, { signal })
    delayMs = Math.min(delayMs * 2, SLOWEST_POLL_MS)
    const path = `/operations/${operation.id}`
    operation = (await api<{ operation: Operation }>("GET", path, { signal })).operation
  }
}

/**
 * Sends a request with a setting that not every project may use, and again without it if Neon
 * refuses. Neon documents no error code for these refusals, and a refused request has done nothing.
 */
async function withOptional<Body>(
  setting: object,
  send: (setting: object) => Promise<Body>,
): Promise<Body> {
  try {
    return await send(setting)
  } catch (error) {
    if (error instanceof NeonError && REFUSALS.includes(error.status)) return send({})
    throw error
  }
}

async function createBranch(
  api: NeonApi,
  parentId: string | undefined,
  { leaseId, instant, expiresAt, settings, signal }: BranchRequest,
): Promise<string> {
  const place = { name: branchName(leaseId), parent_id: parentId, parent_timestamp: instant }
  const endpoints = [
    {
      type: "read_write",
      autoscaling_limit_min_cu: settings.minCu,
      autoscaling_limit_max_cu: settings.maxCu,
    },
  ]
  // Neon then deletes the branch even if this server never comes back. It takes whole seconds, and
  // does not support an expiry together with its Data API.
  const expiring = { expires_at: expiresAt.replace(/\.\d+Z$/, "Z") }
  type Created = { branch: { id: string }; operations: Operation[] }
  const { branch, operations } = await withOptional(expiring, (expiry) =>
    api<Created>("POST", "/branches", {
      json: { branch: { ...place, ...expiry }, endpoints },
      signal,
    }),
  )
  for (const operation of operations) await waitFor(api, operation, signal)
  return branch.id
}

async function create(api: NeonApi, neon: NeonSettings, request: BranchRequest): Promise<Branch> {
  const { instant, stopwatch, signal } = request
  const { project } = await stopwatch.time("projectResolveMs", () =>
    api<{ project: Project }>("GET", "", { signal }),
  )
  const oldest = now(-project.history_retention_seconds * 1000)
  if (instant < oldest) {
    throw new LeaseError(
      "snapshot_too_old",
      `The trace ran at ${instant}, but the Neon project's history begins at ${oldest}. Replay a newer trace, and lengthen the project's history retention.`,
    )
  }
  const id = await stopwatch.time("branchCreateMs", () =>
    createBranch(api, neon.NEON_PARENT_ID, request),
  )
  const searchParams = { branch_id: id, database_name: neon.DATABASE, role_name: neon.ROLE }
  const { uri } = await stopwatch.time("connectionUriMs", () =>
    api<{ uri: string }>("GET", "/connection_uri", { searchParams, signal }),
  )
  return {
    neonBranchId: id,
    databaseUrl: uri,
    region: project.region_id,
    providerConsoleUrl: `https://console.neon.tech/app/projects/${neon.NEON_PROJECT_ID}/branches/${id}`,
  }
}

/** Finds the branch by name, which is known even if the response to its creation was lost. */
async function destroy(api: NeonApi, leaseId: string): Promise<void> {
  const signal = AbortSignal.timeout(DESTROY_TIMEOUT_MS)
  const search = branchName(leaseId)
  type Listed = { branches: { id: string; name: string }[] }
  const { branches } = await api<Listed>("GET", "/branches", { searchParams: { search }, signal })
  const branch = branches.find(({ name }) => name === search)
  if (!branch) return
  try {
    // Otherwise Neon keeps this copy of the app's data for 7 days.
    await withOptional({ hard_delete: true }, (query) =>
      api("DELETE", `/branches/${branch.id}`, { searchParams: { ...query }, signal }),
    )
  } catch (error) {
    if (!(error instanceof NeonError && error.status === 404)) throw error
  }
}

export function neonProvider(settings: NeonSettings): BranchProvider {
  const api = neonApi(settings)
  return {
    isLocal: false,
    create: (request) => create(api, settings, request),
    destroy: (leaseId) => destroy(api, leaseId),
  }
}
