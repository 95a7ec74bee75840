import type { AssertionRewrite } from "@bitfab/api/contract"
import { fromJson, now, type Timestamp } from "../../base/db/columns"
import type { AssertionRow } from "../../base/db/tables/assertions"

export const REWRITE_JOB = "rewriteAssertion"
const REWRITE_DEADLINE_MS = 15 * 60_000

export interface RewritePayload {
  assertionId: string
  revision: number
  savedAt: Timestamp
}

export function rewriteWith(
  fields: Partial<AssertionRewrite> & Pick<AssertionRewrite, "status">,
): AssertionRewrite {
  const empty = { changes: [], separateAssertions: [], unresolved: [] }
  return { sentAssertion: null, ...empty, error: null, ...fields }
}

/** An assertion's latest rewrite. One that is past its deadline reads as failed, and stays so. */
export function rewriteOf({ rewrite, rewriteStartedAt }: AssertionRow): AssertionRewrite | null {
  const stored = fromJson<AssertionRewrite>(rewrite)
  const late = rewriteStartedAt !== null && rewriteStartedAt < now(-REWRITE_DEADLINE_MS)
  if (stored?.status !== "pending" || !late) return stored
  return { ...stored, status: "check_failed", error: "The check did not finish within 15 minutes." }
}
