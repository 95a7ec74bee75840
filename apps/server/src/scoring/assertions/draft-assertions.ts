import { type SavedTraceAssertion, saveAssertion } from "@bitfab/api/contract"
import { z } from "zod"
import { JudgeError } from "../../base/judge/judge-error"
import type { Scope } from "../../base/scope"
import type { SpanView } from "../../traces/spans/span-view"
import { categoriesById } from "../categories/queries"
import { findTarget } from "../checks/loaded-trace"
import { loadWholeTrace } from "../judge/criterion"
import { DRAFT_ASSERTIONS } from "../judge/instructions"
import { citedQuotes, toJustification, verifyQuotes } from "../judge/quotes"
import { traceExcerpt } from "../judge/trace-excerpt"
import type { AssertionEntry } from "./edit-assertion"
import { assertionsOf } from "./queries"
import { saveAssertions } from "./save-assertions"

const proposal = z.object({
  evidence: citedQuotes,
  assertion: z.string(),
  passCriteria: z.string().nullable(),
  failCriteria: z.string().nullable(),
  categoryId: z.string().nullable(),
  categoryEvidence: citedQuotes,
})

interface DraftRequest {
  traceId: string
  maxDrafts: number
  /** A person's note on what the assertions should be about. */
  guidance?: string | null
  /** Whether that person thought the run was right. */
  verdict?: boolean | null
  /** Background beyond the trace, as JSON. */
  context?: unknown
  /** Defaults to every span of the trace. */
  citableSpanIds?: string[]
  /** Defaults to every category. */
  categoryIds?: string[]
  /** Assertions that the drafts will replace, and so may repeat. */
  replacedIds?: string[]
  signal?: AbortSignal
}

/** Returns no entry if none of the proposal's quotes is in the trace, or if it is invalid. */
function toEntry(
  { evidence, categoryId, categoryEvidence, ...wording }: z.output<typeof proposal>,
  spans: SpanView[],
  categoryIds: string[],
): AssertionEntry[] {
  const isFiled = categoryId !== null && categoryIds.includes(categoryId)
  const categoryQuotes = isFiled ? verifyQuotes(spans, categoryEvidence) : []
  const { data } = saveAssertion.safeParse({
    ...wording,
    justification: toJustification(verifyQuotes(spans, evidence)),
    category_id: isFiled ? categoryId : null,
    categoryJustification: categoryQuotes.length > 0 ? toJustification(categoryQuotes) : null,
  })
  return data ? [data] : []
}

/** Has the judge draft assertions that cite a trace's spans. Call it from a job; it saves nothing. */
export async function draftAssertions(
  scope: Scope,
  request: DraftRequest,
): Promise<AssertionEntry[]> {
  const { traceId, maxDrafts, guidance, verdict, context, citableSpanIds, signal } = request
  const loaded = await loadWholeTrace(scope, traceId)
  const root = findTarget(loaded, null)
  if (root.skip) throw new JudgeError(root.skip.annotation)
  const categories = [...(await categoriesById(scope)).values()].filter(
    ({ id }) => !request.categoryIds?.length || request.categoryIds.includes(id),
  )
  const existingAssertions = ((await assertionsOf(scope, [traceId])).get(traceId) ?? [])
    .filter((row) => !request.replacedIds?.includes(row.id))
    .map((row) => row.assertion)

  const { trace } = await traceExcerpt(scope, loaded, root.span)
  const opinion = {
    guidance,
    ...(typeof verdict === "boolean" && { verdict: verdict ? "pass" : "fail" }),
  }
  const { assertions } = await scope.judge.ask({
    name: "drafts",
    instructions: DRAFT_ASSERTIONS,
    data: { trace, context, citableSpanIds, categories, existingAssertions, ...opinion, maxDrafts },
    answer: z.object({ assertions: z.array(proposal) }),
    signal,
  })

  const citable = loaded.spans.filter((span) => citableSpanIds?.includes(span.id) ?? true)
  const categoryIds = categories.map((category) => category.id)
  const entries = assertions.flatMap((each) => toEntry(each, citable, categoryIds))
  if (assertions.length > 0 && entries.length === 0) {
    throw new JudgeError("None of the judge's drafts cited anything that is in the trace.")
  }
  return entries.slice(0, maxDrafts)
}

/** Saves drafts as pending agent assertions. A category deleted since the drafting is left off. */
export async function saveDrafts(
  scope: Scope,
  {
    traceId,
    drafts,
    guidedRewrite,
  }: { traceId: string; drafts: AssertionEntry[]; guidedRewrite: boolean },
): Promise<SavedTraceAssertion[]> {
  const categories = await categoriesById(scope)
  const unfiled = { category_id: null, categoryJustification: null }
  const assertions = drafts.map((draft) =>
    categories.has(draft.category_id ?? "") ? draft : { ...draft, ...unfiled },
  )
  return saveAssertions(scope, {
    updates: [{ traceId, assertions }],
    source: "agent",
    guidedRewrite,
  })
}
