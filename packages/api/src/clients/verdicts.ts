import { BitfabError } from "@bitfab/core"
import type { Justification } from "../contract/assertions"
import type { PassFailVerdict, VerdictConfidence } from "../contract/common"
import type {
  AssertionVerdictEvidence,
  HumanVerdictOutcome,
  HumanVerdictUpdate,
  JudgeAgreement,
  TraceVerdicts,
  UndoHumanVerdictParams,
  VerdictOutcome,
} from "../contract/verdicts"
import type { HttpClient } from "../http-client"

const TRACES_PER_READ = 100

/** A trace by its id, or a replay by its original. The second form needs an `experimentId`. */
export type VerdictAddress = { traceId: string } | { originalTraceId: string; attempt?: number }
export type VerdictTarget = VerdictAddress & { assertionId: string }
export type ArchiveVerdictTarget = VerdictAddress & { assertionId?: string }

export type VerdictUpdate =
  | (VerdictTarget &
      (
        | {
            verdict: PassFailVerdict
            annotation: string
            confidence?: VerdictConfidence
            /** Omit it to keep the saved evidence; null clears it. */
            evidence?: Justification | null
          }
        | { verdict: "abstained"; annotation?: string }
        | { skip: true; annotation?: string }
      ))
  | (ArchiveVerdictTarget & { archive: true })

function requireAssertionIds(updates: { assertionId?: string; archive?: boolean }[]): void {
  const position = updates.findIndex((update) => !update.assertionId && !update.archive)
  if (position === -1) return
  throw new BitfabError(
    `Verdict ${position + 1} of ${updates.length} has no assertionId. A verdict scores one approved assertion, never a whole trace.`,
  )
}

export class VerdictsClient {
  constructor(private readonly http: HttpClient) {}

  async save(update: VerdictUpdate, experimentId?: string): Promise<VerdictOutcome> {
    const [outcome] = await this.saveAll([update], experimentId)
    return outcome as VerdictOutcome
  }

  /** Writes up to 200 agent verdicts, all or nothing. */
  async saveAll(updates: VerdictUpdate[], experimentId?: string): Promise<VerdictOutcome[]> {
    requireAssertionIds(updates)
    if (updates.length === 0) return []
    const input = { verdicts: updates, experimentId }
    return (await this.http.request("POST /traces/verdicts", input)).verdicts
  }

  /** Withholds a verdict, for a check that never ran. It counts in no pass rate. */
  skip(
    target: VerdictTarget & { annotation?: string },
    experimentId?: string,
  ): Promise<VerdictOutcome> {
    return this.save({ ...target, skip: true }, experimentId)
  }

  /** Records that the evidence shows nothing either way. It counts as a fail. */
  abstain(
    target: VerdictTarget & { annotation?: string },
    experimentId?: string,
  ): Promise<VerdictOutcome> {
    return this.save({ ...target, verdict: "abstained" }, experimentId)
  }

  /** Clears the agent's verdict. A person's stays. */
  archive(target: ArchiveVerdictTarget, experimentId?: string): Promise<VerdictOutcome> {
    return this.save({ ...target, archive: true }, experimentId)
  }

  async saveHuman(update: HumanVerdictUpdate): Promise<HumanVerdictOutcome> {
    const [outcome] = await this.saveHumanAll([update])
    return outcome as HumanVerdictOutcome
  }

  /** Writes up to 200 verdicts of a person, all or nothing. They outrank the agent's. */
  async saveHumanAll(updates: HumanVerdictUpdate[]): Promise<HumanVerdictOutcome[]> {
    requireAssertionIds(updates)
    if (updates.length === 0) return []
    return (await this.http.request("POST /traces/verdicts/human", { verdicts: updates })).verdicts
  }

  /** Takes back the key's owner's verdict, which restores the one that it overruled. */
  async undoHuman(params: UndoHumanVerdictParams): Promise<void> {
    await this.http.request("POST /traces/verdicts/human/undo", params)
  }

  /** Null for an unknown trace. */
  async get(traceId: string): Promise<TraceVerdicts | null> {
    const [verdicts] = await this.getAll([traceId])
    return verdicts ?? null
  }

  /** Leaves out unknown traces. */
  async getAll(traceIds: string[]): Promise<TraceVerdicts[]> {
    const verdicts: TraceVerdicts[] = []
    for (let start = 0; start < traceIds.length; start += TRACES_PER_READ) {
      const input = { traceIds: traceIds.slice(start, start + TRACES_PER_READ) }
      verdicts.push(...(await this.http.request("GET /traces/verdicts", input)).verdicts)
    }
    return verdicts
  }

  /** Lists each judge model that has a verdict on which a person gave one too. */
  async getJudgeAgreement(): Promise<JudgeAgreement[]> {
    return (await this.http.request("GET /judgeAgreement", {})).models
  }

  /** Has the server's judge propose quotes from the trace. Nothing is saved. */
  async generateEvidence(
    traceId: string,
    assertionId: string,
  ): Promise<AssertionVerdictEvidence[]> {
    const route = "GET /traces/:traceId/assertions/:assertionId/evidence"
    return (await this.http.request(route, { traceId, assertionId })).evidence
  }
}
