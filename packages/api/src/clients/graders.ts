import type {
  GetGraderVerdictsParams,
  Grader,
  GraderPage,
  GraderVerdict,
  GraderVerdictOutcome,
  GraderVerdictUpdate,
  ListGradersParams,
  LiveStatus,
  OverruleGraderParams,
  PreviewRuleParams,
  RulePreview,
  SaveGraderParams,
  SaveGraderResult,
  UndoOverruleParams,
} from "../contract/graders"
import type { HttpClient } from "../http-client"

export class GradersClient {
  constructor(private readonly http: HttpClient) {}

  /** Edits by `graderId`, or upserts by function and name. Without `status`, it is restored. */
  save(params: SaveGraderParams): Promise<SaveGraderResult> {
    return this.http.request("POST /graders", params)
  }

  /** How a rule with this check would have scored the last 100 traces. It saves nothing. */
  preview(params: PreviewRuleParams): Promise<RulePreview> {
    return this.http.request("POST /graders/preview", params)
  }

  getLiveStatus(graderId: string): Promise<LiveStatus> {
    return this.http.request("GET /graders/:graderId/live", { graderId })
  }

  list(params: ListGradersParams = {}): Promise<GraderPage> {
    return this.http.request("GET /graders", params)
  }

  async get(graderId: string): Promise<Grader> {
    return (await this.http.request("GET /graders/:graderId", { graderId })).grader
  }

  /** Later experiments stop running it; its verdicts stay. */
  async archive(graderId: string): Promise<Grader> {
    return (await this.save({ graderId, status: "archived" })).grader
  }

  /** Needs `traceIds`, `graderId` or both. */
  async getVerdicts(params: GetGraderVerdictsParams): Promise<GraderVerdict[]> {
    if (params?.traceIds?.length === 0) return []
    return (await this.http.request("GET /graderVerdicts", params)).verdicts
  }

  /** Gives the key's owner's verdict in place of the grader's, which stays in `overruled`. */
  async overrule(params: OverruleGraderParams): Promise<GraderVerdict> {
    return (await this.http.request("POST /graderVerdicts/human", params)).verdict
  }

  async undoOverrule(params: UndoOverruleParams): Promise<GraderVerdict> {
    return (await this.http.request("POST /graderVerdicts/human/undo", params)).verdict
  }

  /** Stops a dataset's or an experiment's rerun, and resolves with how many traces it had left. */
  async cancelRerun(runId: string): Promise<number> {
    return (await this.http.request("POST /graderReruns/:runId/cancel", { runId })).cancelledTraces
  }

  /** For external graders only. Replaces the grader's earlier verdict on the trace. */
  async saveVerdict(update: GraderVerdictUpdate): Promise<GraderVerdictOutcome> {
    const [outcome] = await this.saveVerdictAll([update])
    return outcome as GraderVerdictOutcome
  }

  /** Takes up to 200 updates, and saves all of them or none. */
  async saveVerdictAll(updates: GraderVerdictUpdate[]): Promise<GraderVerdictOutcome[]> {
    if (updates.length === 0) return []
    return (await this.http.request("POST /graderVerdicts", { verdicts: updates })).verdicts
  }
}
