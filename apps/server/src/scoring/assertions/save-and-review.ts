import type {
  ApprovalState,
  ParsedInput,
  SavedTraceAssertion,
  TraceAssertion,
} from "@bitfab/api/contract"
import { badRequest } from "../../base/http/errors"
import { groupBy } from "../../base/lib/group-by"
import { type Caller, inTransaction } from "../../base/scope"
import { needsNewReview } from "./edit-assertion"
import { assertionOn, assertionsById } from "./queries"
import { reviewAssertions } from "./review-assertions"
import { saveAssertions } from "./save-assertions"

type Input = ParsedInput<"POST /traces/:traceId/assertions">

const REVIEW_APART =
  "The call that writes an assertion never decides on it: save it first, then send { id, approvalState } alone."

async function applyDecisions(
  caller: Caller,
  traceId: string,
  decisions: { id: string; approvalState: ApprovalState }[],
): Promise<Map<string, TraceAssertion>> {
  const reviewed: TraceAssertion[] = []
  for (const [approvalState, group] of groupBy(decisions, (decision) => decision.approvalState)) {
    const assertionIds = group.map((decision) => decision.id)
    reviewed.push(...(await reviewAssertions(caller, { traceId, assertionIds, approvalState })))
  }
  return new Map(reviewed.map((assertion) => [assertion.id, assertion]))
}

/** Saves entries, some of which may carry a review decision on content that they leave as it is. */
export function saveAndReview(caller: Caller, input: Input): Promise<SavedTraceAssertion[]> {
  const { traceId, assertions, source, guidedRewrite } = input
  const decisions = assertions.flatMap(({ id, approvalState }) => {
    if (!approvalState) return []
    if (!id) throw badRequest(`A new assertion may not carry approvalState. ${REVIEW_APART}`)
    return [{ id, approvalState }]
  })
  const decidedIds = decisions.map((decision) => decision.id)

  return inTransaction(caller, async (caller) => {
    const before = await assertionsById(caller, decidedIds)
    const updates = [{ traceId, assertions }]
    const saved = await saveAssertions(caller, { updates, source, guidedRewrite })
    for (const [id, after] of await assertionsById(caller, decidedIds)) {
      if (needsNewReview(assertionOn(traceId, id, before), after)) {
        throw badRequest(
          `Assertion ${id} has approvalState and a change of content. ${REVIEW_APART}`,
        )
      }
    }

    const reviewed = await applyDecisions(caller, traceId, decisions)
    return saved.map((each) => ({ ...each, ...reviewed.get(each.id), rewrite: each.rewrite }))
  })
}
