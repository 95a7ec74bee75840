import type { AgainstBase, HttpClient, RemainingWork, ReplaySource, RouteOutput } from "@bitfab/api"
import { findCommitRef } from "@bitfab/core/integration"
import { blankItem } from "../item/blank-item"
import type { ItemRunner } from "../item/item-runner"
import { warn } from "../output/warn"
import { readProvenance } from "../provenance/provenance"
import type { DbBranchOptions, ReplayOptions } from "../types/options"
import type { ReplayExperiment, ReplayItem } from "../types/results"
import { type RunFacts, runIdentity } from "./run-identity"

/** One attempt at one trace. */
export interface Pair {
  source: ReplaySource
  attempt: number
  /** Where it runs, if not where the plan's items do. */
  runner?: ItemRunner
}

export interface ReplayPlan {
  /** Undefined in a dry run. */
  experiment: ReplayExperiment | undefined
  attempts: number
  /** The traces that this run, or this shard of it, replays. */
  sources: ReplaySource[]
  pairs: Pair[]
  carriedOver: ReplayItem[]
  dbBranch: DbBranchOptions | undefined
}

interface RunExtras {
  facts: RunFacts | undefined
  against: AgainstBase | undefined
}

type Opened = RouteOutput<"POST /replay/start">

function branchSettings({ dbBranch }: ReplayOptions): DbBranchOptions | undefined {
  return dbBranch === true ? {} : dbBranch || undefined
}

async function start(
  http: HttpClient,
  key: string,
  options: ReplayOptions,
  { facts, against }: RunExtras,
): Promise<Opened> {
  const { traceIds, dryRun } = options
  if (traceIds && options.limit) warn("limit is ignored, since traceIds names the traces.")
  const dbBranchSettings = dryRun ? undefined : branchSettings(options)
  // While git works, the first request loads the HTTP client, connects and checks the key.
  const [provenance] = dryRun
    ? []
    : await Promise.all([readProvenance(options), http.request("GET /me", {})])
  // The first traces will wait for this, and git can answer while the server plans the run.
  if (!dryRun) void findCommitRef()
  return http.request("POST /replay/start", {
    ...provenance,
    traceFunctionKey: key,
    limit: options.limit,
    traceIds: traceIds?.slice(),
    datasetId: options.datasetId,
    datasetIds: options.datasetIds?.slice(),
    onlyWithAssertions: options.onlyWithAssertions,
    conversations: options.conversations,
    attempts: options.attempts ?? options.concurrency?.attempts,
    dryRun,
    shard: options.shard,
    runId: options.runId,
    against: against && { ref: against.ref, sha: against.sha, maxAttempts: against.maxAttempts },
    runIdentity: await runIdentity(options, facts),
    mock: options.mock ?? "marked",
    mockMatch: options.mockMatch,
    mockIgnore: options.mockIgnore?.slice(),
    includeDbBranchLease: dbBranchSettings !== undefined,
    dbBranchSettings,
    graderIds: options.graderIds?.slice(),
    graderNames: Object.keys(options.graders ?? {}),
    judgeAssertions: !options.skipAssertionJudging,
    baselineExperimentId: options.baselineExperimentId,
    name: options.name,
    notes: options.notes,
    metadata: options.metadata,
    experimentGroupId: options.experimentGroupId,
  })
}

function storedBranchSettings(opened: Opened): DbBranchOptions | undefined {
  return opened.includeDbBranchLease ? (opened.dbBranchSettings ?? {}) : undefined
}

function disagreesOnBranch(options: ReplayOptions, stored: DbBranchOptions | undefined): boolean {
  const { dbBranch } = options
  if (typeof dbBranch !== "object") return dbBranch === !stored
  const differs = ([name, value]: [string, unknown]): boolean =>
    stored?.[name as keyof DbBranchOptions] !== value
  return !stored || Object.entries(dbBranch).some(differs)
}

async function resume(
  http: HttpClient,
  key: string,
  options: ReplayOptions,
  { facts }: RunExtras,
): Promise<Opened> {
  const { git, codeChangeFiles } = await readProvenance(options)
  const resumed = await http.request("POST /replay/resume", {
    experimentId: options.resume as string,
    traceFunctionKey: key,
    git,
    codeChangeFiles,
    mock: options.mock ?? "marked",
    runIdentity: await runIdentity(options, facts),
    force: options.force,
  })
  if (disagreesOnBranch(options, storedBranchSettings(resumed))) {
    warn("dbBranch is ignored: a resumed experiment keeps the setting that it started with.")
  }
  return resumed
}

function pairsOf({ items, attempts, work }: Opened): Pair[] {
  if (work) {
    return work.map(({ itemIndex, attempt }) => ({
      source: items[itemIndex] as ReplaySource,
      attempt,
    }))
  }
  const round = (_: unknown, attempt: number): Pair[] =>
    items.map((source) => ({ source, attempt }))
  return Array.from({ length: attempts }, round).flat()
}

function carriedOverItems(
  sources: ReplaySource[],
  finished: RemainingWork["finished"],
): ReplayItem[] {
  const byId = new Map(sources.map((source) => [source.originalTraceId, source]))
  return finished.map(({ originalTraceId, attempt, traceId, error, errorKind }) => {
    const {
      originalSpanId = null,
      ingestionType = "captured",
      turn,
    } = byId.get(originalTraceId) ?? {}
    const item = blankItem({ originalTraceId, originalSpanId, ingestionType, turn }, attempt)
    return { ...item, traceId, error, errorKind, carriedOver: true }
  })
}

/** Either would otherwise look like a conversation that was checked whole. */
function warnOfPartialConversations({ items, otherFunctionKeys = [] }: Opened): void {
  const alone = items.filter(({ turn }) => !turn).length
  if (alone > 0) {
    warn(
      `${alone} selected trace(s) have no session, so each is replayed by itself. Record a conversation's turns with setSessionId.`,
    )
  }
  if (otherFunctionKeys.length > 0) {
    warn(
      `These sessions also hold traces of ${otherFunctionKeys.map((key) => JSON.stringify(key)).join(", ")}. Those are not replayed, so later turns lack any state that they left.`,
    )
  }
}

/** Starts or resumes the experiment, and lists the work that is left in it. */
export async function planReplay(
  http: HttpClient,
  traceFunctionKey: string,
  options: ReplayOptions,
  extras: RunExtras,
): Promise<ReplayPlan> {
  const opened = await (options.resume ? resume : start)(http, traceFunctionKey, options, extras)
  for (const traceId of opened.skippedOriginalTraceIds ?? []) {
    warn(`Skipping trace ${traceId}, which was deleted after the experiment started.`)
  }
  if (options.conversations) warnOfPartialConversations(opened)
  const { experimentId } = opened
  const experimentUrl = `${http.connection.serviceUrl}${opened.experimentUrl}`
  return {
    experiment: experimentId ? { experimentId, experimentUrl } : undefined,
    attempts: opened.attempts,
    sources: opened.items,
    pairs: pairsOf(opened),
    carriedOver: carriedOverItems(opened.items, opened.finished ?? []),
    dbBranch: storedBranchSettings(opened),
  }
}
