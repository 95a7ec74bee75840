import { saveAssertion } from "@bitfab/api/contract"
import { z } from "zod"
import { now, toJson } from "../../base/db/columns"
import type { AssertionRow } from "../../base/db/tables/assertions"
import { JudgeError } from "../../base/judge/judge-error"
import type { Scope } from "../../base/scope"
import type { JobHandler } from "../../jobs/job"
import { findTarget } from "../checks/loaded-trace"
import { criterionOf, loadTrace } from "../judge/criterion"
import { REWRITE_ASSERTION } from "../judge/instructions"
import { traceExcerpt } from "../judge/trace-excerpt"
import { assertionsById, putAssertions } from "./queries"
import { type RewritePayload, rewriteOf, rewriteWith } from "./rewrite-status"

/** Kept small because every saved assertion is checked, and that needs only names and amounts. */
const MAX_TRACE_CHARS = 30_000

const answer = z.object({
  assertion: z.string(),
  changes: z.array(z.string()),
  separateAssertions: z.array(z.string()),
  unresolved: z.array(z.string()),
})

type Answer = z.output<typeof answer>

/** Returns the assertion, unless a later save replaced this rewrite or its deadline has passed. */
async function awaitingRewrite(
  scope: Scope,
  { assertionId, savedAt }: RewritePayload,
): Promise<AssertionRow | undefined> {
  const row = (await assertionsById(scope, [assertionId])).get(assertionId)
  return row?.rewriteStartedAt === savedAt && rewriteOf(row)?.status === "pending" ? row : undefined
}

function isUntouched(row: AssertionRow, { revision, savedAt }: RewritePayload): boolean {
  return row.updatedAt === savedAt && row.revision === revision && row.approvalState === "pending"
}

function withResult(row: AssertionRow, result: Parameters<typeof rewriteWith>[0]): AssertionRow {
  const sentAssertion = rewriteOf(row)?.sentAssertion ?? null
  return { ...row, rewrite: toJson(rewriteWith({ ...result, sentAssertion })) }
}

function applyAnswer(row: AssertionRow, { assertion, changes, ...notes }: Answer): AssertionRow {
  if (assertion.trim() === row.assertion.trim()) {
    return withResult(row, { status: "unchanged", ...notes })
  }
  const rewritten = withResult(row, { status: "rewritten", changes, ...notes })
  return { ...rewritten, assertion, revision: row.revision + 1, updatedAt: now() }
}

function leaveAlone(row: AssertionRow): AssertionRow {
  const unresolved = [
    "It was reviewed or edited before the check finished, so it was left as it is.",
  ]
  return withResult(row, { status: "unchanged", unresolved })
}

async function askForRewrite(
  scope: Scope,
  row: AssertionRow,
  signal: AbortSignal,
): Promise<Answer> {
  const loaded = await loadTrace(scope, row.traceId)
  const root = findTarget(loaded, null)
  const maxChars = Math.min(scope.judge.maxTraceChars, MAX_TRACE_CHARS)
  const trace = root.skip ? null : (await traceExcerpt(scope, loaded, root.span, maxChars)).trace
  const data = { trace, claim: criterionOf(row) }
  const question = { name: "rewrite", instructions: REWRITE_ASSERTION, data, answer, signal }
  const result = await scope.judge.ask(question)
  if (saveAssertion.safeParse({ assertion: result.assertion }).success) return result
  throw new JudgeError("The judge's rewrite was blank or too long.")
}

export const rewriteJob: JobHandler<RewritePayload> = {
  async run(scope, { payload }, signal) {
    const row = await awaitingRewrite(scope, payload)
    if (!row) return undefined
    const result = isUntouched(row, payload) ? await askForRewrite(scope, row, signal) : undefined
    return async (scope) => {
      // Read again, under lock: a person may have acted while the model was answering.
      const latest = await awaitingRewrite(scope, payload)
      if (!latest) return
      const applies = result && isUntouched(latest, payload)
      await putAssertions(scope, [applies ? applyAnswer(latest, result) : leaveAlone(latest)])
    }
  },
  async fail(scope, { payload }, error) {
    const row = await awaitingRewrite(scope, payload)
    if (row) await putAssertions(scope, [withResult(row, { status: "check_failed", error })])
  },
}
