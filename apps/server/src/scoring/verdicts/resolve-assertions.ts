import type { Justification } from "@bitfab/api/contract"
import type { AssertionRow } from "../../base/db/tables/assertions"
import { badRequest, notFound } from "../../base/http/errors"
import type { Scope } from "../../base/scope"
import { requireCitedSpans } from "../assertions/citations"
import { originalIdsOf } from "../assertions/lineage"
import { assertionOn, assertionsById, isApproved } from "../assertions/queries"
import { fixRevisions } from "./fixed-revisions"

interface Target {
  traceId: string
  assertionId?: string
  evidence?: Justification | null
  /** It only removes a verdict. */
  archive?: boolean
}

/** Checks every write, and pairs it with the assertion it scores. Only an archive may have none. */
export async function resolveAssertions<Write extends Target>(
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
