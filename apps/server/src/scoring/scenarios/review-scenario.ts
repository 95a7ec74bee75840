import type { ParsedInput, Scenario } from "@bitfab/api/contract"
import { newId, now, toFlag } from "../../base/db/columns"
import type { ScenarioRow } from "../../base/db/tables/assertions"
import { badRequest } from "../../base/http/errors"
import { NO_JUDGE } from "../../base/judge/judge-error"
import { type Caller, inTransaction, type Scope } from "../../base/scope"
import type { Job, JobHandler } from "../../jobs/job"
import { enqueueJobs } from "../../jobs/queue"
import { getTrace, getTraces } from "../../traces/queries"
import { draftAssertions, saveDrafts } from "../assertions/draft-assertions"
import { requireOriginals } from "../assertions/lineage"
import { findScenario, getScenario, requireScenario, updateScenario } from "./queries"
import { requireUnchanged } from "./scenario-version"

export const SCENARIO_DRAFT_JOB = "draftScenarioAssertions"
const MAX_DRAFTS = 4

interface Payload {
  traceId: string
}

export function reviewScenario(
  outer: Caller,
  input: ParsedInput<"POST /scenarios/review">,
): Promise<Scenario> {
  const { verdict, note } = input
  if (input.draftAssertions && !note) throw badRequest("Send a note to draft assertions from.")
  if (verdict === undefined && note === undefined)
    throw badRequest("Send a verdict, a note, or both.")
  return inTransaction(outer, async (scope) => {
    const { traceId } = await requireScenario(scope, input)
    await getTrace(scope, traceId, { lock: true })
    const stored = await requireScenario(scope, input)
    requireUnchanged(stored, input.expectedVersion)
    await updateScenario(scope, stored.id, {
      verdict: verdict === undefined ? undefined : toFlag(verdict),
      note,
      reviewedAt: now(),
      reviewedById: scope.memberId,
      // Reviewing a scenario that was flagged and then fixed accepts the fix.
      ...(stored.needsUpdatingResolution && {
        needsUpdatingNote: null,
        needsUpdatingResolution: null,
      }),
      ...(input.draftAssertions && (await startDrafting(scope, traceId))),
    })
    return getScenario(scope, input)
  })
}

async function startDrafting(scope: Scope, traceId: string): Promise<Partial<ScenarioRow>> {
  await requireOriginals(scope, [traceId])
  if (scope.judge.models.length === 0) throw badRequest(NO_JUDGE)
  const id = newId()
  await enqueueJobs(scope, [
    { id, kind: SCENARIO_DRAFT_JOB, payload: { traceId }, traceId, urgent: true },
  ])
  return { draftId: id, draftAssertionIds: "[]", draftError: null }
}

/** What the run could see is evidence. Everything else, its actual outcome included, is not. */
function draftingContext({ trigger, data, records, fullyReadKinds }: Scenario): object {
  return {
    trigger,
    data,
    recordsTheRunSaw: records.filter(({ source }) => source),
    recordsTheRunNeverSaw: records.filter(({ source }) => !source),
    kindsOfRecordReadInFull: fullyReadKinds,
    caution: "For any other kind, a record's absence here is no proof that it did not exist.",
  }
}

function citableSpanIds({ trigger, data, records }: Scenario, rootSpanId: string | null): string[] {
  const sources = [...trigger.sources, ...[...data.history, ...records].map(({ source }) => source)]
  return [rootSpanId, ...sources.map((source) => source?.spanId)].filter(
    (id) => typeof id === "string",
  )
}

async function finishDrafting(
  scope: Scope,
  { id, payload }: Job<Payload>,
  result: () => Promise<Partial<ScenarioRow>>,
): Promise<void> {
  await getTraces(scope, [payload.traceId], { lock: true })
  const stored = await findScenario(scope, payload)
  if (stored?.draftId === id)
    await updateScenario(scope, stored.id, { ...(await result()), draftId: null })
}

export const scenarioDraftJob: JobHandler<Payload> = {
  async run(scope, job, signal) {
    const { traceId } = job.payload
    const scenario = await getScenario(scope, { traceId })
    const drafts = await draftAssertions(scope, {
      traceId,
      maxDrafts: MAX_DRAFTS,
      guidance: scenario.review.note,
      verdict: scenario.review.verdict,
      context: scenario.extractor === "none" ? undefined : draftingContext(scenario),
      citableSpanIds: citableSpanIds(scenario, (await getTrace(scope, traceId)).rootSpanId),
      signal,
    })
    return (scope) =>
      finishDrafting(scope, job, async () => {
        const saved = await saveDrafts(scope, { traceId, drafts, guidedRewrite: true })
        return { draftAssertionIds: JSON.stringify(saved.map(({ id }) => id)) }
      })
  },
  fail: (scope, job, draftError) => finishDrafting(scope, job, async () => ({ draftError })),
}
