import type { ParsedInput, VerdictAction, VerdictOutcome } from "@bitfab/api/contract"
import { toJson } from "../../base/db/columns"
import { selectOwn } from "../../base/db/own-rows"
import type { AssertionRow } from "../../base/db/tables/assertions"
import { badRequest, HttpError } from "../../base/http/errors"
import { inTransaction, type Scope } from "../../base/scope"
import { type NewVerdict, putVerdicts, removeVerdicts, storedVerdicts } from "./queries"
import { resolveAssertions } from "./resolve-assertions"
import { verdictKey } from "./rules"

type AgentSave = ParsedInput<"POST /traces/verdicts">
type Update = AgentSave["verdicts"][number]
type Write = Update & { traceId: string }

/** Finds the replay that each update addressed by original and attempt is about. */
async function resolveTraces(
  scope: Scope,
  { verdicts, experimentId }: AgentSave,
): Promise<Write[]> {
  const originalIds = verdicts.flatMap((update) => update.originalTraceId ?? [])
  if (originalIds.length > 0 && !experimentId) {
    throw badRequest("A verdict keyed by originalTraceId needs the experimentId that it ran under.")
  }
  const items = await selectOwn(scope, "experimentItems", {
    experimentId: experimentId ?? "",
    originalTraceId: originalIds,
  })
    .select(["originalTraceId", "attempt", "traceId"])
    .execute()
  const replays = new Map(items.map((item) => [item.originalTraceId + item.attempt, item.traceId]))
  return verdicts.map((update) => {
    const { originalTraceId, attempt = 0 } = update
    const traceId = update.traceId ?? replays.get(`${originalTraceId}${attempt}`)
    if (traceId) return { ...update, traceId }
    throw new HttpError(
      404,
      `Experiment ${experimentId} holds no replay of trace ${originalTraceId} for attempt ${attempt}. Attempts count from 0.`,
    )
  })
}

function contentOf(
  { verdict, annotation, evidence, confidence }: Write,
  previous: NewVerdict | undefined,
): Pick<NewVerdict, "outcome" | "annotation" | "evidence" | "confidence"> {
  const keepsEvidence = evidence === undefined && (verdict === "pass" || verdict === "fail")
  return {
    outcome: verdict ?? "skipped",
    annotation: annotation || null,
    evidence: keepsEvidence ? (previous?.evidence ?? null) : toJson(evidence),
    confidence: confidence ?? null,
  }
}

/** Applies writes in order, so that the last on one assertion wins, and stores what they leave. */
async function writeVerdicts(scope: Scope, writes: Write[]): Promise<VerdictOutcome[]> {
  const resolved = await resolveAssertions(scope, writes)
  const verdicts: Map<string, NewVerdict> = await storedVerdicts(scope, "agent", writes)
  const changed = new Map<string, NewVerdict>()
  const removed: NewVerdict[] = []

  function apply(write: Write, { id, revision }: AssertionRow): VerdictAction {
    const address = { traceId: write.traceId, assertionId: id, revision }
    const key = verdictKey(address)
    const previous = verdicts.get(key)
    if (write.archive) {
      if (!previous) return "no-active-verdict"
      removed.push(previous)
      verdicts.delete(key)
      changed.delete(key)
      return "archived"
    }
    const next: NewVerdict = {
      ...address,
      source: "agent",
      writtenBy: "caller",
      skipReason: null,
      judgeModel: null,
      ...contentOf(write, previous),
    }
    verdicts.set(key, next)
    changed.set(key, next)
    return next.outcome === "skipped" || next.outcome === "abstained" ? next.outcome : "set"
  }

  const outcomes = resolved.map(({ write, assertion }) => ({
    key: write.originalTraceId ?? write.traceId,
    traceId: write.traceId,
    // This server holds no whole-trace verdicts, so an archive with no assertion finds none.
    action: assertion ? apply(write, assertion) : "no-active-verdict",
  }))
  await removeVerdicts(scope, removed)
  await putVerdicts(scope, [...changed.values()])
  return outcomes
}

export function saveAgentVerdicts(scope: Scope, save: AgentSave): Promise<VerdictOutcome[]> {
  return inTransaction(scope, async (scope) =>
    writeVerdicts(scope, await resolveTraces(scope, save)),
  )
}
