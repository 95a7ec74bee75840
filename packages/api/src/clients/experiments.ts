import type {
  SaveExperimentGroupParams,
  SaveExperimentGroupResult,
} from "../contract/experiment-groups"
import type {
  CompareExperimentOptions,
  ExperimentTracePage,
  GateSummary,
  ListExperimentTracesParams,
} from "../contract/experiment-results"
import type { ExperimentComparison, ExperimentRollupResult } from "../contract/experiment-rollup"
import type { ExperimentTraceDetail } from "../contract/experiment-traces"
import type {
  Experiment,
  ExperimentPage,
  ListExperimentsParams,
  ReplayStatus,
  UpdateExperimentParams,
} from "../contract/experiments"
import type { GraderRerun, RerunGradersResult } from "../contract/grader-reruns"
import type { AddGradersResult, RemoveGradersResult } from "../contract/graders"
import type { HttpClient } from "../http-client"
import { type RerunGradersOptions, waitForRerun } from "./grader-reruns"
import { poll } from "./poll"

/** An invalid date is sent as it prints, so that the server refuses it by name. */
function toTimestamp(time: Date | string | undefined): string | undefined {
  return time instanceof Date ? (time.toJSON() ?? String(time)) : time
}

export class ExperimentsClient {
  constructor(private readonly http: HttpClient) {}

  /** Newest first. Filters combine. */
  list(params: ListExperimentsParams = {}): Promise<ExperimentPage> {
    const { metadata, createdAfter, createdBefore } = params
    return this.http.request("GET /experiments", {
      ...params,
      metadata: metadata && Object.keys(metadata).length > 0 ? metadata : undefined,
      createdAfter: toTimestamp(createdAfter),
      createdBefore: toTimestamp(createdBefore),
    })
  }

  async get(experimentId: string): Promise<Experiment> {
    return (await this.http.request("GET /experiments/:experimentId", { experimentId })).experiment
  }

  async update(experimentId: string, params: UpdateExperimentParams): Promise<Experiment> {
    const input = { ...params, experimentId }
    return (await this.http.request("PATCH /experiments/:experimentId", input)).experiment
  }

  getRollup(experimentId: string): Promise<ExperimentRollupResult> {
    return this.http.request("GET /experiments/:experimentId/rollup", { experimentId })
  }

  /** Reads up to 100 rollups in one request, in the order given. */
  async getRollupAll(experimentIds: string[]): Promise<ExperimentRollupResult[]> {
    if (experimentIds.length === 0) return []
    return (await this.http.request("GET /experiments/rollups", { experimentIds })).rollups
  }

  /**
   * Tells a change from noise. The baseline is the experiment named here, else the one named at
   * start, else the original traces.
   */
  compare(
    experimentId: string,
    options: CompareExperimentOptions = {},
  ): Promise<ExperimentComparison> {
    const input = { ...options, experimentId }
    return this.http.request("GET /experiments/:experimentId/comparison", input)
  }

  /**
   * The account, with each gate's decision and what it rests on. Waits up to `timeoutMs` for the
   * experiment to end and its verdicts to come in, and then gives what there is.
   */
  async getGateSummary(
    experimentId: string,
    { timeoutMs = 0, ...options }: CompareExperimentOptions & { timeoutMs?: number } = {},
  ): Promise<GateSummary> {
    const input = { ...options, experimentId }
    const read = (): Promise<GateSummary> =>
      this.http.request("GET /experiments/:experimentId/gate", input, { retries: 3 })
    const isSettled = ({ status, judging }: GateSummary): boolean =>
      status !== "pending" && !judging
    return poll({ first: await read(), read, isSettled, timeoutMs })
  }

  /** One row for each original trace, regressed first. */
  listTraces(
    experimentId: string,
    params: ListExperimentTracesParams = {},
  ): Promise<ExperimentTracePage> {
    return this.http.request("GET /experiments/:experimentId/traces", { ...params, experimentId })
  }

  /** `traceId` is an original's or one of its replays'. */
  async getTrace(experimentId: string, traceId: string): Promise<ExperimentTraceDetail> {
    const input = { experimentId, traceId }
    return (await this.http.request("GET /experiments/:experimentId/traces/:traceId", input)).trace
  }

  /** Judges what is waiting, or what the judge failed on. `getGateSummary` waits for it. */
  judge(experimentId: string): Promise<{ queued: number }> {
    return this.http.request("POST /experiments/:experimentId/judge", { experimentId })
  }

  getReplayStatus(experimentId: string): Promise<ReplayStatus> {
    return this.http.request("GET /experiments/:experimentId/replayStatus", { experimentId })
  }

  /** Groups `experimentIds`, or edits the group `experimentGroupId`. */
  saveGroup(params: SaveExperimentGroupParams): Promise<SaveExperimentGroupResult> {
    return this.http.request("POST /experimentGroups", params)
  }

  /** A finished experiment is not graded again until `rerunGraders`. */
  addGraders(experimentId: string, graderIds: string[]): Promise<AddGradersResult> {
    return this.http.request("POST /experiments/:experimentId/graders", { experimentId, graderIds })
  }

  removeGraders(experimentId: string, graderIds: string[]): Promise<RemoveGradersResult> {
    const input = { experimentId, graderIds }
    return this.http.request("POST /experiments/:experimentId/removeGraders", input)
  }

  /** As `datasets.rerunGraders`, on the experiment's replays and never on their originals. */
  async rerunGraders(
    experimentId: string,
    { graderIds, timeoutMs }: RerunGradersOptions = {},
  ): Promise<RerunGradersResult> {
    const input = { experimentId, graderIds }
    const started = await this.http.request("POST /experiments/:experimentId/rerunGraders", input)
    return waitForRerun(started, (runId) => this.getGraderRerun(experimentId, runId), timeoutMs)
  }

  async getGraderRerun(experimentId: string, runId?: string): Promise<GraderRerun | null> {
    const input = { experimentId, runId }
    return (await this.http.request("GET /experiments/:experimentId/rerunGraders", input)).run
  }
}
