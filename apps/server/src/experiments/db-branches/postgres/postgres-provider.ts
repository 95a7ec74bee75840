import { rm } from "node:fs/promises"
import { join } from "node:path"
import { type Branch, type BranchProvider, type BranchRequest, LeaseError } from "../provider"
import type { PostgresSettings } from "../settings"
import { type BaseBackup, listBaseBackups, requireOwnTablespaces } from "./base-backups"
import { findInstallation, type Installation } from "./installation"
import { copyBackup, startInstance } from "./instance"
import { checkArchive } from "./wal-archive"
import { ProgramError, Workspace } from "./workspace"

/** PostgreSQL's words for an instant at which the backup was still being taken. */
const BACKUP_UNFINISHED = "recovery stop point is before consistent recovery point"

/** Restores a base backup and archived WAL into one temporary instance a lease. */
class PostgresProvider implements BranchProvider {
  readonly isLocal = true
  readonly #workspaces = new Map<string, Workspace>()

  constructor(
    private readonly settings: PostgresSettings,
    private readonly installation: Installation,
  ) {}

  async create(request: BranchRequest): Promise<Branch> {
    const { stopwatch } = request
    const backups = await stopwatch.time("projectResolveMs", () =>
      listBaseBackups(this.settings.BACKUP_DIR, this.installation),
    )
    return stopwatch.time("branchCreateMs", () => this.#restoreNewest(backups, request))
  }

  async destroy(leaseId: string): Promise<void> {
    await this.#workspaces.get(leaseId)?.close()
    this.#workspaces.delete(leaseId)
    // After a power cut, the folder is all that is left.
    await rm(this.#folder(leaseId), { recursive: true, force: true, maxRetries: 3 })
  }

  #folder(leaseId: string): string {
    return join(this.settings.WORK_DIR, `bitfab-branch-${leaseId}`)
  }

  async #restoreNewest(backups: BaseBackup[], request: BranchRequest): Promise<Branch> {
    const { leaseId, instant } = request
    // Given an instant before a backup began, PostgreSQL may silently serve the backup's newer data.
    for (const backup of backups.filter(({ begunBy }) => begunBy <= instant)) {
      try {
        return await this.#restore(backup, request)
      } catch (error) {
        if (!(error instanceof ProgramError && error.output.includes(BACKUP_UNFINISHED)))
          throw error
        await this.destroy(leaseId)
      }
    }
    throw new LeaseError(
      "snapshot_too_old",
      `The trace ran at ${instant}, before any base backup had finished (the oldest is from ${backups.at(-1)?.begunBy}). Replay a newer trace, or put an older backup in BITFAB_BRANCH_BACKUP_DIR.`,
    )
  }

  async #restore(backup: BaseBackup, request: BranchRequest): Promise<Branch> {
    const { settings, installation } = this
    const { leaseId, instant, signal } = request
    await requireOwnTablespaces(backup, settings.BACKUP_DIR)
    await checkArchive(installation, settings.ARCHIVE_DIR, backup, request)
    const workspace = new Workspace(this.#folder(leaseId), installation.runAs, signal)
    this.#workspaces.set(leaseId, workspace)
    await copyBackup(workspace, backup, instant)
    return { neonBranchId: leaseId, ...(await startInstance(workspace, installation, settings)) }
  }
}

export async function openPostgresProvider(settings: PostgresSettings): Promise<BranchProvider> {
  return new PostgresProvider(settings, await findInstallation(settings))
}
