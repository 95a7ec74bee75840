import type { AssertionGeneration, ParsedInput, RouteOutput } from "@bitfab/api/contract"
import { now } from "../../base/db/columns"
import { updateOwn } from "../../base/db/own-rows"
import type { AssertionGenerationRow, AssertionRow } from "../../base/db/tables/assertions"
import { NO_JUDGE } from "../../base/judge/judge-error"
import { inTransaction, type Scope } from "../../base/scope"
import type { JobHandler } from "../../jobs/job"
import { enqueueJobs } from "../../jobs/queue"
import { requireCategories } from "../categories/queries"
import { draftAssertions, saveDrafts } from "./draft-assertions"
import { requireOriginals } from "./lineage"
import { assertionsById, isApproved, putAssertions } from "./queries"
import { generationsOf, readAssertions } from "./read-assertions"

export const GENERATION_JOB = "generateAssertions"
const MAX_DRAFTS = 8

type Route = "POST /traces/:traceId/assertions/generate"
type Payload = Omit<ParsedInput<Route>, "regenerate">

/** One statement decides whether to start, so that of any number of callers only one does. */
async function startUnlessJoined(
  scope: Scope,
  { regenerate, ...payload }: ParsedInput<Route>,
): Promise<void> {
  const { db, organizationId } = scope
  const { traceId } = payload
  const running = { status: "running", error: null, startedAt: now(), finishedAt: null } as const
  const started = await db
    .insertInto("assertionGenerations")
    .values({ organizationId, traceId, assertionIds: "[]", ...running })
    .onConflict((conflict) => {
      const onKey = conflict.columns(["organizationId", "traceId"])
      if (!regenerate) return onKey.doNothing()
      return onKey.doUpdateSet(running).where("assertionGenerations.status", "!=", "running")
    })
    .returning("traceId")
    .executeTakeFirst()
  if (started) await enqueueJobs(scope, [{ kind: GENERATION_JOB, payload, traceId, urgent: true }])
}

export function generateAssertions(
  scope: Scope,
  input: ParsedInput<Route>,
): Promise<RouteOutput<Route>> {
  return inTransaction(scope, async (scope) => {
    await requireOriginals(scope, [input.traceId])
    await requireCategories(scope, input.categoryIds ?? [])
    const hasJudge = scope.judge.models.length > 0
    if (hasJudge) await startUnlessJoined(scope, input)

    const { generation, assertions } = await readAssertions(scope, input.traceId)
    if (!generation || (!hasJudge && input.regenerate)) {
      // Not stored, so that the first call after a judge is configured starts a generation.
      const times = { startedAt: now(), finishedAt: now() }
      const failed: AssertionGeneration = {
        status: "failed",
        error: NO_JUDGE,
        assertionIds: [],
        ...times,
      }
      return { generation: failed, assertions: [] }
    }
    const draftIds = generation.status === "completed" ? generation.assertionIds : []
    return { generation, assertions: assertions.filter(({ id }) => draftIds.includes(id)) }
  })
}

/** The last generation's drafts, except those that a person has since approved or reworded. */
async function replaceableDrafts(scope: Scope, traceId: string): Promise<AssertionRow[]> {
  const generation = (await generationsOf(scope, [traceId])).get(traceId)
  const drafts = await assertionsById(scope, generation?.assertionIds ?? [])
  return [...drafts.values()].filter((row) => row.source === "agent" && !isApproved(row))
}

async function finish(
  scope: Scope,
  traceId: string,
  result: Partial<AssertionGenerationRow>,
): Promise<void> {
  await updateOwn(scope, "assertionGenerations", { traceId })
    .set({ ...result, finishedAt: now() })
    .execute()
}

export const generationJob: JobHandler<Payload> = {
  async run(scope, { payload }, signal) {
    const { traceId } = payload
    const replacedIds = (await replaceableDrafts(scope, traceId)).map((row) => row.id)
    const drafts = await draftAssertions(scope, {
      ...payload,
      maxDrafts: MAX_DRAFTS,
      replacedIds,
      signal,
    })
    return async (scope) => {
      const replaced = await replaceableDrafts(scope, traceId)
      const saved = await saveDrafts(scope, { traceId, drafts, guidedRewrite: false })
      await putAssertions(
        scope,
        replaced.map((row) => ({ ...row, archivedAt: now() })),
      )
      const assertionIds = JSON.stringify(saved.map((assertion) => assertion.id))
      await finish(scope, traceId, { status: "completed", assertionIds })
    }
  },
  fail: (scope, { payload }, error) => finish(scope, payload.traceId, { status: "failed", error }),
}
