import { upsertRows } from "../../base/db/insert-rows"
import { selectOwn } from "../../base/db/own-rows"
import type { GraderRow } from "../../base/db/tables/graders"
import type { Scope } from "../../base/scope"

/** What a verdict depends on. A grader's name is not part of it. */
const WORDING_COLUMNS = [
  "evaluationFocus",
  "passCriteria",
  "failCriteria",
  "model",
  "check",
] as const

/** A rule's `evaluationFocus` only describes it. */
export function isReworded(before: GraderRow, after: GraderRow): boolean {
  if (before.check) return before.check !== after.check
  return WORDING_COLUMNS.some((column) => before[column] !== after[column])
}

/** Keeps the wording that an edit replaced, for the experiments that started with it. */
export function keepWording(scope: Scope, grader: GraderRow): Promise<void> {
  const wording = Object.fromEntries(WORDING_COLUMNS.map((column) => [column, grader[column]]))
  const row = { graderId: grader.id, revision: grader.revision, ...wording }
  return upsertRows(scope, "graderWordings", [row], ["graderId", "revision"])
}

/** The grader as that revision had it. */
export async function wordedAt(
  scope: Scope,
  grader: GraderRow,
  revision: number,
): Promise<GraderRow> {
  if (revision === grader.revision) return grader
  const wording = await selectOwn(scope, "graderWordings", { graderId: grader.id, revision })
    .select(["revision", ...WORDING_COLUMNS])
    .executeTakeFirst()
  return { ...grader, ...wording }
}
