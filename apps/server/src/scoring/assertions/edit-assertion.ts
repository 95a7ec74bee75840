import { isDeepStrictEqual } from "node:util"
import type { ParsedInput, TraceAssertionSource } from "@bitfab/api/contract"
import { fromJson, newId, type Timestamp, toJson } from "../../base/db/columns"
import type { AssertionRow } from "../../base/db/tables/assertions"
import { replaceDecision, UNREVIEWED } from "./decisions"
import { WORDING_COLUMNS } from "./wordings"

type Update = ParsedInput<"POST /traces/assertions">["updates"][number]
export type AssertionEntry = Update["assertions"][number]

interface EditContext {
  source: TraceAssertionSource
  savedAt: Timestamp
  memberId: string | undefined
  memberIdsByEmail: Map<string, string>
}

/** The row that a new assertion's entry is applied to. */
export function blankAssertion(
  owner: Pick<AssertionRow, "organizationId" | "traceId">,
  { source, savedAt }: EditContext,
): AssertionRow {
  return {
    ...owner,
    ...UNREVIEWED,
    id: newId(),
    revision: 0,
    assertion: "",
    passCriteria: null,
    failCriteria: null,
    target: null,
    check: null,
    humanNote: null,
    categoryId: null,
    justification: null,
    categoryJustification: null,
    source,
    assigneeId: null,
    earlierDecisions: null,
    approvalLostAt: null,
    rewrite: null,
    rewriteStartedAt: null,
    archivedAt: null,
    createdAt: savedAt,
    updatedAt: savedAt,
  }
}

function editedValue(sent: string | null | undefined, stored: string | null): string | null {
  return sent === undefined ? stored : sent || null
}

/** An equal value keeps its stored text, so that another key order does not read as a change. */
function editedJson(sent: unknown, stored: string | null): string | null {
  return sent === undefined || isDeepStrictEqual(sent, fromJson(stored)) ? stored : toJson(sent)
}

/** Whether an edit changed what a reviewer approves: the wording or the category. */
export function needsNewReview(before: AssertionRow, after: AssertionRow): boolean {
  return before.revision !== after.revision || before.categoryId !== after.categoryId
}

/** Applies an entry to a row: what it leaves out is kept, and null or "" clears. */
export function editAssertion(
  stored: AssertionRow,
  entry: AssertionEntry,
  { source, savedAt, memberId, memberIdsByEmail }: EditContext,
): AssertionRow {
  const categoryId = editedValue(entry.category_id, stored.categoryId)
  const assigneeId = entry.assigneeEmail && memberIdsByEmail.get(entry.assigneeEmail)
  const row: AssertionRow = {
    ...stored,
    assertion: entry.assertion ?? stored.assertion,
    passCriteria: editedValue(entry.passCriteria, stored.passCriteria),
    failCriteria: editedValue(entry.failCriteria, stored.failCriteria),
    target: editedJson(entry.targetOnEvaluatedTrace, stored.target),
    check: editedJson(entry.check, stored.check),
    humanNote: editedValue(entry.humanNote, stored.humanNote),
    categoryId,
    justification: editedJson(entry.justification, stored.justification),
    categoryJustification: editedJson(
      entry.categoryJustification,
      categoryId === stored.categoryId ? stored.categoryJustification : null,
    ),
    assigneeId: editedValue(assigneeId, stored.assigneeId),
    updatedAt: savedAt,
  }
  if (WORDING_COLUMNS.some((column) => row[column] !== stored[column])) {
    row.revision += 1
    // A draft that a person reworded is theirs, and regeneration leaves it alone.
    if (source === "human") row.source = source
  }
  if (!entry.id || !needsNewReview(stored, row)) return row
  return { ...row, ...replaceDecision(stored, UNREVIEWED, { memberId, at: savedAt }) }
}
