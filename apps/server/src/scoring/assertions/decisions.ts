import { fromJson, type Timestamp } from "../../base/db/columns"
import type { AssertionRow, EarlierDecision } from "../../base/db/tables/assertions"
import { badRequest } from "../../base/http/errors"
import { excerpt } from "../../base/lib/text-window"

const MAX_EARLIER_DECISIONS = 50

export const UNREVIEWED = {
  approvalState: "pending",
  approvedById: null,
  approvedAt: null,
} as const

type Decision = Pick<AssertionRow, keyof typeof UNREVIEWED>

/** Who changes an assertion, and when. The server's own drafts have no member. */
export interface Change {
  memberId: string | undefined
  at: Timestamp
}

export function earlierDecisionsOf(row: AssertionRow): EarlierDecision[] {
  return fromJson<EarlierDecision[]>(row.earlierDecisions) ?? []
}

/** The columns that put a new decision on `before`, and keep the one that it had. */
export function replaceDecision(
  before: AssertionRow,
  decision: Decision,
  { memberId, at }: Change,
): Decision & Pick<AssertionRow, "earlierDecisions" | "updatedAt"> {
  const { approvalState, approvedById, approvedAt, approvalLostAt, revision } = before
  const { categoryId, categoryJustification } = before
  const replaced: EarlierDecision = {
    approvalState,
    approvedById,
    approvedAt,
    approvalLostAt,
    revision,
    categoryId,
    categoryJustification,
    replacedById: memberId ?? null,
    replacedAt: at,
  }
  const earlier = [replaced, ...earlierDecisionsOf(before)].slice(0, MAX_EARLIER_DECISIONS)
  return { ...decision, earlierDecisions: JSON.stringify(earlier), updatedAt: at }
}

type Categories = Map<string, { updatedAt: Timestamp }>

/** An undo credits someone else, so it may restore only a decision that is still about the same thing. */
function obstacleToUndo(
  row: AssertionRow,
  last: EarlierDecision,
  memberId: string | undefined,
  categories: Categories,
): string | undefined {
  if (last.revision !== row.revision) return "it has been reworded since"
  if (last.replacedById !== memberId) return "someone else made its last change"
  if (last.categoryId === null) return undefined
  const category = categories.get(last.categoryId)
  if (!category) return "its category has been deleted since"
  const isEdited = category.updatedAt >= last.replacedAt
  return isEdited && last.approvalState === "approved" ? "its category has been edited" : undefined
}

/** The assertion as it stood before the member's last decision on it, or filing of it. */
export function undoLastChange(
  row: AssertionRow,
  { memberId, at }: Change,
  categories: Categories,
): AssertionRow {
  const refusal = (reason: string): Error =>
    badRequest(`Nothing can be undone on "${excerpt(row.assertion)}": ${reason}.`)
  const [last, ...earlier] = earlierDecisionsOf(row)
  if (!last) throw refusal("it has not been decided on or filed")
  const obstacle = obstacleToUndo(row, last, memberId, categories)
  if (obstacle) throw refusal(obstacle)
  const { replacedById: _by, replacedAt: _at, ...restored } = last
  return { ...row, ...restored, earlierDecisions: JSON.stringify(earlier), updatedAt: at }
}
