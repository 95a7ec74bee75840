import type {
  ArchiveAssertionsParams,
  ReviewAssertionsParams,
  SaveAssertion,
  SavedTraceAssertion,
  TraceAssertion,
  TraceAssertionSource,
  TraceAssertionsResult,
  UndoReviewParams,
} from "../contract/assertions"
import type { DeleteTracesResult } from "../contract/deletion"
import type { FunctionOverview, FunctionOverviewParams } from "../contract/function-overview"
import type { SaveScenarioParams, Scenario } from "../contract/scenarios"
import type {
  TraceCount,
  TraceFilters,
  TraceListParams,
  TraceListResult,
  TraceSearchParams,
  TraceSearchResult,
} from "../contract/traces"
import type { HttpClient } from "../http-client"
import { AssertionGenerationError, AssertionGenerationTimeoutError } from "./generation-errors"
import { poll } from "./poll"

export interface TraceAssertionsUpdate {
  traceId: string
  assertions: SaveAssertion[]
}

export interface SaveAssertionsAllParams {
  updates: TraceAssertionsUpdate[]
  /** Who wrote them. Defaults to "agent". */
  source?: TraceAssertionSource
  /** Saves the wording as sent, with no check against the writing rules. */
  skipGuidedRewrite?: boolean
}

export type SaveAssertionsParams = TraceAssertionsUpdate & Omit<SaveAssertionsAllParams, "updates">

export interface GenerateAssertionsOptions {
  /** Steers what the assertions are about. Up to 10,000 characters. */
  guidance?: string
  /** Defaults to every category. */
  categoryIds?: string[]
  /** Starts over, where a repeated call would return the same drafts. */
  regenerate?: boolean
  /** How long to wait. Defaults to 600,000. */
  timeoutMs?: number
}

export class TracesClient {
  constructor(private readonly http: HttpClient) {}

  search(params: TraceSearchParams): Promise<TraceSearchResult> {
    return this.http.request("POST /traces/search", params)
  }

  /** Finds traces by their text and by any filter, newest first, each with what matched. */
  list(params: TraceListParams = {}): Promise<TraceListResult> {
    return this.http.request("POST /traces/list", params)
  }

  /** How many traces `list` would give over all its pages. */
  count(filters: TraceFilters = {}): Promise<TraceCount> {
    return this.http.request("POST /traces/count", filters)
  }

  /** A function's production runs, errors, rule failures, cost and latency over time. */
  overview(params: FunctionOverviewParams): Promise<FunctionOverview> {
    return this.http.request("GET /traceFunctions/overview", params)
  }

  /** Deletes up to 1,000 traces for good, with their replays, assertions and verdicts. */
  delete(traceIds: string[]): Promise<DeleteTracesResult> {
    return this.http.request("POST /traces/delete", { traceIds })
  }

  /** Deletes every trace of a session, as `delete` does. */
  deleteSession(sessionId: string): Promise<DeleteTracesResult> {
    return this.http.request("POST /traces/delete", { sessionId })
  }

  /** A replay reads its original's assertions, and names it in `inheritedFrom`. */
  getAssertions(traceId: string): Promise<TraceAssertionsResult> {
    return this.http.request("GET /traces/:traceId/assertions", { traceId })
  }

  /** Adds assertions to an original trace, or edits those with an `id`. It never approves them. */
  saveAssertions({
    traceId,
    assertions,
    ...options
  }: SaveAssertionsParams): Promise<SavedTraceAssertion[]> {
    return this.save({ ...options, updates: [{ traceId, assertions }] }, false)
  }

  /**
   * Saves for up to 500 traces at once, all or nothing. An assertion that its trace already has is
   * not added again: the existing one comes back, marked `skipped`.
   */
  saveAssertionsAll(params: SaveAssertionsAllParams): Promise<SavedTraceAssertion[]> {
    return this.save(params, true)
  }

  private async save(
    params: SaveAssertionsAllParams,
    skipIdentical: boolean,
  ): Promise<SavedTraceAssertion[]> {
    const { updates, source = "agent", skipGuidedRewrite } = params
    if (updates.length === 0) return []
    const input = { updates, source, guidedRewrite: !skipGuidedRewrite, skipIdentical }
    return (await this.http.request("POST /traces/assertions", input)).assertions
  }

  /**
   * Records a decision on up to 1,000 assertions as the key's owner, all or nothing. Approval has
   * each one judged on its trace.
   */
  async reviewAssertions({
    traceId,
    ...review
  }: ReviewAssertionsParams): Promise<TraceAssertion[]> {
    const { assertions } = await (traceId === undefined
      ? this.http.request("POST /assertions/review", review)
      : this.http.request("POST /traces/:traceId/assertions/review", { traceId, ...review }))
    return assertions
  }

  /** Takes back the key's owner's last decision or filing, and restores whose decision it was. */
  async undoReview(params: UndoReviewParams): Promise<TraceAssertion[]> {
    return (await this.http.request("POST /assertions/undo", params)).assertions
  }

  /** Retires assertions, all or nothing, and resolves with their ids. */
  async archiveAssertions(params: ArchiveAssertionsParams): Promise<string[]> {
    return (await this.http.request("POST /traces/:traceId/assertions/archive", params)).archived
  }

  /** Has the server's judge draft assertions, and resolves with the drafts once it has. */
  async generateAssertions(
    traceId: string,
    { timeoutMs = 600_000, ...options }: GenerateAssertionsOptions = {},
  ): Promise<TraceAssertion[]> {
    const input = { ...options, traceId }
    const { generation, assertions } = await poll<Omit<TraceAssertionsResult, "inheritedFrom">>({
      first: await this.http.request("POST /traces/:traceId/assertions/generate", input),
      // A generation outlives a restart of the server, so the wait for it does too.
      read: () => this.http.request("GET /traces/:traceId/assertions", { traceId }, { retries: 4 }),
      isSettled: (state) => state.generation?.status !== "running",
      timeoutMs,
    })
    if (generation?.status === "running") {
      throw new AssertionGenerationTimeoutError(traceId, timeoutMs)
    }
    if (generation?.status !== "completed") {
      throw new AssertionGenerationError(traceId, generation?.error ?? "The server gave no cause.")
    }
    return generation.assertionIds.flatMap((id) => assertions.find((each) => each.id === id) ?? [])
  }

  async getScenario(traceId: string): Promise<Scenario> {
    return (await this.http.request("GET /traces/:traceId/scenario", { traceId })).scenario
  }

  /** Edits a scenario that exists. A trace with none rejects with a 404. */
  async saveScenario(params: SaveScenarioParams): Promise<Scenario> {
    return (await this.http.request("POST /traces/:traceId/scenario", params)).scenario
  }
}
