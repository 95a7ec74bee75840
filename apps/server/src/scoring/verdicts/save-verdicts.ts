import type {
  HumanVerdictOutcome,
  HumanVerdictUpdate,
  ParsedInput,
  VerdictAction,
  VerdictOutcome,
  VerdictSource,
} from "@bitfab/api/contract"
import { toJson } from "../../base/db/columns"
import { selectOwn } from "../../base/db/own-rows"
import type { AssertionRow } from "../../base/db/tables/assertions"
import { badRequest, HttpError, notFound } from "../../base/http/errors"
import { inTransaction, type Scope } from "../../base/scope"
import { requireCitedSpans } from "../assertions/citations"
import { originalIdsOf } from "../assertions/lineage"
import { assertionOn, assertionsById, isApproved } from "../assertions/queries"
import { fixRevisions } from "./fixed-revisions"
import { type NewVerdict, putVerdicts } from "./queries"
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

/** Checks every write, and pairs it with the assertion it scores. Only an archive may have none. */
async function resolveAssertions(
  scope: Scope,
  writes: Write[],
): Promise<{ write: Write; assertion: AssertionRow | undefined }[]> {
  const originalIds = await originalIdsOf(
    scope,
    writes.map((write) => write.traceId),
  )
  const assertions = await assertionsById(
    scope,
    writes.flatMap((write) => write.assertionId ?? []),
  )
  const resolved = writes.map((write) => {
    const originalId = originalIds.get(write.traceId)
    if (!originalId) throw notFound("Trace", write.traceId)
    const { assertionId } = write
    return {
      write,
      assertion: assertionId ? assertionOn(originalId, assertionId, assertions) : undefined,
    }
  })
  await requireCitedSpans(
    scope,
    writes.map(({ traceId, evidence }) => ({ traceId, citations: evidence })),
  )
  const fixedRevision = await fixRevisions(
    scope,
    resolved.flatMap(({ write, assertion }) =>
      assertion ? { traceId: write.traceId, assertion, joins: !write.archive } : [],
    ),
  )
  return resolved.map(({ write, assertion }) => {
    if (!assertion) return { write, assertion }
    const revision = fixedRevision(write.traceId, assertion.id)
    if (revision) return { write, assertion: { ...assertion, revision } }
    if (write.archive || isApproved(assertion)) return { write, assertion }
    throw badRequest(
      `Assertion ${assertion.id} is ${assertion.approvalState}, and only an approved assertion takes a verdict. Approve it first.`,
    )
  })
}

async function storedVerdicts(
  scope: Scope,
  source: VerdictSource,
  writes: Write[],
): Promise<Map<string, NewVerdict>> {
  const traceIds = writes.map((write) => write.traceId)
  const rows = await selectOwn(scope, "verdicts", { traceId: traceIds, source })
    .selectAll()
    .execute()
  return new Map(rows.map((row) => [verdictKey(row), row]))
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

async function removeVerdicts({ db, organizationId }: Scope, rows: NewVerdict[]): Promise<void> {
  if (rows.length === 0) return
  await db
    .deleteFrom("verdicts")
    .where((eb) =>
      eb.or(
        rows.map(({ traceId, assertionId, revision, source }) =>
          eb.and({ organizationId, traceId, assertionId, revision, source }),
        ),
      ),
    )
    .execute()
}

/** Applies writes in order, so that the last on one assertion wins, and stores what they leave. */
async function writeVerdicts(
  scope: Scope,
  source: VerdictSource,
  writes: Write[],
): Promise<VerdictOutcome[]> {
  const resolved = await resolveAssertions(scope, writes)
  const verdicts = await storedVerdicts(scope, source, writes)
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
      source,
      writtenBy: "caller",
      skipReason: null,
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
  await scope.onScoringChanged(scope, { verdicts: removed })
  await putVerdicts(scope, [...changed.values()])
  return outcomes
}

export function saveAgentVerdicts(scope: Scope, save: AgentSave): Promise<VerdictOutcome[]> {
  return inTransaction(scope, async (scope) =>
    writeVerdicts(scope, "agent", await resolveTraces(scope, save)),
  )
}

export async function saveHumanVerdicts(
  scope: Scope,
  updates: HumanVerdictUpdate[],
): Promise<HumanVerdictOutcome[]> {
  await inTransaction(scope, (scope) => writeVerdicts(scope, "human", updates))
  return updates.map(({ traceId, assertionId, verdict }) => ({
    traceId,
    assertionId,
    verdict,
    action: "set",
  }))
}
