import type { ParsedInput, SavedTraceAssertion } from "@bitfab/api/contract"
import { memberWithEmail } from "../../access/organizations/members"
import { now, toJson } from "../../base/db/columns"
import type { AssertionRow } from "../../base/db/tables/assertions"
import { badRequest } from "../../base/http/errors"
import { distinct } from "../../base/lib/id-lists"
import { inTransaction, type Scope } from "../../base/scope"
import { enqueueJobs, type NewJob } from "../../jobs/queue"
import { requireCategories } from "../categories/queries"
import { requireUnchanged } from "./assertion-version"
import { requireCitedSpans } from "./citations"
import { type AssertionEntry, blankAssertion, editAssertion } from "./edit-assertion"
import { identicalFinder } from "./identical-assertions"
import { requireOriginals } from "./lineage"
import { assertionPresenter } from "./present"
import { assertionOn, assertionsById, putAssertions } from "./queries"
import { REWRITE_JOB, type RewritePayload, rewriteWith } from "./rewrite-status"

type Save = ParsedInput<"POST /traces/assertions">
type Entry = AssertionEntry & { traceId: string }

function requireWellFormed(entries: Entry[]): void {
  const ids = new Set<string>()
  for (const { id, assertion } of entries) {
    if (!id && !assertion) {
      throw badRequest(
        "A new assertion needs its wording in `assertion`. To edit one, pass its id.",
      )
    }
    if (id && ids.has(id))
      throw badRequest(`Assertion ${id} is named twice. Send one entry for it.`)
    if (id) ids.add(id)
  }
}

async function requireReferences(scope: Scope, entries: Entry[]): Promise<void> {
  await requireOriginals(scope, distinct(entries.map((entry) => entry.traceId)))
  await requireCategories(
    scope,
    entries.flatMap((entry) => entry.category_id ?? []),
  )
  await requireCitedSpans(
    scope,
    entries.flatMap(({ traceId, justification, categoryJustification }) => [
      { traceId, citations: justification },
      { traceId, citations: categoryJustification },
    ]),
  )
}

async function assigneeIds(scope: Scope, entries: Entry[]): Promise<Map<string, string>> {
  const ids = new Map<string, string>()
  for (const email of new Set(entries.flatMap((entry) => entry.assigneeEmail || []))) {
    ids.set(email, (await memberWithEmail(scope, email)).id)
  }
  return ids
}

/** A check is decided by code whatever its wording, and reviewed wording must stay as reviewed. */
function isRewritable(row: AssertionRow): boolean {
  return row.check === null && row.approvalState === "pending"
}

function startRewrite(row: AssertionRow): AssertionRow {
  const rewrite = toJson(rewriteWith({ status: "pending", sentAssertion: row.assertion }))
  return { ...row, rewrite, rewriteStartedAt: row.updatedAt }
}

function rewriteJob({ id, revision, updatedAt, traceId }: AssertionRow): NewJob {
  const payload: RewritePayload = { assertionId: id, revision, savedAt: updatedAt }
  return { kind: REWRITE_JOB, payload, traceId, urgent: true }
}

/** Adds and edits assertions in one transaction, and answers in the order of the request. */
export function saveAssertions(
  scope: Scope & { memberId?: string },
  save: Save,
): Promise<SavedTraceAssertion[]> {
  const entries = save.updates.flatMap(({ traceId, assertions }) =>
    assertions.map((entry) => ({ ...entry, traceId })),
  )
  requireWellFormed(entries)
  const rewrites = save.guidedRewrite && scope.judge.models.length > 0

  return inTransaction(scope, async (scope) => {
    const { organizationId, memberId } = scope
    await requireReferences(scope, entries)
    const addedTo = distinct(entries.flatMap(({ id, traceId }) => (id ? [] : traceId)))
    const findIdentical = save.skipIdentical ? await identicalFinder(scope, addedTo) : undefined
    const memberIdsByEmail = await assigneeIds(scope, entries)
    const stored = await assertionsById(
      scope,
      entries.flatMap((entry) => entry.id ?? []),
    )
    await requireUnchanged(
      scope,
      entries.flatMap(({ traceId, id, expectedVersion }) =>
        id ? { row: assertionOn(traceId, id, stored), expectedVersion } : [],
      ),
    )
    const context = { source: save.source, savedAt: now(), memberId, memberIdsByEmail }
    const edits = entries.map(({ traceId, ...entry }) => {
      const before = entry.id
        ? assertionOn(traceId, entry.id, stored)
        : blankAssertion({ organizationId, traceId }, context)
      const row = editAssertion(before, entry, context)
      const identical = !entry.id && findIdentical?.(row)
      if (identical) return { row: identical, checked: false, skipped: true }
      const checked = rewrites && entry.assertion !== undefined && isRewritable(row)
      return { row: checked ? startRewrite(row) : row, checked, skipped: false }
    })
    await putAssertions(
      scope,
      edits.filter((edit) => !edit.skipped).map((edit) => edit.row),
    )
    await enqueueJobs(
      scope,
      edits.filter((edit) => edit.checked).map((edit) => rewriteJob(edit.row)),
    )

    const present = await assertionPresenter(scope)
    return edits.map(({ row, checked, skipped }) => {
      const { rewrite, ...assertion } = present(row)
      return {
        ...assertion,
        ...(skipped && { skipped }),
        rewrite: (checked && rewrite) || rewriteWith({ status: "not_checked" }),
      }
    })
  })
}
