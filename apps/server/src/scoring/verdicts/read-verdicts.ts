import type { AssertionVerdict, Justification, Person, TraceVerdicts } from "@bitfab/api/contract"
import { membersById } from "../../access/organizations/members"
import { fromJson } from "../../base/db/columns"
import type { AssertionRow } from "../../base/db/tables/assertions"
import { NO_JUDGE } from "../../base/judge/judge-error"
import type { Scope } from "../../base/scope"
import { tracesWithJobs } from "../../jobs/queue"
import { originalIdsOf } from "../assertions/lineage"
import { assertionsOf, isApproved } from "../assertions/queries"
import { crashedReplays } from "./crashed-replays"
import { loadVerdicts, type StoredVerdict } from "./queries"
import { ASSERTION_JOB, CHECKS_JOB } from "./queue-judging"
import { overallVerdict, replayVerdicts, type VerdictValue } from "./rules"
import { presentRulings, rulingsOf } from "./rulings"

const CRASHED = "The replay threw before it finished, so what passed does not make it a pass."

interface TraceState {
  isReplay: boolean
  hasCrashed: boolean
  isBeingJudged: boolean
  hasJudge: boolean
  members: Map<string, Person>
}

function statusOf(
  outcome: VerdictValue | null,
): Pick<AssertionVerdict, "verdict" | "verdictStatus"> {
  if (outcome === "skipped") return { verdict: null, verdictStatus: "skipped" }
  if (outcome === "error" || outcome === null) return { verdict: null, verdictStatus: "not-judged" }
  return { verdict: outcome, verdictStatus: "judged" }
}

function presentVerdict(verdict: StoredVerdict, { members }: TraceState): AssertionVerdict {
  const automatic = verdict.automatic && {
    verdict: verdict.automatic.outcome,
    annotation: verdict.automatic.annotation,
    evidence: fromJson<Justification>(verdict.automatic.evidence),
  }
  return {
    assertionId: verdict.assertionId,
    assertion: verdict.archived ? null : verdict.assertion,
    ...statusOf(verdict.outcome),
    source: verdict.source,
    annotation: verdict.annotation,
    evidence: fromJson(verdict.evidence),
    confidence: verdict.confidence,
    approved: verdict.source === "human",
    awaitingReason: verdict.outcome === "error" ? verdict.annotation : null,
    outdated: verdict.outdated,
    ...presentRulings(rulingsOf(verdict), automatic, verdict.revision, members),
  }
}

function awaitingReason({ check }: AssertionRow, state: TraceState): string {
  if (!check && !state.hasJudge) return NO_JUDGE
  if (state.isBeingJudged) return "It is being judged."
  return state.isReplay
    ? "It was not judged on this replay: it was approved later, judging was skipped, or its verdict was archived. Replay again to judge it."
    : "It has not been judged on this trace. Approve it again to have it judged."
}

function presentAwaiting(assertion: AssertionRow, state: TraceState): AssertionVerdict {
  return {
    assertionId: assertion.id,
    assertion: assertion.assertion,
    ...statusOf(null),
    source: "agent",
    annotation: null,
    evidence: null,
    confidence: null,
    approved: false,
    awaitingReason: awaitingReason(assertion, state),
    outdated: false,
    ...presentRulings([], undefined, assertion.revision, state.members),
  }
}

/** The trace's overall verdict, with the annotation and evidence of the first deciding assertion. */
function summarize(
  counted: StoredVerdict[],
  isUnfinished: boolean,
  hasCrashed: boolean,
): Omit<TraceVerdicts, "traceId" | "assertions"> {
  const soFar = overallVerdict(counted.map((verdict) => verdict.outcome))
  // A pass could still turn into a fail while the rest are being judged.
  const given = soFar === "pass" && isUnfinished ? null : soFar
  const hasMiss = counted.some((verdict) => verdict.skipReason === "missed")
  // A run that throws passes checks like "notCalled" by doing nothing.
  const isHollowPass = given === "pass" && hasCrashed
  const outcome = isHollowPass || (given === "pass" && hasMiss) ? "skipped" : given
  const having = (wanted: VerdictValue | null): StoredVerdict[] =>
    counted
      .filter((verdict) => verdict.outcome === wanted)
      .sort((a, b) => a.assertionId.localeCompare(b.assertionId))
  const deciding = isHollowPass ? [] : having(outcome)
  const byPerson = (verdict: StoredVerdict): boolean => verdict.source === "human"
  return {
    ...statusOf(outcome),
    annotation: isHollowPass ? CRASHED : (deciding[0]?.annotation ?? null),
    evidence: fromJson(deciding[0]?.evidence ?? null),
    // One failure decides a trace, but a pass takes every assertion.
    approved: outcome === "pass" ? deciding.every(byPerson) : deciding.some(byPerson),
    passed: having("pass").length,
    failed: having("fail").length + having("abstained").length,
    abstained: having("abstained").length,
  }
}

function presentTrace(
  stored: StoredVerdict[],
  assertions: AssertionRow[],
  state: TraceState,
): Omit<TraceVerdicts, "traceId"> {
  const counted = state.isReplay
    ? replayVerdicts(stored)
    : stored.filter((verdict) => !verdict.outdated)
  // An archived assertion's last verdict stays readable on the original, though it counts no more.
  const shown = state.isReplay
    ? counted
    : [...counted, ...replayVerdicts(stored.filter((verdict) => verdict.archived))]
  const judgedIds = new Set(shown.map((verdict) => verdict.assertionId))
  const awaiting = assertions.filter((row) => isApproved(row) && !judgedIds.has(row.id))
  const rows = [
    ...shown.map((row) => presentVerdict(row, state)),
    ...awaiting.map((row) => presentAwaiting(row, state)),
  ]
  return {
    ...summarize(counted, state.isBeingJudged && awaiting.length > 0, state.hasCrashed),
    assertions: rows.sort((a, b) => a.assertionId.localeCompare(b.assertionId)),
  }
}

/** The verdicts of each known trace, with a line for every approved assertion that awaits one. */
export async function readVerdicts(scope: Scope, traceIds: string[]): Promise<TraceVerdicts[]> {
  const hasJudge = scope.judge.models.length > 0
  const kinds = hasJudge ? [CHECKS_JOB, ASSERTION_JOB] : [CHECKS_JOB]
  const beingJudged = await tracesWithJobs(scope, traceIds, kinds)
  const originalIds = await originalIdsOf(scope, traceIds)
  const assertions = await assertionsOf(scope, traceIds)
  const verdicts = await loadVerdicts(scope, traceIds)
  const members = await membersById(scope)
  const replayIds = [...originalIds.keys()].filter((id) => originalIds.get(id) !== id)
  const crashed = await crashedReplays(scope, replayIds)
  return [...originalIds].map(([traceId, originalId]) => ({
    traceId,
    ...presentTrace(verdicts.get(traceId) ?? [], assertions.get(traceId) ?? [], {
      isReplay: originalId !== traceId,
      hasCrashed: crashed.has(traceId),
      isBeingJudged: beingJudged.has(traceId),
      hasJudge,
      members,
    }),
  }))
}
